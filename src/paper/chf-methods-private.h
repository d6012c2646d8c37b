/* The parts of the methods. Each appends sentences. */
#pragma once

#include "store/chf-history.h"

/* Texts in the order in which they were first added, each once. Adding takes the text. */
GPtrArray *chf_alternatives_new(void);
void chf_alternatives_add(GPtrArray *self, char *text);
/* "a, b or c" */
char *chf_alternatives_join(GPtrArray *self);

void chf_methods_say_factors(GString *text, const ChfDesign *design);
void chf_methods_say_rules(GString *text, const ChfDesign *design);
void chf_methods_say_agents(GString *text, const ChfDesign *design);

gboolean chf_methods_say_models(GString *text, ChfProject *project, const ChfExperiment *experiment,
                                const ChfHistory *history, GError **error);
