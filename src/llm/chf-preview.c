#include "llm/chf-preview.h"

#include "core/chf-llm-agent.h"
#include "core/chf-vector.h"
#include "llm/chf-prompts.h"
#include "llm/reply/chf-reply.h"

#include <glib/gi18n.h>

/* One group's search ends after this much play, counted in questions. */
#define MOST_WORK 40000
#define WORK_PER_BUSY_ADVANCE 400
#define AGENTS_PER_WORK 100
/* How many of its later questions may be passed over for one that shows something new. */
#define MOST_ALIKE 5000
/* A group that shares its role may sit out the first replications. */
#define MOST_REPLICATIONS 1000
#define REASK_REASON "no-object"

const ChfChoice chf_sample_kinds[] = {
    [CHF_SAMPLE_FIRST] = {"first", N_("First question")},
    [CHF_SAMPLE_LATER] = {"later", N_("A later question")},
    [CHF_SAMPLE_REASK] = {"reask", N_("A re-ask")},
    {NULL},
};

/* Stand-in prices, for even and odd roles, as multiples of the scale of the agent's view.
 * Which of them keep a game going only the game knows, so they are tried in turn. */
static const double price_factors[][2] = {{1.3, 0.7}, {0.7, 1.3}, {10, 0.1}, {0.1, 10}};

typedef struct {
    const ChfCondition *condition;
    JsonObject *prompts;
    const ChfGroup *group;
    gpointer state;
    gint64 work;
    gboolean has_prices;
} Search;

/* One play of one replication. */
typedef struct {
    Search *search;
    gint64 replication;
    const double *factors;
    JsonArray *stand_ins;
    GHashTable *shown; /* the templates of the first question */
    GPtrArray *samples;
    guint n_alike;
    gboolean done;
} Attempt;

static void free_sample(gpointer data) {
    ChfSample *sample = data;
    g_free(sample->agent);
    g_free(sample->system);
    g_free(sample->user);
    g_hash_table_unref(sample->phrases);
    json_array_unref(sample->stand_ins);
    g_free(sample);
}

static char *agent_of(const Attempt *attempt, const ChfQuestion *question) {
    GString *label = g_string_new(NULL);
    chf_condition_agent_label(attempt->search->condition, question->agent, label);
    return g_string_free(label, FALSE);
}

/* Returns whether the phrase uses a template that was not yet in `keys`. */
static gboolean note_templates(const ChfPhrase *phrase, GHashTable *keys) {
    gboolean is_new = g_hash_table_add(keys, g_strdup(phrase->key));
    for (guint i = 0; i < phrase->n_facts; i++) {
        const GPtrArray *inner = phrase->facts[i].phrases;
        for (guint j = 0; inner != NULL && j < inner->len; j++) {
            is_new |= note_templates(inner->pdata[j], keys);
        }
    }
    return is_new;
}

static ChfSample *new_sample(const Attempt *attempt, const ChfQuestion *question,
                             ChfSampleKind kind) {
    GString *system = g_string_new(NULL);
    GString *user = g_string_new(NULL);
    chf_prompts_word(attempt->search->condition, attempt->search->prompts, question,
                     kind == CHF_SAMPLE_REASK ? REASK_REASON : NULL, system, user);
    const ChfLlmAgent *agent = attempt->search->group->params;
    ChfSample sample = {
        .kind = kind,
        .replication = attempt->replication,
        .step = question->step,
        .agent = agent_of(attempt, question),
        .system = g_string_free(system, FALSE),
        .user = g_string_free(user, FALSE),
        .format = chf_reply_formats[agent->reply_format].key,
        .phrases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .stand_ins = json_array_new(),
    };
    note_templates(question->view, sample.phrases);
    if (kind == CHF_SAMPLE_REASK) {
        g_hash_table_add(sample.phrases, g_strdup("reask"));
        g_hash_table_add(sample.phrases, g_strdup("reask." REASK_REASON));
    }
    for (guint i = 0; i < json_array_get_length(attempt->stand_ins); i++) {
        json_array_add_element(sample.stand_ins, json_array_dup_element(attempt->stand_ins, i));
    }
    return g_memdup2(&sample, sizeof sample);
}

static void take_samples(Attempt *attempt, ChfQuestion *question) {
    GPtrArray *samples = attempt->samples;
    chf_prompts_personalise(attempt->search->condition, question);
    gboolean is_new = note_templates(question->view, attempt->shown);
    if (samples->len == 0) {
        g_ptr_array_add(samples, new_sample(attempt, question, CHF_SAMPLE_FIRST));
        g_ptr_array_add(samples, new_sample(attempt, question, CHF_SAMPLE_REASK));
        return;
    }
    if (is_new && attempt->n_alike > 0) {
        g_ptr_array_remove_index(samples, CHF_SAMPLE_LATER);
    }
    if (is_new || attempt->n_alike == 0) {
        g_ptr_array_insert(samples, CHF_SAMPLE_LATER,
                           new_sample(attempt, question, CHF_SAMPLE_LATER));
    }
    attempt->done = is_new || ++attempt->n_alike == MOST_ALIKE;
}

/* The first number among the phrase's own facts; or else the greatest scale within them. */
static double scale_of(const ChfPhrase *phrase) {
    double greatest = 0;
    for (guint i = 0; i < phrase->n_facts; i++) {
        const ChfFact *fact = &phrase->facts[i];
        double number = fact->text != NULL ? g_ascii_strtod(fact->text, NULL) : 0;
        if (number > 0 && isfinite(number)) {
            return number;
        }
        for (guint j = 0; fact->phrases != NULL && j < fact->phrases->len; j++) {
            greatest = fmax(greatest, scale_of(fact->phrases->pdata[j]));
        }
    }
    return greatest;
}

static double stand_in_price(const Attempt *attempt, const ChfQuestion *question) {
    int role = chf_condition_group_of(attempt->search->condition, question->agent)->role;
    return fmax(1, round(scale_of(question->view) * attempt->factors[role % 2]));
}

/* Even odds among the field's section. */
static double stand_in_probability(const ChfField *fields, const ChfField *field) {
    int count = 0;
    for (; fields->key != NULL; fields++) {
        count += fields->type == CHF_FIELD_PROBABILITY && fields->section == field->section;
    }
    return 1.0 / count;
}

static char *stand_in_text(const ChfQuestion *question, const ChfField *field) {
    if (field->type == CHF_FIELD_CHOICE) {
        return g_strdup(field->options[0].key);
    }
    if (field->type == CHF_FIELD_VERDICT) {
        /* Mostly no, so that inventories grow and a later question has more to show. */
        return g_strdup(question->step % 3 == 0 ? "yes" : "no");
    }
    if (field->type != CHF_FIELD_TEXT && question->options != NULL) {
        return g_strdup(question->options[0]);
    }
    return field->type == CHF_FIELD_NAME ? g_strdup_printf("stand-in-%u", question->agent + 1)
                                         : g_strdup_printf("[stand-in %s]", field->key);
}

static ChfValue stand_in_value(const Attempt *attempt, const ChfQuestion *question,
                               const ChfField *field) {
    if (field->type == CHF_FIELD_PRICE) {
        attempt->search->has_prices = TRUE;
        return (ChfValue){stand_in_price(attempt, question)};
    }
    return field->type == CHF_FIELD_PROBABILITY
               ? (ChfValue){stand_in_probability(question->fields, field)}
               : (ChfValue){NAN, stand_in_text(question, field)};
}

/* All texts are equally alike. */
static void stand_in_vector(Attempt *attempt, const ChfQuestion *question) {
    g_autofree char *vector = chf_vector_encode(&(float){1}, 1);
    attempt->search->condition->game->answer(attempt->search->state, question,
                                             &(ChfValue){NAN, vector});
}

static void stand_in(Attempt *attempt, const ChfQuestion *question) {
    const ChfGame *game = attempt->search->condition->game;
    g_auto(ChfReply) reply = {0};
    for (guint i = 0; question->fields[i].key != NULL; i++) {
        reply.values[i] = stand_in_value(attempt, question, &question->fields[i]);
    }
    gboolean legal = game->judge(question, reply.values).status == CHF_STATUS_OK;
    game->answer(attempt->search->state, question, legal ? reply.values : NULL);

    JsonObject *move = json_object_new();
    g_autofree char *agent = agent_of(attempt, question);
    json_object_set_int_member(move, "step", question->step);
    json_object_set_string_member(move, "agent", agent);
    json_object_set_object_member(move, "reply",
                                  chf_fields_to_json(question->fields, reply.values));
    json_array_add_object_element(attempt->stand_ins, move);
}

/* Questions are answered in step order, so that all the moves before a sample are known. */
static guint find_earliest(const GPtrArray *open) {
    const ChfQuestion *const *questions = (gconstpointer)open->pdata;
    guint earliest = 0;
    for (guint i = 1; i < open->len; i++) {
        earliest = questions[i]->step < questions[earliest]->step ? i : earliest;
    }
    return earliest;
}

static GPtrArray *play(Search *search, gint64 replication, const double *factors) {
    const ChfCondition *condition = search->condition;
    g_autoptr(JsonArray) stand_ins = json_array_new();
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func((GDestroyNotify)chf_question_free);
    Attempt attempt = {search,    replication, factors,
                       stand_ins, shown,       g_ptr_array_new_with_free_func(free_sample)};
    condition->game->start(search->state, replication, NULL);
    search->work += 1 + condition->n_agents / AGENTS_PER_WORK;
    while (!attempt.done && search->work < MOST_WORK) {
        ChfProgress progress = condition->game->advance(search->state, open);
        if (progress != CHF_PROGRESS_WAITING) {
            search->work += WORK_PER_BUSY_ADVANCE;
            /* With a later question in hand, a better one is not worth a long wait. */
            attempt.done = progress == CHF_PROGRESS_ENDED || attempt.n_alike > 0;
            continue;
        }
        search->work += 1 + open->len / AGENTS_PER_WORK;
        guint earliest = find_earliest(open);
        ChfQuestion *question = open->pdata[earliest];
        gboolean embeds = chf_question_is_embedding(question);
        if (!embeds && chf_condition_group_of(condition, question->agent) == search->group) {
            take_samples(&attempt, question);
        }
        (embeds ? stand_in_vector : stand_in)(&attempt, question);
        g_ptr_array_remove_index(open, earliest);
    }
    return attempt.samples;
}

GPtrArray *chf_preview_group(const ChfCondition *condition, JsonObject *prompts,
                             const ChfGroup *group) {
    /* Whoever reads the preview may be the one to take the seat. */
    ChfCondition shown = *condition;
    if (condition->person != NULL) {
        shown.streams.scenario = chf_stream_named(shown.streams.scenario, "preview");
    }
    Search search = {&shown, prompts, group, condition->game->state_new(&shown)};
    GPtrArray *best = g_ptr_array_new();
    for (gint64 replication = 1; group->count > 0 && best->len == 0 && search.work < MOST_WORK &&
                                 replication <= MOST_REPLICATIONS;
         replication++) {
        for (gsize i = 0; i < (search.has_prices ? G_N_ELEMENTS(price_factors) : 1) &&
                          best->len <= CHF_SAMPLE_REASK;
             i++) {
            GPtrArray *samples = play(&search, replication, price_factors[i]);
            gboolean better = samples->len > best->len;
            g_ptr_array_unref(better ? best : samples);
            best = better ? samples : best;
        }
    }
    condition->game->state_free(search.state);
    /* A person is never asked again. That sample is the last. */
    if (group == condition->person && best->len > 0) {
        g_ptr_array_remove_index(best, best->len - 1);
    }
    return best;
}

/* A template's key is its phrase's, then which message it is, then its format. */
gboolean chf_sample_uses(const ChfSample *self, const ChfTemplate *template) {
    if (template->format != NULL && !g_str_equal(template->format, self->format)) {
        return FALSE;
    }
    g_autofree char *key = g_strdup(template->key);
    char *last = strrchr(key, '.');
    if (last != NULL &&
        (chf_template_is_message(template) || g_str_equal(last + 1, self->format))) {
        *last = '\0';
    }
    return g_hash_table_contains(self->phrases, key);
}

char *chf_sample_describe(const ChfSample *self) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("To %s, at step %ld of replication %ld."), self->agent,
                    (long)self->step, (long)self->replication);
    if (json_array_get_length(self->stand_ins) > 0) {
        g_string_append_printf(text, " %s", _("Models’ earlier moves are made-up stand-ins."));
    }
    if (self->kind == CHF_SAMPLE_REASK) {
        g_string_append_printf(text, " %s", _("Its reply was not in the form asked for."));
    }
    return g_string_free(text, FALSE);
}

const char *chf_preview_why_empty(const ChfGroup *group) {
    return group->count == 0 ? _("The group has no agents.")
                             : _("The group is asked nothing in the runs that the preview played.");
}
