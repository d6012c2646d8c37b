#include "games/naming/chf-naming-twin.h"

#include "core/chf-error.h"
#include "games/naming/chf-naming-agents.h"
#include "games/naming/chf-naming-measures.h"
#include "games/naming/chf-naming-twin-smoothing.h"

#include <glib/gi18n.h>

/* The largest sizes share one rate, which is carried on beyond them, until it has this many
 * decisions behind it. */
#define FEWEST_IN_TAIL 30
#define MOST_RATES 1000
#define RATE_PARTS 1e6

enum { RATE_PI, RATE_PHI, N_RATES };
enum { CHOICE_NO, CHOICE_YES, N_CHOICES };

static const ChfChoice rates[] = {
    [RATE_PI] = {"pi", N_("Yes to a known name (π)")},
    [RATE_PHI] = {"phi", N_("Yes to an unknown name (φ)")},
    {NULL},
};

typedef struct {
    guint32 rate, n_names;
} Situation;

static const Situation *situation_of(ChfBlob blob) {
    return (gconstpointer)blob.data;
}

static const char *why_unfit(const ChfCondition *condition, const ChfGroup *group) {
    return !((const Rules *)condition->rules)->interaction
               ? N_("in the control no one hears a name")
           : chf_naming_gives_verdicts(condition, group) ? NULL
           : group->model != NULL
               ? N_("a twin copies how a model listens, and here only the speaker was asked; set "
                    "“ask” to “listener” or “both”")
               : N_("its listeners just follow the minimal rule");
}

static const char *caveat(const ChfCondition *condition, const ChfGroup *group) {
    const Rules *rules = condition->rules;
    gboolean weighs_names =
        json_object_get_size(rules->name_prior) > 0 || chf_naming_picks_by_weight(rules);
    return !chf_naming_speaks_by_script(condition, group)
               ? N_("Only listening is copied: the twin invents and picks names by the minimal "
                    "rule, where the model chose for itself.")
           : group->model == NULL && weighs_names
               ? N_("Only listening is copied: the twin’s temperature has no bearing on the names "
                    "that it says.")
               : NULL;
}

static guint count_choices(const ChfCondition *condition) {
    return N_CHOICES;
}

static void read_move(gpointer reader, const ChfMove *move, const ChfDecisionSink *sink) {
    const ChfValue *values = move->values;
    if (!isnan(values[MOVE_VERDICT].number + values[MOVE_KNEW].number +
               values[MOVE_LISTENER_NAMES].number)) {
        Situation situation = {values[MOVE_KNEW].number != 0 ? RATE_PI : RATE_PHI,
                               (guint32)values[MOVE_LISTENER_NAMES].number};
        sink->func(&(ChfDecision){move->audience,
                                  values[MOVE_LISTENER_TEMPERATURE].number,
                                  {(const guint8 *)&situation, sizeof situation},
                                  values[MOVE_VERDICT].number != 0 ? CHOICE_YES : CHOICE_NO},
                   sink->data);
    }
}

static JsonNode *write_rate(guint smallest, guint largest, const double *smoothed, guint n) {
    JsonArray *list = json_array_new();
    for (guint i = 0; i < n; i++) {
        double parts = CLAMP(round(smoothed[i] * RATE_PARTS), 1, RATE_PARTS - 1);
        json_array_add_element(list, chf_json_new_number(parts / RATE_PARTS));
    }
    JsonObject *object = json_object_new();
    json_object_set_member(object, "smallest", chf_json_new_number(smallest));
    json_object_set_member(object, "largest", chf_json_new_number(largest));
    json_object_set_array_member(object, "rates", list);
    return chf_json_take_object(object);
}

static JsonNode *fit_rate(const ChfCases *cases, guint rate) {
    const ChfCase *end = cases->cases + cases->n_cases;
    guint smallest = G_MAXUINT;
    guint largest = 0;
    for (const ChfCase *each = cases->cases; each < end; each++) {
        const Situation *situation = situation_of(each->situation);
        if (situation->rate == rate) {
            smallest = MIN(smallest, situation->n_names);
            largest = MAX(largest, situation->n_names);
        }
    }
    if (smallest > largest) {
        return json_node_new(JSON_NODE_NULL);
    }
    guint n = MIN(largest - smallest + 1, MOST_RATES);
    double yeses[MOST_RATES] = {0};
    double trials[MOST_RATES] = {0};
    for (const ChfCase *each = cases->cases; each < end; each++) {
        const Situation *situation = situation_of(each->situation);
        if (situation->rate == rate) {
            guint place = MIN(situation->n_names - smallest, n - 1);
            yeses[place] += each->counts[CHOICE_YES];
            trials[place] += each->counts[CHOICE_YES] + each->counts[CHOICE_NO];
        }
    }
    for (; n > 1 && trials[n - 1] < FEWEST_IN_TAIL; n--) {
        yeses[n - 2] += yeses[n - 1];
        trials[n - 2] += trials[n - 1];
    }
    double smoothed[MOST_RATES] = {0};
    chf_smooth_rates(smallest, yeses, trials, n, smoothed);
    return write_rate(smallest, largest, smoothed, n);
}

static JsonObject *fit(const ChfCases *cases) {
    JsonObject *json = json_object_new();
    for (guint rate = 0; rate < N_RATES; rate++) {
        json_object_set_member(json, rates[rate].key, fit_rate(cases, rate));
    }
    return json;
}

static gboolean is_size(double number) {
    return number >= 0 && number <= G_MAXINT32 && number == floor(number);
}

/* A rate that had no decisions is the minimal rule's, and always out of range. */
static gboolean load_rate(JsonNode *given, gboolean knew, RateBySize *rate) {
    if (given != NULL && JSON_NODE_HOLDS_NULL(given)) {
        *rate = (RateBySize){1, 0, 1, g_memdup2(&(double){knew}, sizeof(double))};
        return TRUE;
    }
    JsonObject *object = chf_json_as_object(given);
    double smallest = chf_json_as_number(chf_json_at(object, "smallest"));
    double largest = chf_json_as_number(chf_json_at(object, "largest"));
    JsonArray *list = chf_json_as_array(chf_json_at(object, "rates"));
    guint n = list != NULL ? json_array_get_length(list) : 0;
    if (!is_size(smallest) || !is_size(largest) || n < 1 || n > largest - smallest + 1) {
        return FALSE;
    }
    *rate = (RateBySize){(guint32)smallest, (guint32)largest, (guint32)smallest + n - 1,
                         g_new(double, n)};
    gboolean sound = TRUE;
    for (guint i = 0; i < n; i++) {
        rate->rates[i] = chf_json_as_number(json_array_get_element(list, i));
        sound &= rate->rates[i] >= 0 && rate->rates[i] <= 1;
    }
    return sound;
}

static void unload(gpointer loaded) {
    ListenerFit *self = loaded;
    g_free(self->by_knew[FALSE].rates);
    g_free(self->by_knew[TRUE].rates);
    g_free(self);
}

static gpointer load(JsonObject *json, const ChfCondition *condition, GError **error) {
    ListenerFit *self = g_new0(ListenerFit, 1);
    for (guint rate = 0; rate < N_RATES; rate++) {
        gboolean knew = rate == RATE_PI;
        if (!load_rate(chf_json_at(json, rates[rate].key), knew, &self->by_knew[knew])) {
            chf_refuse(error,
                       _("“%s” needs the sizes “smallest” and “largest”, and “rates” from 0 to 1 "
                         "for no more sizes than lie between them"),
                       rates[rate].key);
            unload(self);
            return NULL;
        }
    }
    return self;
}

static double chance(gconstpointer loaded, ChfBlob blob, guint choice) {
    const Situation *situation = situation_of(blob);
    double yes = chf_listener_fit_chance(loaded, situation->rate == RATE_PI, situation->n_names,
                                         &(gboolean){FALSE});
    return choice == CHOICE_YES ? yes : 1 - yes;
}

static gboolean place(const ChfCondition *condition, ChfBlob blob, guint rate, guint *at,
                      guint *choice) {
    *at = situation_of(blob)->n_names;
    *choice = CHOICE_YES;
    return situation_of(blob)->rate == rate;
}

static gboolean winners_matter(const ChfCondition *condition) {
    gboolean any = json_object_get_size(((const Rules *)condition->rules)->name_prior) > 0;
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        any |= group->count > 0 && !chf_naming_invents_by_script(condition, group);
    }
    return any;
}

const ChfTwinning chf_naming_twinning = {
    .free_settings = (const char *const[]){"network", "max_steps", "consensus", "pick",
                                           "initial_name", "after_success", "after_failure",
                                           "min_temperature", "max_temperature", NULL},
    .scaled_rules = (const char *const[]){"max_steps", NULL},
    .why_unfit = why_unfit,
    .caveat = caveat,
    .count_choices = count_choices,
    .read = read_move,
    .fit = fit,
    .load = load,
    .unload = unload,
    .chance = chance,
    .rates = rates,
    .rate_axis = N_("Names held"),
    .place = place,
    .end = END_CONSENSUS,
    .steps_column = COLUMN_STEPS,
    .winner_column = COLUMN_WINNER,
    .decisions_column = COLUMN_TWIN_DECISIONS,
    .outside_column = COLUMN_TWIN_OUTSIDE,
    .curve_column = SERIES_CONSENSUS,
    .curve_label = N_("Share with the top name"),
    .winners_matter = winners_matter,
};
