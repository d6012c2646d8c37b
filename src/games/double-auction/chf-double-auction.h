/* Many sellers and buyers, each with a unit to trade, better one another's asks and bids. */
#pragma once

#include "core/chf-game.h"

extern const ChfGame chf_double_auction_game;
