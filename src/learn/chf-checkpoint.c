/* A training as bytes: its numbers, little-endian, and then a SHA-256 of its plan and of those. */
#include "core/chf-error.h"
#include "learn/chf-training-private.h"

#include <glib/gi18n.h>

/* Raise it whenever the same plan would train otherwise, so that no training is half of each. */
#define METHOD_VERSION 1
#define DIGEST_SIZE 32

/* One walk over the state serves to write it and to read it. */
typedef struct {
    GByteArray *out; /* NULL when reading */
    const guint8 *in;
    gsize left;
    gboolean is_damaged;
} Tape;

static void transfer(Tape *tape, gpointer numbers, gsize n, gsize size) {
    guint8 *bytes = numbers;
    gsize length = n * size, mirror = G_BYTE_ORDER == G_BIG_ENDIAN ? size - 1 : 0;
    if (tape->out != NULL) {
        guint at = tape->out->len;
        guint8 *out = g_byte_array_set_size(tape->out, at + (guint)length)->data + at;
        for (gsize i = 0; i < length; i++) {
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it loses track of bytes
            out[i] = bytes[i ^ mirror];
        }
    } else if (length <= tape->left) {
        for (gsize i = 0; i < length; i++) {
            bytes[i ^ mirror] = *tape->in++;
        }
        tape->left -= length;
    } else {
        tape->is_damaged = TRUE;
    }
}

#define TRANSFER(tape, field) transfer(tape, &(field), 1, sizeof(field))
#define TRANSFER_ARRAY(tape, array) transfer(tape, array, G_N_ELEMENTS(array), sizeof *(array))

static void transfer_floats(Tape *tape, float *numbers, gsize n, float least) {
    transfer(tape, numbers, n, sizeof *numbers);
    for (gsize i = 0; i < n; i++) {
        tape->is_damaged |= !(numbers[i] >= least && numbers[i] <= CHF_MAX_WEIGHT);
    }
}

static void transfer_pupil(Tape *tape, ChfPupil *pupil) {
    if (pupil->policy == NULL) {
        return;
    }
    ChfAdam *adam = pupil->adam;
    transfer_floats(tape, pupil->policy->padded, adam->n, -CHF_MAX_WEIGHT);
    transfer_floats(tape, adam->mean, adam->n, -CHF_MAX_WEIGHT);
    transfer_floats(tape, adam->square, adam->n, 0);
    TRANSFER(tape, adam->mean_decay);
    TRANSFER(tape, adam->square_decay);
    TRANSFER(tape, pupil->scale);
    tape->is_damaged |= !(adam->mean_decay >= 0 && adam->mean_decay <= 1) ||
                        !(adam->square_decay >= 0 && adam->square_decay <= 1) ||
                        !(pupil->scale >= 0 && isfinite(pupil->scale));
}

static void transfer_measures(Tape *tape, ChfTraining *self) {
    TRANSFER_ARRAY(tape, self->sums.payoff);
    TRANSFER_ARRAY(tape, self->sums.amount);
    TRANSFER_ARRAY(tape, self->sums.out_of);
    TRANSFER(tape, self->sums.gain_mean);
    TRANSFER(tape, self->sums.gain_squares);
    guint n_begun = current_leg(self)->point + !chf_training_is_finished(self);
    for (ChfTrainingPoint *point = self->points; point < self->points + n_begun; point++) {
        TRANSFER_ARRAY(tape, point->payoff);
        TRANSFER_ARRAY(tape, point->gauges);
        TRANSFER_ARRAY(tape, point->gain);
        TRANSFER_ARRAY(tape, point->gain_error);
    }
}

static void transfer_training(Tape *tape, ChfTraining *self) {
    TRANSFER(tape, self->leg);
    TRANSFER(tape, self->leg_games);
    TRANSFER(tape, self->decisions);
    if (self->leg >= self->legs->len || self->leg_games < 0 ||
        self->leg_games >= MAX(current_leg(self)->games, 1) || self->decisions < 0 ||
        self->decisions > G_MAXINT64 / 2) {
        tape->is_damaged = TRUE;
        return;
    }
    if (tape->out == NULL) {
        chf_training_renew_response(self);
    }
    for (int side = 0; side < CHF_N_SEATS; side++) {
        transfer_pupil(tape, &self->pupils[side]);
    }
    transfer_pupil(tape, &self->response);
    transfer_measures(tape, self);
}

static void write_plan(Tape *tape, const ChfTraining *self) {
    guint64 head[] = {METHOD_VERSION, self->plan.streams.scenario, self->plan.streams.agents};
    TRANSFER_ARRAY(tape, head);
    for (int side = 0; side < CHF_N_SEATS; side++) {
        const ChfTrainingSettings *s = &self->settings[side];
        gint64 counts[] = {s->games,  s->rounds, s->round_games, s->response_games,
                           s->hidden, s->batch,  s->epochs};
        double rates[] = {s->learning_rate, s->entropy, s->clip, s->gae_lambda};
        TRANSFER_ARRAY(tape, counts);
        TRANSFER_ARRAY(tape, rates);
        const ChfPolicy *given = self->plan.sides[side].policy;
        if (given != NULL) {
            transfer(tape, given->padded, given->n_padded, sizeof(float));
        }
    }
}

static void find_digest(const ChfTraining *self, const guint8 *state, gsize length,
                        guint8 *digest) {
    g_autoptr(GByteArray) plan = g_byte_array_new();
    write_plan(&(Tape){plan}, self);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, plan->data, plan->len);
    g_checksum_update(checksum, state, (gssize)length);
    g_checksum_get_digest(checksum, digest, &(gsize){DIGEST_SIZE});
}

GBytes *chf_training_save(const ChfTraining *self) {
    Tape tape = {g_byte_array_new()};
    transfer_training(&tape, (ChfTraining *)self);
    guint8 digest[DIGEST_SIZE];
    find_digest(self, tape.out->data, tape.out->len, digest);
    return g_byte_array_free_to_bytes(g_byte_array_append(tape.out, digest, DIGEST_SIZE));
}

static gboolean read_into(ChfTraining *self, const guint8 *bytes, gsize length) {
    if (length < DIGEST_SIZE) {
        return FALSE;
    }
    Tape tape = {.in = bytes, .left = length - DIGEST_SIZE};
    guint8 digest[DIGEST_SIZE];
    find_digest(self, bytes, tape.left, digest);
    if (memcmp(digest, bytes + tape.left, DIGEST_SIZE) != 0) {
        return FALSE;
    }
    transfer_training(&tape, self);
    return !tape.is_damaged && tape.left == 0;
}

ChfTraining *chf_training_restore(const ChfTrainingPlan *plan, GBytes *checkpoint, GError **error) {
    g_autoptr(ChfTraining) self = chf_training_new(plan);
    if (!read_into(self, g_bytes_get_data(checkpoint, NULL), g_bytes_get_size(checkpoint))) {
        g_set_error_literal(error, CHF_ERROR, CHF_ERROR_STORAGE,
                            _("A training’s checkpoint is damaged, or was made with other settings "
                              "or by another version of Chaffer"));
        return NULL;
    }
    return g_steal_pointer(&self);
}
