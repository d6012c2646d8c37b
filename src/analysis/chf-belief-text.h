/* The check of a belief model in words, alike for the window, the terminal and the methods. */
#pragma once

#include "analysis/chf-belief-fit.h"
#include "analysis/chf-text-table.h"

/* Whether it beat the prior on the games held out, as a heading. */
const char *chf_belief_headline(const ChfBeliefFit *fit, gboolean *is_better);

/* What it learned from and was scored on. */
char *chf_belief_account(const ChfBeliefFit *fit);

typedef struct {
    const char *title;
    ChfTextTable (*make)(const ChfBeliefFit *fit); /* without rows where it has nothing to say */
} ChfBeliefSection;

/* Ends with a NULL title. */
extern const ChfBeliefSection chf_belief_sections[];

/* Appends what a paper should say of the belief models that a design uses, if it uses any. */
void chf_belief_models_say(GString *text, const ChfDesign *design);
