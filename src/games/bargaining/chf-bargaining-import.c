#include "games/bargaining/chf-bargaining-measures.h"
#include "games/offers/chf-offers-import.h"

static const char *why_untold(const ChfCondition *condition, int column) {
    return column == COLUMN_NASH_DISTANCE ? NULL : chf_offers_why_untold(condition, column);
}

const ChfImporter chf_bargaining_importer = {
    OFFER_IMPORTER("true_value", N_("True value"), CHF_COLUMN_NUMBER, "group.true_value"),
    .read = chf_offers_import_read,
    .replay = chf_bargaining_recount,
    .why_untold = why_untold,
};
