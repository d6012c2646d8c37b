/* A condition's settings, and what its runs share: the pool, the limits and how each group plays.
 */
#pragma once

#include "core/chf-condition.h"
#include "games/conventions/chf-memory.h"

#define CHF_NOT_IN_POOL G_MAXUINT32

typedef struct {
    JsonArray *names;
    JsonObject *network;
    double match_payoff, mismatch_payoff;
    double consensus;
    gint64 consensus_window;
    gint64 memory_size;
    gint64 max_steps; /* 0: scaled to the population */
} Rules;

typedef struct {
    const char *initial_name;
} GroupParams;

typedef struct {
    const char *favourite;
    double temperature, bias;
} ImitatorAgent;

typedef struct {
    const char *name;
} CommittedAgent;

typedef enum { PLAYS_IMITATOR, PLAYS_COMMITTED, PLAYS_TWIN, PLAYS_MODEL } Plays;

typedef struct {
    Plays plays;
    guint32 end;  /* the agent after its last */
    guint32 name; /* that it starts with or is committed to, or CHF_NOT_IN_POOL */
    /* An imitator's weights: by name, and by how much less often than the commonest it was heard.
     */
    double leanings[CHF_POOL_MAX], falloff[CHF_MEMORY_MAX + 1];
} Script;

typedef struct {
    char *names[CHF_POOL_MAX + 1], *folded[CHF_POOL_MAX]; /* the first ends with NULL */
    guint n_names, memory_size;
    guint32 committed_names; /* a bit for each */
    guint32 window, needed;  /* consensus is `needed` matches on a name in `window` meetings */
    gint64 max_steps;
    Script *scripts; /* by group */
} Setup;

extern const ChfAgentKind chf_imitator_kind, chf_conventions_committed_kind;

/* As ChfGame.prepare and release. */
gpointer chf_conventions_prepare(const ChfCondition *condition, GError **error);
void chf_conventions_release(gpointer data);

/* A name's place in the pool, however it is cased or spaced; or CHF_NOT_IN_POOL. */
guint32 chf_conventions_find_name(const Setup *setup, const char *text);

static inline const Script *chf_conventions_script_of(const Setup *setup, guint32 agent) {
    const Script *script = setup->scripts;
    while (agent >= script->end) {
        script++;
    }
    return script;
}

/* What an agent of the group remembers before its first meeting. */
ChfMemory chf_conventions_first_memory(const Setup *setup, const Script *script);
