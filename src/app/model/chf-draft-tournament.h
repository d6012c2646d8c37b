/* Edits that make a draft a tournament, or an ordinary design again. */
#pragma once

#include "core/chf-game.h"

void chf_draft_set_tournament(JsonObject *draft, gboolean is_tournament);
