/* The used-car market: bargaining over a car whose type only the seller knows. */
#pragma once

#include "core/chf-game.h"

extern const ChfGame chf_lemons_game;
