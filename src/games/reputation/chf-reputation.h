/* Repeated trade in cattle, in which each deal adds the truth to the seller's record. */
#pragma once

#include "core/chf-game.h"

extern const ChfGame chf_reputation_game;
