#pragma once

#include "scoring/chf-pass.h"

/* As chf_pass_new(), without the checks that rest on addresses and prices, which bind a pass that
 * is to be run and not a stored one. Its experiment lacks prompts and ids. */
ChfPass *chf_pass_restore(ChfExperiment *subject, JsonObject *given, GError **error);
