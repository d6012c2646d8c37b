/* A seller and a buyer bargain over a price and several attributes at once. */
#pragma once

#include "core/chf-game.h"

extern const ChfGame chf_bundles_game;
