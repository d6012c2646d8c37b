#include "learn/chf-corpus.h"

#include "core/chf-json.h"
#include "core/chf-number.h"
#include "core/chf-random.h"
#include "learn/chf-cues.h"

#include <math.h>

#define FOLDS 5
/* By how many standard errors the cues must beat the mix alone. */
#define CLEAR_GAIN 2
/* How near its best a fit must come, in nats for each game. */
#define TRIAL_SLACK 1e-4
#define FINAL_SLACK 1e-10
#define WEIGHT_PARTS 1e5

static const double penalties[] = {1e4, 3e3, 1e3, 300, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01};

typedef struct {
    guint games, last_game; /* games count from 1 here */
    guint first_scenario;
    gboolean is_shared; /* among scenarios */
    guint32 place;      /* among the entries */
    char text[];
} Entry;

typedef struct {
    guint source, scenario, type;
    guint first_turn;
} Game;

struct ChfCorpus {
    const char *const *types;
    guint n_types, n_sources, n_scenarios;
    GHashTable *by_text;
    GPtrArray *entries;
    GArray *games;
    GArray *said;  /* the places of the entries that each turn added to its game */
    GArray *turns; /* where each turn begins in `said` */
};

ChfCorpus *chf_corpus_new(const char *const *types, guint n_sources) {
    ChfCorpus self = {
        types,
        g_strv_length((char **)types),
        n_sources,
        .by_text = g_hash_table_new(g_str_hash, g_str_equal),
        .entries = g_ptr_array_new_with_free_func(g_free),
        .games = g_array_new(FALSE, FALSE, sizeof(Game)),
        .said = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .turns = g_array_new(FALSE, FALSE, sizeof(guint)),
    };
    return g_memdup2(&self, sizeof self);
}

void chf_corpus_free(ChfCorpus *self) {
    g_hash_table_unref(self->by_text);
    g_ptr_array_unref(self->entries);
    g_array_unref(self->games);
    g_array_unref(self->said);
    g_array_unref(self->turns);
    g_free(self);
}

static const Game *game_at(const ChfCorpus *self, guint place) {
    return &g_array_index(self->games, Game, place);
}

void chf_corpus_begin_game(ChfCorpus *self, guint source, guint scenario, guint type) {
    g_array_append_vals(self->games, &(Game){source, scenario, type, self->turns->len}, 1);
    self->n_scenarios = MAX(self->n_scenarios, scenario + 1);
}

static void add_cue(const char *cue, gpointer data) {
    ChfCorpus *self = data;
    guint scenario = game_at(self, self->games->len - 1)->scenario;
    Entry *entry = g_hash_table_lookup(self->by_text, cue);
    if (entry == NULL) {
        gsize size = strlen(cue) + 1;
        entry = g_malloc0(sizeof(Entry) + size);
        entry->first_scenario = scenario;
        entry->place = self->entries->len;
        g_hash_table_insert(self->by_text, memcpy(entry->text, cue, size), entry);
        g_ptr_array_add(self->entries, entry);
    }
    if (entry->last_game != self->games->len) {
        entry->last_game = self->games->len;
        entry->games++;
        entry->is_shared |= entry->first_scenario != scenario;
        g_array_append_val(self->said, entry->place);
    }
}

void chf_corpus_hear(ChfCorpus *self, const char *message, const char *claims) {
    g_array_append_val(self->turns, self->said->len);
    add_cue(CHF_CUE_OF_ANY_TURN, self);
    chf_cues_of_message(message != NULL ? message : "", add_cue, self);
    chf_cues_of_claims(claims != NULL ? claims : "", add_cue, self);
}

gsize chf_corpus_size(const ChfCorpus *self) {
    return self->said->len;
}

/* The corpus in the terms of the regression. */
typedef struct {
    const ChfCorpus *corpus;
    GArray *cues;
    guint32 *numbers;  /* by entry: 1 + its place in `cues`, or 0 */
    GHashTable *known; /* from a tale's bytes, which it keeps, to 1 + its place */
    GArray *tales;
    guint *tale_of; /* by game */
} Lesson;

static void lesson_clear(Lesson *self) {
    g_clear_pointer(&self->cues, g_array_unref);
    g_free(self->numbers);
    g_hash_table_unref(self->known);
    g_array_unref(self->tales);
    g_free(self->tale_of);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lesson, lesson_clear)

static int compare_commonest_first(gconstpointer one, gconstpointer other) {
    const Entry *a = *(const Entry *const *)one;
    const Entry *b = *(const Entry *const *)other;
    return a->games != b->games ? (a->games > b->games ? -1 : 1) : strcmp(a->text, b->text);
}

/* What was said of one car alone could only be learned by heart. */
static void choose_cues(Lesson *self) {
    GPtrArray *entries = self->corpus->entries;
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        if (((const Entry *)entries->pdata[i])->is_shared) {
            g_ptr_array_add(shared, entries->pdata[i]);
        }
    }
    g_ptr_array_sort(shared, compare_commonest_first);
    for (guint i = 0; i < MIN(shared->len, CHF_MAX_CUES); i++) {
        const Entry *entry = shared->pdata[i];
        g_array_append_vals(self->cues, &(ChfCue){entry->text, entry->games}, 1);
        self->numbers[entry->place] = i + 1;
    }
}

static guint turn_start(const ChfCorpus *self, guint turn) {
    return turn < self->turns->len ? g_array_index(self->turns, guint, turn) : self->said->len;
}

/* A turn that adds no cue is no new case, so repeating itself does not make a seller count more.
 * Scripts tell few tales, each of which is kept once. */
static guint find_tale(Lesson *self, guint place) {
    const ChfCorpus *corpus = self->corpus;
    const Game *game = game_at(corpus, place);
    guint last = place + 1 < corpus->games->len ? game[1].first_turn : corpus->turns->len;
    g_autoptr(GArray) cues = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint turn = game->first_turn; turn < last; turn++) {
        guint before = cues->len;
        for (guint i = turn_start(corpus, turn); i < turn_start(corpus, turn + 1); i++) {
            guint32 number = self->numbers[g_array_index(corpus->said, guint32, i)];
            if (number-- > 0) {
                g_array_append_val(cues, number);
                g_array_index(self->cues, ChfCue, number).company += chf_random_at(0, turn);
            }
        }
        g_array_append_vals(ends, &cues->len, cues->len > before);
    }
    guint n_cues = cues->len;
    g_array_append_vals(cues, ends->data, ends->len);
    g_array_append_vals(cues, (guint32[]){ends->len, game->source}, 2);
    g_autoptr(GBytes) bytes = g_bytes_new(cues->data, cues->len * sizeof(guint32));
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->known, bytes));
    if (number == 0) {
        const guint32 *kept = g_bytes_get_data(bytes, NULL);
        ChfTale tale = {kept, kept + n_cues, ends->len, game->source};
        number = g_array_append_val(self->tales, tale)->len;
        g_hash_table_insert(self->known, g_steal_pointer(&bytes), GUINT_TO_POINTER(number));
    }
    return number - 1;
}

static Lesson make_lesson(const ChfCorpus *corpus) {
    Lesson self = {
        corpus,
        g_array_new(FALSE, FALSE, sizeof(ChfCue)),
        g_new0(guint32, corpus->entries->len + 1),
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        g_array_new(FALSE, FALSE, sizeof(ChfTale)),
        g_new0(guint, corpus->games->len + 1),
    };
    choose_cues(&self);
    for (guint i = 0; i < corpus->games->len; i++) {
        self.tale_of[i] = find_tale(&self, i);
    }
    return self;
}

static void regression_clear(ChfRegression *self) {
    g_free((gpointer)self->games);
    g_free((gpointer)self->shares);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfRegression, regression_clear)

/* Of the games outside a fold; FOLDS for all. The shares are those that were drawn, not those that
 * were meant, so that a sample's luck is not put down to its words. */
static ChfRegression make_regression(const Lesson *self, guint fold) {
    const ChfCorpus *corpus = self->corpus;
    gsize n = corpus->n_types;
    double *games = g_new0(double, self->tales->len *n);
    double *shares = g_new0(double, corpus->n_sources *n);
    for (guint i = 0; i < corpus->games->len; i++) {
        const Game *game = game_at(corpus, i);
        games[self->tale_of[i] * n + game->type] += game->scenario % FOLDS != fold;
        shares[game->source * n + game->type] += game->scenario % FOLDS != fold;
    }
    return (ChfRegression){
        corpus->n_types, self->cues->len, self->tales->len, (ChfTale *)self->tales->data,
        games,           shares};
}

static gsize count_weights(const Lesson *self) {
    return (gsize)self->cues->len * self->corpus->n_types;
}

/* Adds to each scenario of the fold its games' loss, times `sign`. */
static void add_losses(const Lesson *self, const ChfRegression *whole, const double *weights,
                       guint fold, double sign, double *by_scenario) {
    g_autofree double *losses = chf_regression_losses(whole, weights);
    for (guint i = 0; i < self->corpus->games->len; i++) {
        const Game *game = game_at(self->corpus, i);
        if (game->scenario % FOLDS == fold) {
            by_scenario[game->scenario] +=
                sign * losses[(gsize)self->tale_of[i] * whole->n_types + game->type];
        }
    }
}

typedef struct {
    double penalty, gain, error;
} Trial;

/* `weights` has each fold's, from the last trial, and then zeros. */
static Trial try_penalty(const Lesson *self, const ChfRegression *whole, double penalty,
                         double *weights, GCancellable *cancellable) {
    guint n = self->corpus->n_scenarios;
    g_autofree double *gains = g_new0(double, n);
    for (guint fold = 0; fold < FOLDS; fold++) {
        g_auto(ChfRegression) part = make_regression(self, fold);
        double *own = weights + fold * count_weights(self);
        chf_regression_fit(&part, penalty, TRIAL_SLACK * self->corpus->games->len, own,
                           cancellable);
        add_losses(self, whole, weights + FOLDS * count_weights(self), fold, 1, gains);
        add_losses(self, whole, own, fold, -1, gains);
    }
    double sum = 0;
    double squares = 0;
    for (guint i = 0; i < n; i++) {
        sum += gains[i];
        squares += gains[i] * gains[i];
    }
    return (Trial){penalty, sum, sqrt(fmax(squares - sum * sum / n, 0))};
}

static double choose_penalty(const Lesson *self, const ChfRegression *whole,
                             GCancellable *cancellable) {
    g_autofree double *weights = g_new0(double, (FOLDS + 1) * count_weights(self));
    /* A gain that is within the fits' own slack is none. */
    Trial best = {NAN, TRIAL_SLACK * self->corpus->games->len};
    for (gsize i = 0; i < G_N_ELEMENTS(penalties); i++) {
        Trial trial = try_penalty(self, whole, penalties[i], weights, cancellable);
        if (trial.gain > best.gain && trial.gain > CLEAR_GAIN * trial.error) {
            best = trial;
        } else if (trial.penalty <= 1 && !(best.penalty < 5 * trial.penalty)) {
            break; /* weaker penalties are slow to fit, and only learn more by heart */
        }
    }
    return best.penalty;
}

GArray *chf_corpus_learn(const ChfCorpus *self, double *penalty, GCancellable *cancellable) {
    g_auto(Lesson) lesson = make_lesson(self);
    g_auto(ChfRegression) whole = make_regression(&lesson, FOLDS);
    *penalty = lesson.cues->len > 0 ? choose_penalty(&lesson, &whole, cancellable) : NAN;
    if (isnan(*penalty)) {
        return g_array_set_size(g_steal_pointer(&lesson.cues), 0);
    }
    g_autofree double *weights = g_new0(double, count_weights(&lesson));
    chf_regression_fit(&whole, *penalty, FINAL_SLACK * self->games->len, weights, cancellable);
    for (gsize i = 0; i < count_weights(&lesson); i++) {
        g_array_index(lesson.cues, ChfCue, i / self->n_types).weights[i % self->n_types] =
            round(weights[i] * WEIGHT_PARTS) / WEIGHT_PARTS + 0.0;
    }
    return g_steal_pointer(&lesson.cues);
}

static JsonObject *write_type(const ChfCorpus *self, const GArray *cues, guint type) {
    g_autoptr(GString) weights = g_string_new(NULL);
    for (guint i = 0; i < cues->len; i++) {
        chf_number_append(g_string_append(weights, i > 0 ? " " : ""),
                          g_array_index(cues, ChfCue, i).weights[type]);
    }
    guint games = 0;
    for (guint i = 0; i < self->games->len; i++) {
        games += game_at(self, i)->type == type;
    }
    JsonObject *json = json_object_new();
    json_object_set_int_member(json, "games", games);
    json_object_set_string_member(json, "weights", weights->str);
    return json;
}

void chf_corpus_write_model(const ChfCorpus *self, const GArray *cues, double penalty,
                            JsonObject *model) {
    g_autoptr(GString) texts = g_string_new(NULL);
    for (guint i = 0; i < cues->len; i++) {
        g_string_append(g_string_append(texts, i > 0 ? "\n" : ""),
                        g_array_index(cues, ChfCue, i).text);
    }
    JsonObject *types = json_object_new();
    for (guint type = 0; type < self->n_types; type++) {
        json_object_set_object_member(types, self->types[type], write_type(self, cues, type));
    }
    json_object_set_int_member(model, "version", CHF_CUES_VERSION);
    json_object_set_member(model, "penalty",
                           isnan(penalty) ? json_node_new(JSON_NODE_NULL)
                                          : chf_json_new_number(penalty));
    json_object_set_string_member(model, "cues", texts->str);
    json_object_set_object_member(model, "types", types);
}
