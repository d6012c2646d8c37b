/* Conventions: pairs of agents pick names from a pool at once, and are paid for matching. */
#pragma once

#include "core/chf-game.h"

extern const ChfGame chf_conventions_game;
