#include "games/reputation/chf-reputation.h"

#include "games/priors/chf-priors.h"
#include "games/reputation/chf-reputation-agents.h"
#include "games/reputation/chf-reputation-measures.h"
#include "games/reputation/chf-reputation-private.h"

#include <glib/gi18n.h>

static const ChfChoice ends[] = {
    [CHF_END_INVALID] = {"invalid", N_("Invalid")},
    [END_COMPLETED] = {"completed", N_("Completed")},
    {NULL},
};

static const ChfContest contest = {
    {RUN_PAYOFF + SELLER, RUN_PAYOFF + BUYER}, RUN_POSSIBLE_SURPLUS, .all_play = TRUE};

static const ChfPreset presets[] = {
    {"reputation.json", N_("Three Kinds of Record"),
     N_("Scripted traders with no record, a partner’s or a public one")},
    {"reputation-grim.json", N_("Liars and Grim Buyers"),
     N_("How fast trust is lost at each rate of lying, against theory")},
    {"reputation-models.json", N_("Reputation with Models"),
     N_("Does a record keep a language model honest?")},
    {"reputation-trust.json", N_("A Model Meets a Liar"),
     N_("Does a language model learn whom to believe?")},
    {NULL},
};

static gboolean check(const ChfCondition *condition, GError **error) {
    return chf_offers_check(condition, error) && chf_tactics_check(condition, error);
}

static double expected_questions(const ChfCondition *condition, const ChfGroup *group) {
    return chf_offers_expected_questions(condition, group) *
           chf_fair_count_meetings(condition->prepared);
}

static const char *const *categories(const ChfCondition *condition, int column) {
    const Fair *fair = condition->prepared;
    return fair->group_names[column - RUN_GROUP];
}

/* The columns are about all meetings, and only an agent who is alone on its side was at all. */
static gboolean knows(const ChfCondition *condition, const ChfOutcome *outcome, const char *agent,
                      int column) {
    const Fair *fair = condition->prepared;
    Side side = g_str_equal(agent, fair->group_names[SELLER][0]) ? SELLER : BUYER;
    if (fair->size[side] > 1 || !g_str_equal(agent, fair->group_names[side][0])) {
        return FALSE;
    }
    gboolean saw_truth = side == SELLER || fair->rules->record != RECORD_NONE;
    return column == RUN_MEETINGS || column == RUN_DEALS ||
           (saw_truth && (column == RUN_PAYOFF + (int)side || column == RUN_LIES_EXPOSED)) ||
           (side == SELLER && column == RUN_LIES);
}

const ChfGame chf_reputation_game = {
    .key = "reputation",
    .label = N_("Reputation"),
    .rules_version = 1,
    .rules = chf_reputation_rules,
    .rules_size = sizeof(Rules),
    .kinds = chf_reputation_kinds,
    .roles = chf_offers_roles,
    .default_agents = "{\"seller\": {}, \"buyer\": {}}",
    .presets = presets,
    .templates = chf_reputation_templates,
    .families = {&chf_offers_prompts, &chf_priors_prompts},
    .contest = &contest,
    .ends = ends,
    .columns = chf_reputation_columns,
    .move_columns = chf_reputation_move_columns,
    .series_columns = chf_reputation_series_columns,
    .skips_by_default = TRUE,
    .metrics = chf_reputation_metrics,
    .charts = chf_reputation_charts,
    .run_charts = chf_reputation_run_charts,
    .prepare = chf_fair_new,
    .release = g_free,
    .check = check,
    .expected_questions = expected_questions,
    .categories = categories,
    .state_new = chf_reputation_state_new,
    .state_free = chf_reputation_state_free,
    .start = chf_reputation_start,
    .advance = chf_reputation_advance,
    .judge = chf_offers_judge,
    .answer = chf_reputation_answer,
    .finish = chf_reputation_finish,
    .read_moves = chf_reputation_read_moves,
    .narrate = chf_reputation_narrate,
    .knows = knows,
};
