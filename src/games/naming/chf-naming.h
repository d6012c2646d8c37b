/* The naming game: pairs of agents meet until all use one name for one thing. */
#pragma once

#include "core/chf-game.h"

extern const ChfGame chf_naming_game;
