/* How a person's game ended, as far as that side may know. */
#pragma once

#include "run/chf-scene.h"

typedef struct {
    GArray *bubbles; /* ChfBubble: the moves that it saw, or the last of very many */
    const char *end; /* translated */
    char *facts;
} ChfDebrief;

/* The scene must be over. */
ChfDebrief *chf_debrief_load(ChfProject *project, const ChfScene *scene, GError **error);
void chf_debrief_free(ChfDebrief *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfDebrief, chf_debrief_free)
