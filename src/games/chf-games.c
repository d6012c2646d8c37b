#include "games/auction/chf-auction.h"
#include "games/bargaining/chf-bargaining.h"
#include "games/bundles/chf-bundles.h"
#include "games/conventions/chf-conventions.h"
#include "games/double-auction/chf-double-auction.h"
#include "games/lemons/chf-lemons.h"
#include "games/naming/chf-naming.h"
#include "games/reputation/chf-reputation.h"

const ChfGame *const chf_games[] = {
    &chf_bargaining_game, &chf_lemons_game,      &chf_bundles_game,
    &chf_reputation_game, &chf_auction_game,     &chf_double_auction_game,
    &chf_naming_game,     &chf_conventions_game, NULL,
};
