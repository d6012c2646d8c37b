/* One item is sold to one of many bidders: by sealed bids, or on a rising clock. */
#pragma once

#include "core/chf-game.h"

extern const ChfGame chf_auction_game;
