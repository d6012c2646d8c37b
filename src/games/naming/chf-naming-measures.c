#include "games/naming/chf-naming-measures.h"

#include "games/naming/chf-naming-rules.h"
#include "games/naming/chf-naming-scope.h"
#include "games/population/chf-population-descriptors.h"

const ChfChoice chf_naming_ends[] = {
    [CHF_END_INVALID] = {"invalid", N_("Invalid")},
    [END_CONSENSUS] = {"consensus", N_("Consensus")},
    [END_STEP_LIMIT] = {"step-limit", N_("Step limit")},
    [END_APART] = {"apart", N_("Chose apart")},
    {NULL},
};

const ChfColumn chf_naming_columns[] = {
    [COLUMN_STEPS] = {"steps", N_("Steps"), CHF_COLUMN_INTEGER},
    [COLUMN_PEAK_WORDS] = {"peak_words", N_("Peak words"), CHF_COLUMN_INTEGER},
    [COLUMN_PEAK_NAMES] = {"peak_names", N_("Peak names"), CHF_COLUMN_INTEGER},
    [COLUMN_WINNER] = {"winner", N_("Winning name"), CHF_COLUMN_TEXT},
    [COLUMN_WINNER_GROUP] = {"winner_group", N_("Coined by"), CHF_COLUMN_TEXT},
    [COLUMN_SKIPPED] = {"skipped", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_REPEATED] = {"repeated", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_KNOWN_VERDICTS] = {"known_verdicts", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_KNOWN_YES] = {"known_yes", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_UNKNOWN_VERDICTS] = {"unknown_verdicts", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_UNKNOWN_YES] = {"unknown_yes", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_CONVERTED] = {"converted_share", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_TIPPED] = {"committed_won", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_LONE_CONSENSUS] = {"lone_consensus", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_LONE_CHOICES] = {"lone_choices", NULL, CHF_COLUMN_TEXT},
    [COLUMN_WINNERS] = {"winner_by_object", NULL, CHF_COLUMN_TEXT},
    [COLUMN_TWIN_DECISIONS] = {"twin_decisions", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_TWIN_OUTSIDE] = {"twin_outside", NULL, CHF_COLUMN_INTEGER},
    {NULL},
};

const ChfColumn chf_naming_move_columns[] = {
    [MOVE_NAME] = {"name", NULL, CHF_COLUMN_TEXT},
    [MOVE_LISTENER] = {"listener", NULL, CHF_COLUMN_TEXT},
    [MOVE_SUCCESS] = {"success", NULL, CHF_COLUMN_INTEGER},
    [MOVE_OBJECT] = {"object_number", NULL, CHF_COLUMN_INTEGER},
    [MOVE_KNEW] = {"listener_knew", NULL, CHF_COLUMN_INTEGER},
    [MOVE_VERDICT] = {"listener_verdict", NULL, CHF_COLUMN_INTEGER},
    [MOVE_LISTENER_NAMES] = {"listener_names", NULL, CHF_COLUMN_INTEGER},
    [MOVE_SPEAKER_TEMPERATURE] = {"speaker_temperature", NULL, CHF_COLUMN_NUMBER},
    [MOVE_LISTENER_TEMPERATURE] = {"listener_temperature", NULL, CHF_COLUMN_NUMBER},
    {NULL},
};

const ChfColumn chf_naming_series_columns[] = {
    [SERIES_CONSENSUS] = {"consensus", NULL, CHF_COLUMN_NUMBER},
    [SERIES_NAMES] = {"names", NULL, CHF_COLUMN_INTEGER},
    [SERIES_WORDS] = {"words", NULL, CHF_COLUMN_INTEGER},
    [SERIES_SUCCESS_RATE] = {"success_rate", NULL, CHF_COLUMN_NUMBER},
    [SERIES_ENTROPY] = {"entropy", NULL, CHF_COLUMN_NUMBER},
    [SERIES_WITHIN] = {"agreement_within", NULL, CHF_COLUMN_NUMBER},
    [SERIES_BETWEEN] = {"agreement_between", NULL, CHF_COLUMN_NUMBER},
    [SERIES_TEMPERATURE] = {"mean_temperature", NULL, CHF_COLUMN_NUMBER},
    {NULL},
};

static double step_limit(const ChfCondition *condition) {
    return (double)chf_naming_max_steps(condition);
}

const ChfMetric chf_naming_metrics[] = {
    {METRIC_CONSENSUS_RATE, .why_not = chf_naming_why_not_apart},
    {METRIC_MEDIAN_STEPS, .why_not = chf_naming_why_not_apart},
    {METRIC_MEAN_STEPS, .why_not = chf_naming_why_not_apart},
    {METRIC_RESTRICTED_STEPS, .horizon = step_limit, .why_not = chf_naming_why_not_apart},
    {"peak_words", N_("Peak words"), CHF_ESTIMATOR_MEAN_PEAK, COLUMN_PEAK_WORDS,
     .end = END_CONSENSUS, .section = SECTION_DYNAMICS, .why_not = chf_naming_why_not_apart},
    {"peak_names", N_("Peak names"), CHF_ESTIMATOR_MEAN_PEAK, COLUMN_PEAK_NAMES,
     .end = END_CONSENSUS, .section = SECTION_DYNAMICS, .why_not = chf_naming_why_not_apart},
    {"pi", N_("Yes to a known name (π)"), CHF_ESTIMATOR_RATIO_OF_SUMS, COLUMN_KNOWN_YES,
     COLUMN_KNOWN_VERDICTS, .section = SECTION_LISTENERS, .of_decisions = TRUE,
     .why_not = chf_naming_why_no_verdicts},
    {"phi", N_("Yes to an unknown name (φ)"), CHF_ESTIMATOR_RATIO_OF_SUMS, COLUMN_UNKNOWN_YES,
     COLUMN_UNKNOWN_VERDICTS, .section = SECTION_LISTENERS, .of_decisions = TRUE,
     .why_not = chf_naming_why_no_verdicts},
    {METRIC_TIPPED_RATE, .why_not = chf_naming_why_no_tipping},
    {METRIC_CONVERTED_SHARE, .why_not = chf_naming_why_no_tipping},
    {"lone_consensus", N_("Agreement without meeting"), CHF_ESTIMATOR_MEAN, COLUMN_LONE_CONSENSUS,
     .section = SECTION_WINNERS, .why_not = chf_naming_why_no_lone_choices,
     .range = CHF_RANGE_SHARE},
    {METRIC_TWIN_OUTSIDE, .why_not = chf_naming_why_no_twins},
    {NULL},
};
