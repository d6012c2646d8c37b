/* How far a pass agrees with a person's codes, over the runs of the sample. */
#pragma once

#include "analysis/chf-stats.h"
#include "scoring/chf-pass.h"

typedef struct {
    gint64 table[CHF_ITEM_MAX_LABELS][CHF_ITEM_MAX_LABELS]; /* by code, and then by verdict */
    gint64 units, agreed;                                   /* in the table; on its diagonal */
    /* Coded, and left out: the judge gave no usable verdict; the pass has not given one. */
    gint64 unscored, not_scored_yet;
    ChfEstimate kappa;          /* its n counts runs */
    ChfEstimate weighted_kappa; /* with quadratic weights; only of a scale */
} ChfAgreement;

/* One for each of the rubric's items, to be freed with g_free(). */
ChfAgreement *chf_agreement_read(ChfProject *project, const ChfPass *pass, GError **error);
