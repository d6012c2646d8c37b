/* A draft of a paper's methods, made only from what the project stores. */
#pragma once

#include "store/chf-experiment.h"

/* Translated plain text, with a blank line between paragraphs. The project must be held still. */
char *chf_methods_write(ChfProject *project, ChfExperiment *experiment, GError **error);
