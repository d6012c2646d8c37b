/* Runs without models, played one step after another. */
#include "games/naming/chf-naming-report.h"

#define STEPS_PER_ADVANCE 100000
#define CACHED_AGENTS 20000
#define PREFETCH_STEPS 12

/* A large population's rows are not in the cache, but who will meet is known ahead. */
static inline void prefetch_meetings(const Run *run) {
    const ChfInventories *inventories = run->crowd.objects;
    ChfPair later = chf_pairing_at(&run->pairing, run->step + 2 * PREFETCH_STEPS);
    __builtin_prefetch(&inventories->holders[later.speaker]);
    __builtin_prefetch(&inventories->holders[later.listener]);

    ChfPair soon = chf_pairing_at(&run->pairing, run->step + PREFETCH_STEPS);
    guint64 random = chf_random_at(run->crowd.name_draws, run->step + PREFETCH_STEPS);
    __builtin_prefetch(chf_inventories_row(inventories, soon.speaker) +
                       chf_random_below(random, inventories->holders[soon.speaker].size));
    for (guint32 i = 0; i <= inventories->holders[soon.listener].size; i += CHF_INVENTORY_BLOCK) {
        __builtin_prefetch(chf_inventories_row(inventories, soon.listener) + i);
    }
}

static void play_step(Run *run) {
    Exchange exchange = {{run->step + 1, chf_pairing_at(&run->pairing, run->step + 1)}};
    chf_crowd_draw_object(&run->crowd, &exchange);
    chf_crowd_speak(&run->crowd, &exchange);
    chf_crowd_hear(&run->crowd, &exchange);
    if (!exchange.decided) {
        chf_crowd_judge(&run->crowd, &exchange);
    }
    chf_naming_run_commit(run, &exchange);
}

/* What play_step() comes to under the minimal rule, without its tests of the other rules. */
G_ALWAYS_INLINE static inline void play_minimal_step(Run *run, ChfInventories *inventories) {
    ChfPair pair = chf_pairing_at(&run->pairing, run->step + 1);
    if (G_UNLIKELY(inventories->holders[pair.speaker].size == 0)) {
        play_step(run);
        return;
    }
    guint32 name = chf_inventories_pick(inventories, pair.speaker,
                                        chf_random_at(run->crowd.name_draws, run->step + 1));
    run->successes += chf_inventories_meet(inventories, pair.speaker, pair.listener, name);
    run->peak_words = MAX(run->peak_words, inventories->words);
    chf_naming_run_close_step(run);
    if (G_UNLIKELY(chf_inventories_agree(inventories))) {
        run->end = END_CONSENSUS;
    }
}

static gboolean is_minimal(const Run *run) {
    const Rules *rules = run->rules;
    gboolean minimal = rules->interaction && rules->memory == MEMORY_ALL && run->quorum == 0 &&
                       !chf_naming_needs_weights(rules) && run->crowd.n_objects == 1 &&
                       run->crowd.temperatures == NULL &&
                       (run->reporter == NULL || !chf_naming_reporter_follows_steps(run->reporter));
    for (guint i = 0; i < run->cast.n_scripts; i++) {
        minimal &= !run->cast.scripts[i].is_committed && !run->cast.scripts[i].gives_verdicts;
    }
    return minimal;
}

void chf_naming_play_scripts(Run *self) {
    const gboolean minimal = is_minimal(self);
    const gboolean prefetches =
        self->condition->n_agents > CACHED_AGENTS && self->crowd.n_objects == 1;
    ChfInventories *inventories = self->crowd.objects;
    for (int i = 0; i < STEPS_PER_ADVANCE && self->end == STILL_PLAYING; i++) {
        if (prefetches) {
            prefetch_meetings(self);
        }
        if (minimal) {
            play_minimal_step(self, inventories);
        } else {
            play_step(self);
        }
    }
}
