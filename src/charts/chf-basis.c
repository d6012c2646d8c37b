#include "charts/chf-basis.h"

#include "analysis/chf-policy-text.h"
#include "analysis/chf-prose.h"
#include "core/chf-twin.h"

#include <glib/gi18n.h>

typedef struct {
    const char *players; /* NULL if the condition is not shown */
    gboolean has_twins, has_learners, has_person, is_imported;
    ChfPolicyUse policies;
    gint64 fewest, most, invalid;
} Entry;

struct ChfBasis {
    const char *unit;
    gboolean counts_policies;
    guint count;
    Entry entries[];
};

static gsize size_for(guint count) {
    return sizeof(ChfBasis) + count * sizeof(Entry);
}

ChfBasis *chf_basis_new(guint count) {
    ChfBasis *self = g_atomic_rc_box_alloc0(size_for(count));
    self->count = count;
    for (guint i = 0; i < count; i++)
        self->entries[i].fewest = G_MAXINT64;
    return self;
}

ChfBasis *chf_basis_ref(ChfBasis *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_basis_unref(ChfBasis *self) {
    g_atomic_rc_box_release(self);
}

void chf_basis_add(ChfBasis *self, guint place, const ChfCondition *condition, gint64 invalid) {
    Entry *entry = &self->entries[place];
    entry->players = _(chf_condition_played_by(condition)->label);
    entry->has_twins = chf_condition_has_twins(condition);
    entry->has_learners = condition->n_policies > 0;
    entry->policies = chf_policy_use_of(condition);
    entry->has_person = condition->person != NULL;
    entry->is_imported = condition->imported > 0;
    entry->invalid = invalid;
}

void chf_basis_count(ChfBasis *self, guint place, gint64 n) {
    Entry *entry = &self->entries[place];
    entry->fewest = MIN(entry->fewest, n);
    entry->most = MAX(entry->most, n);
}

void chf_basis_set_unit(ChfBasis *self, const char *unit) {
    self->unit = unit;
}

void chf_basis_count_policies(ChfBasis *self) {
    self->counts_policies = TRUE;
}

gint64 chf_basis_most(const ChfBasis *self) {
    gint64 most = 0;
    for (guint i = 0; i < self->count; i++)
        most = MAX(most, self->entries[i].most);
    return most;
}

/* Returns how many conditions are shown. `kinds` gains each one's players once; it may be NULL. */
static guint add_up(const ChfBasis *self, Entry *all, GPtrArray *kinds) {
    guint shown = 0;
    *all = (Entry){.fewest = G_MAXINT64};
    for (const Entry *entry = self->entries; entry < self->entries + self->count; entry++) {
        if (entry->players == NULL)
            continue;
        if (kinds != NULL && !g_ptr_array_find(kinds, entry->players, NULL))
            g_ptr_array_add(kinds, (gpointer)entry->players);
        all->has_twins |= entry->has_twins;
        all->has_learners |= entry->has_learners;
        all->policies = chf_policy_use_join(all->policies, entry->policies);
        all->has_person |= entry->has_person;
        all->is_imported |= entry->is_imported;
        all->fewest = MIN(all->fewest, entry->fewest);
        all->most = MAX(all->most, entry->most);
        all->invalid += entry->invalid;
        shown++;
    }
    return shown;
}

char *chf_basis_name_players(const ChfBasis *self) {
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    Entry all;
    add_up(self, &all, kinds);
    if (kinds->len <= 1 || all.is_imported)
        return chf_prose_join(kinds, "; ", kinds->len);
    return g_strdup(all.has_person     ? _("People and other agents")
                    : all.has_learners ? _("Trained policies and other agents")
                    : all.has_twins    ? _("Fitted twins and other agents")
                                       : _("Language models and scripted agents"));
}

char *chf_basis_describe(const ChfBasis *self) {
    Entry all;
    guint shown = add_up(self, &all, NULL);
    g_autofree char *players = chf_basis_name_players(self);
    const char *per = self->unit != NULL ? self->unit : _("per condition");
    GString *text = g_string_new(NULL);
    if (all.fewest < all.most)
        /* Translators: the last is "per condition", "per bar" or the like. */
        chf_prose_say(text, _("%s; n = %ld to %ld %s."), players, (long)all.fewest, (long)all.most,
                      per);
    else if (self->unit != NULL || shown > 1)
        chf_prose_say(text, _("%s; n = %ld %s."), players, (long)all.most, per);
    else
        chf_prose_say(text, _("%s; n = %ld."), players, (long)all.most);
    if (self->counts_policies)
        return g_string_free(text, FALSE);
    chf_policy_use_say(all.policies, text);
    if (all.invalid > 0)
        chf_prose_say(text,
                      ngettext("%ld invalid run is left out.", "%ld invalid runs are left out.",
                               (gulong)all.invalid),
                      (long)all.invalid);
    return g_string_free(text, FALSE);
}

enum { IN_HIDDEN_SERIES = 1, IN_DRAWN_SERIES = 2 };

static void mark_conditions(const ChfPlot *plot, guint8 *marks, guint count) {
    for (guint index = 0; index < plot->series->len; index++) {
        const ChfSeries *series = plot->series->pdata[index];
        /* An empty half of a pair of bars is of no condition. */
        gsize n = series->conditions != NULL ? series->n : !plot->paired || series->n > 0;
        for (gsize i = 0; i < n; i++) {
            guint place = series->conditions != NULL ? series->conditions[i] : series->condition;
            if (place < count)
                marks[place] |= series->is_hidden ? IN_HIDDEN_SERIES : IN_DRAWN_SERIES;
        }
    }
}

char *chf_basis_revise_note(const ChfPlot *plot) {
    const ChfBasis *whole = plot->basis;
    if (whole == NULL || plot->note == NULL)
        return NULL;
    g_autofree guint8 *marks = g_new0(guint8, whole->count);
    if (plot->panels->len == 0 || plot->panels_are_optional)
        mark_conditions(plot, marks, whole->count);
    for (guint i = 0; !plot->panels_are_optional && i < plot->panels->len; i++)
        mark_conditions(plot->panels->pdata[i], marks, whole->count);
    g_autoptr(ChfBasis) drawn = g_atomic_rc_box_dup(size_for(whole->count), plot->basis);
    for (guint i = 0; i < whole->count; i++) {
        if (marks[i] == IN_HIDDEN_SERIES)
            drawn->entries[i].players = NULL;
    }
    guint left = add_up(drawn, &(Entry){0}, NULL);
    if (left == 0 || left == add_up(whole, &(Entry){0}, NULL))
        return NULL;
    g_autofree char *before = chf_basis_describe(whole);
    g_autofree char *after = chf_basis_describe(drawn);
    GString *note = g_string_new(plot->note);
    g_string_replace(note, before, after, 1);
    return g_string_free(note, FALSE);
}
