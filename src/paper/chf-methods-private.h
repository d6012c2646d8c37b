/* The parts of the methods. Each appends sentences. */
#pragma once

#include "scoring/chf-pass.h"
#include "store/chf-history.h"
#include "store/chf-quality.h"

/* Texts in the order in which they were first added, each once. Adding takes the text. */
GPtrArray *chf_alternatives_new(void);
void chf_alternatives_add(GPtrArray *self, char *text);
/* "a, b or c", and "a, b and c". Where a comma would blur them, each is in quotation marks. */
char *chf_alternatives_join(GPtrArray *self);
char *chf_alternatives_join_all(GPtrArray *self);

void chf_methods_say_factors(GString *text, const ChfDesign *design);
void chf_methods_say_rules(GString *text, const ChfDesign *design);
void chf_methods_say_agents(GString *text, const ChfDesign *design);
void chf_methods_say_training(GString *text, const ChfDesign *design, const ChfTally *total);

gboolean chf_methods_say_models(GString *text, ChfProject *project, const ChfExperiment *experiment,
                                const ChfHistory *history, GError **error);
/* What became of the models' replies, and of a person's moves. */
void chf_methods_say_replies(GString *text, const ChfDesign *design, const ChfHistory *history,
                             const ChfQuality *total);

gboolean chf_methods_say_pass(GString *text, ChfProject *project, ChfPass *pass, GError **error);
