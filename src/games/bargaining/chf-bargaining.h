/* The cattle trade: a seller and a buyer take turns to offer, accept or walk away. */
#pragma once

#include "core/chf-game.h"

extern const ChfGame chf_bargaining_game;
