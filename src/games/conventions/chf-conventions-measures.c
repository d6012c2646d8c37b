#include "games/conventions/chf-conventions-measures.h"

#include "games/conventions/chf-conventions-setup.h"
#include "games/population/chf-population-descriptors.h"

const ChfChoice chf_conventions_ends[] = {
    [CHF_END_INVALID] = {"invalid", N_("Invalid")},
    [END_CONSENSUS] = {"consensus", N_("Consensus")},
    [END_STEP_LIMIT] = {"step-limit", N_("Step limit")},
    {NULL},
};

const ChfColumn chf_conventions_columns[] = {
    [COLUMN_STEPS] = {"steps", N_("Steps"), CHF_COLUMN_INTEGER},
    [COLUMN_WINNER] = {"winner", N_("Winning name"), CHF_COLUMN_TEXT},
    [COLUMN_SKIPPED] = {"skipped", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_REPEATED] = {"repeated", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_CONVERTED] = {"converted_share", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_TIPPED] = {"committed_won", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_LONE_CHOICES] = {"lone_choices", NULL, CHF_COLUMN_TEXT},
    [COLUMN_TWIN_DECISIONS] = {"twin_decisions", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_TWIN_OUTSIDE] = {"twin_outside", NULL, CHF_COLUMN_INTEGER},
    {NULL},
};

const ChfColumn chf_conventions_move_columns[] = {
    [MOVE_NAME] = {"name", NULL, CHF_COLUMN_TEXT},
    [MOVE_PARTNER] = {"partner", NULL, CHF_COLUMN_TEXT},
    [MOVE_PARTNER_NAME] = {"partner_name", NULL, CHF_COLUMN_TEXT},
    [MOVE_SUCCESS] = {"success", NULL, CHF_COLUMN_INTEGER},
    [MOVE_PAYOFF] = {"payoff", NULL, CHF_COLUMN_NUMBER},
    {NULL},
};

const ChfColumn chf_conventions_series_columns[] = {
    [SERIES_CONSENSUS] = {"consensus", NULL, CHF_COLUMN_NUMBER},
    [SERIES_NAMES] = {"names", NULL, CHF_COLUMN_INTEGER},
    [SERIES_SUCCESS_RATE] = {"success_rate", NULL, CHF_COLUMN_NUMBER},
    [SERIES_ENTROPY] = {"entropy", NULL, CHF_COLUMN_NUMBER},
    {NULL},
};

const char *chf_conventions_why_no_winners(const ChfCondition *condition) {
    return ((const Setup *)condition->prepared)->committed_names != 0
               ? N_("with a committed group, only its name can end a run")
               : NULL;
}

const char *chf_conventions_why_no_tipping(const ChfCondition *condition) {
    return ((const Setup *)condition->prepared)->committed_names != 0 ? NULL
                                                                      : N_("no group is committed");
}

static double step_limit(const ChfCondition *condition) {
    return (double)((const Setup *)condition->prepared)->max_steps;
}

const ChfMetric chf_conventions_metrics[] = {
    {METRIC_CONSENSUS_RATE, .why_not = chf_conventions_why_no_winners},
    {METRIC_MEDIAN_STEPS},
    {METRIC_MEAN_STEPS},
    {METRIC_RESTRICTED_STEPS, .horizon = step_limit},
    {"winner", N_("Winning name"), CHF_ESTIMATOR_SHARES, COLUMN_WINNER, .end = END_CONSENSUS,
     .section = SECTION_CONSENSUS, .why_not = chf_conventions_why_no_winners},
    {METRIC_TIPPED_RATE, .why_not = chf_conventions_why_no_tipping},
    {METRIC_CONVERTED_SHARE, .why_not = chf_conventions_why_no_tipping},
    {METRIC_TWIN_OUTSIDE, .why_not = chf_why_not_without_twins},
    {NULL},
};
