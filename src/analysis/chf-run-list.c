#include "analysis/chf-run-list.h"

#include "analysis/chf-run-search.h"
#include "core/chf-number.h"
#include "store/chf-stars.h"

#include <glib/gi18n.h>

typedef struct {
    ChfRunList *list;
    const ChfRunFilter *filter;
    GCancellable *cancellable;
    ChfRunSearch *search; /* or NULL */
    GHashTable *stars;    /* likewise */
    GHashTable *places;   /* from the list's texts to one more than their places */

    /* Of the condition being read. */
    const ChfCondition *condition;
    guint16 cell;
    double condition_key;
} Finding;

static double place_text(Finding *self, const char *text) {
    if (text == NULL || *text == '\0') {
        return NAN;
    }
    GPtrArray *texts = self->list->texts;
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(self->places, text));
    if (place == 0) {
        g_ptr_array_add(texts, g_strdup(text));
        place = texts->len;
        g_hash_table_insert(self->places, texts->pdata[place - 1], GUINT_TO_POINTER(place));
    }
    return place - 1;
}

static double key_of_run(Finding *self, const ChfOutcome *outcome) {
    const ChfRunField *sort = self->filter->sort;
    if (chf_run_field_is_of_conditions(sort)) {
        return self->condition_key;
    }
    ChfValue value = chf_run_field_read(sort, self->condition->game, outcome);
    return sort->is_numeric ? value.number : place_text(self, value.text);
}

static double key_of_condition(Finding *self) {
    const ChfRunField *sort = self->filter->sort;
    if (sort->kind != CHF_RUN_FIELD_FACTOR) {
        return self->cell;
    }
    g_autofree char *level = chf_run_field_level(sort, self->condition);
    return sort->is_numeric && level != NULL ? g_ascii_strtod(level, NULL)
                                             : place_text(self, level);
}

static gboolean consider_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Finding *self = data;
    const GPtrArray *criteria = self->filter->criteria;
    gint64 id = chf_run_id(self->condition->id, outcome->replication);
    gboolean passes = self->stars == NULL || g_hash_table_contains(self->stars, &id);
    for (guint i = 0; passes && i < criteria->len; i++) {
        const ChfCriterion *criterion = criteria->pdata[i];
        passes = chf_run_field_is_of_conditions(criterion->field) ||
                 chf_criterion_holds(criterion, chf_run_field_read(criterion->field,
                                                                   self->condition->game, outcome));
    }
    if (passes && self->search != NULL &&
        !chf_run_search_test(self->search, self->condition, outcome, &passes, error)) {
        return FALSE;
    }
    if (passes) {
        ChfFoundRun run = {(guint32)outcome->replication, (guint16)outcome->end, self->cell,
                           key_of_run(self, outcome)};
        g_array_append_val(self->list->runs, run);
    }
    return !g_cancellable_set_error_if_cancelled(self->cancellable, error);
}

static guint64 part_of(const ChfRunField *field) {
    return field->kind == CHF_RUN_FIELD_COLUMN ? CHF_READ_COLUMN(field->column) : 0;
}

static gboolean find_in_condition(Finding *self, ChfProject *project, GError **error) {
    const ChfRunFilter *filter = self->filter;
    guint64 parts = part_of(filter->sort) |
                    (self->search != NULL ? chf_run_search_parts(self->condition->game) : 0);
    for (guint i = 0; i < filter->criteria->len; i++) {
        const ChfCriterion *criterion = filter->criteria->pdata[i];
        if (chf_run_field_is_of_conditions(criterion->field) &&
            !chf_criterion_holds_in(criterion, self->condition)) {
            return TRUE;
        }
        parts |= part_of(criterion->field);
    }
    self->condition_key = key_of_condition(self);
    ChfRange replications = CHF_ALL_REPLICATIONS;
    return (!filter->counted || chf_runs_unbroken(project, self->condition,
                                                  chf_design_runs_of(filter->design, self->cell),
                                                  &replications.last, error)) &&
           chf_runs_read(project, self->condition, replications, parts, consider_run, self, error);
}

static int compare_texts(gconstpointer a, gconstpointer b) {
    const char *one = *(const char *const *)a;
    const char *other = *(const char *const *)b;
    int order = g_ascii_strcasecmp(one, other);
    return order != 0 ? order : strcmp(one, other);
}

/* The keys are places in the order in which the texts were met, until this. */
static void sort_texts(const Finding *self) {
    GPtrArray *texts = self->list->texts;
    g_autofree guint *ranks = g_new(guint, texts->len);
    g_ptr_array_sort(texts, compare_texts);
    for (guint i = 0; i < texts->len; i++) {
        ranks[GPOINTER_TO_UINT(g_hash_table_lookup(self->places, texts->pdata[i])) - 1] = i;
    }
    for (guint i = 0; texts->len > 0 && i < self->list->runs->len; i++) {
        double *key = &g_array_index(self->list->runs, ChfFoundRun, i).key;
        *key = isnan(*key) ? *key : ranks[(guint)*key];
    }
}

static int compare_runs(gconstpointer a, gconstpointer b, gpointer filter) {
    double one = ((const ChfFoundRun *)a)->key;
    double other = ((const ChfFoundRun *)b)->key;
    int order = (one > other) - (one < other);
    return order == 0                             ? (isnan(one) != 0) - (isnan(other) != 0)
           : ((ChfRunFilter *)filter)->descending ? -order
                                                  : order;
}

static ChfRunList *new_list(ChfExperiment *experiment, ChfRunFilter *filter) {
    ChfRunList self = {chf_experiment_ref(experiment), chf_run_filter_ref(filter),
                       g_array_new(FALSE, FALSE, sizeof(ChfFoundRun)),
                       .texts = g_ptr_array_new_null_terminated(1, g_free, TRUE)};
    return g_atomic_rc_box_dup(sizeof self, &self);
}

ChfRunList *chf_run_list_find(ChfProject *project, ChfExperiment *experiment, ChfRunFilter *filter,
                              GCancellable *cancellable, GError **error) {
    g_autoptr(ChfRunList) list = new_list(experiment, filter);
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) stars =
        filter->starred ? chf_stars_read(project, experiment, error) : NULL;
    if (filter->starred && stars == NULL) {
        return NULL;
    }
    g_autoptr(ChfRunSearch) search =
        filter->search != NULL ? chf_run_search_new(project, filter->search, error) : NULL;
    Finding finding = {list, filter, cancellable, search, stars, places};
    gboolean going = filter->search == NULL || search != NULL;
    for (GPtrArray *conditions = experiment->design->conditions;
         going && finding.cell < conditions->len; finding.cell++) {
        finding.condition = conditions->pdata[finding.cell];
        going = find_in_condition(&finding, project, error);
    }
    if (going && (filter->sort->kind != CHF_RUN_FIELD_CONDITION || filter->descending)) {
        sort_texts(&finding);
        g_array_sort_with_data(list->runs, compare_runs, filter);
    }
    list->n_matching = list->runs->len;
    g_array_set_size(list->runs, MIN(list->runs->len, filter->limit));
    return going ? g_steal_pointer(&list) : NULL;
}

ChfRunList *chf_run_list_new_single(const ChfRunList *list, const ChfFoundRun *run) {
    g_autoptr(ChfRunFilter) none = chf_run_filter_new(list->experiment->design, NULL, NULL);
    ChfRunList *self = new_list(list->experiment, none);
    self->n_matching = g_array_append_vals(self->runs, run, 1)->len;
    return self;
}

static void clear_list(gpointer data) {
    ChfRunList *self = data;
    g_ptr_array_unref(self->texts);
    g_array_unref(self->runs);
    chf_run_filter_unref(self->filter);
    chf_experiment_unref(self->experiment);
}

ChfRunList *chf_run_list_ref(ChfRunList *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_run_list_unref(ChfRunList *self) {
    g_atomic_rc_box_release_full(self, clear_list);
}

char *chf_found_run_describe(const ChfFoundRun *run, const ChfGame *game) {
    return g_strdup_printf(_("Run %ld: %s"), (long)run->replication, _(game->ends[run->end].label));
}

char *chf_run_list_describe_key(const ChfRunList *self, const ChfFoundRun *run) {
    const ChfRunField *sort = self->filter->sort;
    if (sort->kind != CHF_RUN_FIELD_COLUMN) {
        return NULL;
    }
    g_autofree char *value = !isfinite(run->key) ? g_strdup(_("missing"))
                             : sort->is_numeric  ? chf_number_brief(run->key)
                                                 : g_strdup(self->texts->pdata[(guint)run->key]);
    return g_strdup_printf(_("%s: %s"), sort->label, value);
}
