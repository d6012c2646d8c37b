#include "games/conventions/chf-habit.h"

/* Within these, no name's chance rounds to 0. */
#define MOST_WEIGHT 25
#define LEAST_STRENGTH 1e-3
#define MOST_STRENGTH 1e6

/* In a design, a memory is two of these for each meeting, oldest first: its own and the other's. */
static const char digits[CHF_POOL_MAX + 1] = "0123456789abcdefghijklmnopqrst";

typedef struct {
    ChfMemory memory; /* first, so that a row is its own key */
    double chances[];
} Row;

struct ChfHabit {
    ChfGuess guess;
    GHashTable *rows;
};

guint chf_guess_list_cues(const ChfGuess *self, ChfMemory memory, ChfCue *cues) {
    guint n_cues = 0;
    for (guint name = 0; name < self->n_names; name++) {
        cues[n_cues++] = (ChfCue){name, name};
    }
    for (guint age = 0, length = chf_memory_length(memory); age < length; age++) {
        guint own = chf_memory_name(memory.own, age);
        guint heard = chf_memory_name(memory.heard, age);
        guint first = self->n_names + N_ROLES * age;
        cues[n_cues++] = (ChfCue){own, first + (own == heard ? ROLE_MATCHED : ROLE_OWN)};
        if (own != heard) {
            cues[n_cues++] = (ChfCue){heard, first + ROLE_HEARD};
        }
    }
    return n_cues;
}

void chf_guess_chances(const ChfGuess *self, ChfMemory memory, double *chances) {
    ChfCue cues[CHF_GUESS_MAX_CUES];
    double scores[CHF_POOL_MAX] = {0};
    for (guint i = 0, n_cues = chf_guess_list_cues(self, memory, cues); i < n_cues; i++) {
        scores[cues[i].name] += self->weights[cues[i].weight];
    }
    double sum = 0;
    for (guint name = 0; name < self->n_names; name++) {
        scores[name] = exp(scores[name]);
        sum += scores[name];
    }
    for (guint name = 0; name < self->n_names; name++) {
        chances[name] = scores[name] / sum;
    }
}

void chf_guess_blend(const ChfGuess *self, ChfMemory memory, const double *counts,
                     double *chances) {
    double total = chf_counts_total(counts, self->n_names) + self->strength;
    chf_guess_chances(self, memory, chances);
    for (guint name = 0; name < self->n_names; name++) {
        chances[name] = (counts[name] + self->strength * chances[name]) / total;
    }
}

static int compare_commonest_first(gconstpointer one, gconstpointer other, gpointer n_names) {
    double a = chf_counts_total(((const ChfCase *)one)->counts, GPOINTER_TO_UINT(n_names));
    double b = chf_counts_total(((const ChfCase *)other)->counts, GPOINTER_TO_UINT(n_names));
    return (a < b) - (a > b);
}

/* The counts are one text, as a list would take a line for each. */
static void write_row(JsonObject *rows, const ChfCase *one, guint n_names) {
    ChfMemory memory = chf_case_memory(one);
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GString) counts = g_string_new(NULL);
    for (guint age = chf_memory_length(memory); age-- > 0;) {
        g_string_append_c(key, digits[chf_memory_name(memory.own, age)]);
        g_string_append_c(key, digits[chf_memory_name(memory.heard, age)]);
    }
    for (guint name = 0; name < n_names; name++) {
        g_string_append_printf(counts, name > 0 ? " %.0f" : "%.0f", one->counts[name]);
    }
    json_object_set_string_member(rows, key->str, counts->str);
}

JsonObject *chf_habit_write(const ChfGuess *guess, const ChfCases *cases) {
    JsonArray *weights = json_array_new();
    for (guint i = 0; i < chf_guess_count_weights(guess); i++) {
        double weight = CLAMP(guess->weights[i], -MOST_WEIGHT, MOST_WEIGHT);
        json_array_add_element(weights, chf_json_new_number(round(weight * 1e4) / 1e4));
    }
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(ChfCase));
    g_array_append_vals(sorted, cases->cases, cases->n_cases);
    g_array_sort_with_data(sorted, compare_commonest_first, GUINT_TO_POINTER(guess->n_names));
    JsonObject *rows = json_object_new();
    for (guint i = 0; i < MIN(sorted->len, CHF_HABIT_MAX_MEMORIES); i++) {
        write_row(rows, &g_array_index(sorted, ChfCase, i), guess->n_names);
    }
    JsonObject *json = json_object_new();
    json_object_set_member(json, "strength", chf_json_new_number(guess->strength));
    json_object_set_array_member(json, "weights", weights);
    json_object_set_object_member(json, "counts", rows);
    return json;
}

static gboolean read_guess(JsonObject *json, const guint *places, ChfGuess *guess) {
    JsonArray *weights = chf_json_as_array(chf_json_at(json, "weights"));
    guess->strength = chf_json_as_number(chf_json_at(json, "strength"));
    gboolean sound = guess->strength >= LEAST_STRENGTH && guess->strength <= MOST_STRENGTH &&
                     weights != NULL &&
                     json_array_get_length(weights) == chf_guess_count_weights(guess);
    for (guint i = 0; sound && i < chf_guess_count_weights(guess); i++) {
        double weight = chf_json_as_number(json_array_get_element(weights, i));
        guess->weights[i < guess->n_names ? places[i] : i] = weight;
        sound = fabs(weight) <= MOST_WEIGHT;
    }
    return sound;
}

static gboolean read_memory(const char *key, const guint *places, const ChfGuess *guess,
                            ChfMemory *memory) {
    gsize length = strlen(key);
    if (length % 2 != 0 || length / 2 > guess->memory_size) {
        return FALSE;
    }
    for (; *key != '\0'; key += 2) {
        const char *own = memchr(digits, key[0], guess->n_names);
        const char *heard = memchr(digits, key[1], guess->n_names);
        if (own == NULL || heard == NULL) {
            return FALSE;
        }
        *memory = chf_memory_add(*memory, places[own - digits], places[heard - digits],
                                 guess->memory_size);
    }
    return TRUE;
}

static gboolean read_counts(const char *text, const guint *places, guint n_names, double *counts) {
    g_auto(GStrv) parts = g_strsplit(text != NULL ? text : "", " ", (int)n_names);
    gboolean sound = g_strv_length(parts) == n_names;
    for (guint name = 0; sound && name < n_names; name++) {
        guint64 count = 0;
        sound = g_ascii_string_to_unsigned(parts[name], 10, 0, G_MAXINT64, &count, NULL);
        counts[places[name]] = (double)count;
    }
    return sound;
}

static gboolean read_rows(ChfHabit *self, const guint *places, JsonObject *rows) {
    guint n_names = self->guess.n_names;
    if (rows == NULL || json_object_get_size(rows) > CHF_HABIT_MAX_MEMORIES) {
        return FALSE;
    }
    CHF_JSON_FOREACH(rows, key, value) {
        g_autofree Row *row = g_malloc0(sizeof(Row) + n_names * sizeof(double));
        double counts[CHF_POOL_MAX] = {0};
        if (!read_memory(key, places, &self->guess, &row->memory) ||
            !read_counts(chf_json_as_string(value), places, n_names, counts)) {
            return FALSE;
        }
        chf_guess_blend(&self->guess, row->memory, counts, row->chances);
        g_hash_table_add(self->rows, g_steal_pointer(&row));
    }
    return TRUE;
}

static guint hash_memory(gconstpointer key) {
    const ChfMemory *memory = key;
    return (guint)chf_random_at(memory->own, memory->heard);
}

static gboolean memories_equal(gconstpointer one, gconstpointer other) {
    const ChfMemory *a = one;
    const ChfMemory *b = other;
    return a->own == b->own && a->heard == b->heard;
}

ChfHabit *chf_habit_read(JsonObject *json, const guint *places, guint n_names, guint memory_size) {
    ChfHabit *self = g_new(ChfHabit, 1);
    *self = (ChfHabit){{n_names, memory_size},
                       g_hash_table_new_full(hash_memory, memories_equal, g_free, NULL)};
    if (!read_guess(json, places, &self->guess) ||
        !read_rows(self, places, chf_json_as_object(chf_json_at(json, "counts")))) {
        g_clear_pointer(&self, chf_habit_free);
    }
    return self;
}

void chf_habit_free(ChfHabit *self) {
    g_hash_table_unref(self->rows);
    g_free(self);
}

gboolean chf_habit_chances(const ChfHabit *self, ChfMemory memory, double *chances) {
    const Row *row = g_hash_table_lookup(self->rows, &memory);
    if (row == NULL) {
        chf_guess_chances(&self->guess, memory, chances);
        return FALSE;
    }
    memcpy(chances, row->chances, self->guess.n_names * sizeof(double));
    return TRUE;
}
