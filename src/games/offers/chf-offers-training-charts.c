#include "games/offers/chf-offers-training-charts.h"

#include "core/chf-learner.h"
#include "learn/chf-learner-plan.h"
#include "learn/chf-schedule.h"

const char *chf_offers_why_no_training(const ChfCondition *condition) {
    return chf_condition_trains(condition) ? NULL : N_("no learner trains");
}

static const char *why_no_responses(const ChfCondition *condition) {
    ChfTrainingPlan plan = chf_training_plan_of(condition, 0);
    return chf_schedule_shared_settings(&plan).response_games > 0
               ? NULL
               : N_("no best response is trained");
}

const char *chf_offers_why_no_response_to_seller(const ChfCondition *condition) {
    return chf_condition_trainee(condition, SELLER) != NULL ? why_no_responses(condition)
                                                            : N_("the seller does not train");
}

const char *chf_offers_why_no_response_to_buyer(const ChfCondition *condition) {
    return chf_condition_trainee(condition, BUYER) != NULL ? why_no_responses(condition)
                                                           : N_("the buyer does not train");
}
