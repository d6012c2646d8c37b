/* Runs without models, played one step after another. */
#include "games/naming/chf-naming-report.h"

#define STEPS_PER_ADVANCE 100000
#define RING 32 /* steps that are drawn ahead */
#define CACHED_AGENTS 3000
#define AHEAD 12

/* Who meets, and the speaker's draw, follow from the step alone. */
typedef struct {
    ChfPair pair;
    guint64 random;
} Draw;

typedef struct {
    ChfPairing pairing;
    ChfStream names;
} Lottery;

static inline Draw draw_step(const Lottery *lottery, gint64 step) {
    return (Draw){chf_pairing_at(&lottery->pairing, step), chf_random_at(lottery->names, step)};
}

/* A large population is not in the cache. The sizes come first, as they tell where to look. */
G_ALWAYS_INLINE static inline void prefetch(const ChfInventories *inventories, const Draw *ring,
                                            guint64 step) {
    const Draw *draw = &ring[(step + 2 * AHEAD) % RING];
    __builtin_prefetch(&inventories->holders[draw->pair.speaker]);
    __builtin_prefetch(&inventories->holders[draw->pair.listener]);

    draw = &ring[(step + AHEAD) % RING];
    __builtin_prefetch(
        chf_inventories_row(inventories, draw->pair.speaker) +
        chf_random_below(draw->random, inventories->holders[draw->pair.speaker].size));
    __builtin_prefetch(chf_inventories_row(inventories, draw->pair.listener) +
                       inventories->holders[draw->pair.listener].size);
    __builtin_prefetch(chf_inventories_sieve(inventories, draw->pair.listener, 0));
    __builtin_prefetch(chf_inventories_sieve(inventories, draw->pair.listener, G_MAXUINT32));
}

static void play_step(Run *run, ChfPair pair) {
    Exchange exchange = {{run->step + 1, pair}};
    chf_crowd_draw_object(&run->crowd, &exchange);
    chf_crowd_speak(&run->crowd, &exchange);
    chf_crowd_hear(&run->crowd, &exchange);
    if (!exchange.decided) {
        chf_crowd_judge(&run->crowd, &exchange);
    }
    chf_naming_run_commit(run, &exchange);
}

/* What play_step() comes to under the minimal rule, without its tests of the other rules. It stops
 * at consensus, before the step `until`, and before one that meets an empty or a full row. */
G_ALWAYS_INLINE static inline void play_minimal_steps(Run *run, Draw *ring, gint64 until,
                                                      gboolean prefetches) {
    ChfInventories inventories = *run->crowd.objects; /* a copy can stay in registers */
    gint64 successes = 0;
    gint64 peak_words = run->peak_words;
    const Lottery lottery = {run->pairing, run->crowd.name_draws};
    guint64 step = run->step + 1;
    for (; step < (guint64)until; step++) {
        if (prefetches) {
            prefetch(&inventories, ring, step);
        }
        ChfPair pair = ring[step % RING].pair;
        if (G_UNLIKELY(inventories.holders[pair.speaker].size == 0 ||
                       inventories.holders[pair.listener].size - 1 >= inventories.stride - 1)) {
            break;
        }
        guint32 name = chf_inventories_pick(&inventories, pair.speaker, ring[step % RING].random);
        ring[step % RING] = draw_step(&lottery, (gint64)step + RING);
        peak_words = MAX(peak_words, inventories.words);
        successes += chf_inventories_meet(&inventories, pair.speaker, pair.listener, name);
        if (G_UNLIKELY(chf_inventories_agree(&inventories))) {
            run->end = END_CONSENSUS;
            step++;
            break;
        }
    }
    run->crowd.objects->words = inventories.words;
    run->crowd.objects->names = inventories.names;
    run->peak_words = MAX(peak_words, inventories.words);
    run->successes += successes;
    run->step = (gint64)step - 1;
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
    const Lottery lottery = {self->pairing, self->crowd.name_draws};
    Draw ring[RING];
    for (gint64 step = self->step + 1; step <= self->step + RING; step++) {
        ring[step % RING] = draw_step(&lottery, step);
    }
    for (gint64 last = self->step + STEPS_PER_ADVANCE;
         self->step < last && self->end == STILL_PLAYING;) {
        if (minimal && prefetches) {
            play_minimal_steps(self, ring, MIN(last, self->next_look), TRUE);
        } else if (minimal) {
            play_minimal_steps(self, ring, MIN(last, self->next_look), FALSE);
        } else if (prefetches) {
            prefetch(self->crowd.objects, ring, self->step + 1);
        }
        if (self->end == STILL_PLAYING) {
            Draw *draw = &ring[(self->step + 1) % RING];
            play_step(self, draw->pair);
            *draw = draw_step(&lottery, self->step + RING);
        }
    }
}
