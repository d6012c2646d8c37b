#include "learn/chf-belief-model.h"

#include "core/chf-error.h"
#include "core/chf-param-tables.h"
#include "learn/chf-corpus.h"
#include "learn/chf-cues.h"

#include <glib/gi18n.h>

#define MOST_WEIGHT 1000
#define MOST_REMEMBERED 5000
/* Beliefs are rounded, so that no library's last digit can move a price. */
#define BELIEF_PARTS 1e10

struct ChfBeliefModel {
    guint n_types, n_cues;
    GStrv cues;
    GHashTable *numbers; /* from a cue to 1 + its place */
    double *weights;     /* for each cue in turn */
};

static const char *text_in(JsonObject *object, const char *key) {
    return chf_json_as_string(json_object_get_member(object, key));
}

static double number_in(JsonObject *object, const char *key) {
    return chf_json_as_number(json_object_get_member(object, key));
}

void chf_belief_model_free(ChfBeliefModel *self) {
    g_strfreev(self->cues);
    g_hash_table_unref(self->numbers);
    g_free(self->weights);
    g_free(self);
}

static gboolean read_weights(ChfBeliefModel *self, guint type, const char *text) {
    for (gsize i = 0; text != NULL && i < self->n_cues; i++) {
        char *end = NULL;
        double weight = self->weights[i * self->n_types + type] = g_ascii_strtod(text, &end);
        text = end > text && fabs(weight) <= MOST_WEIGHT ? end : NULL;
    }
    return text != NULL && *text == '\0';
}

/* NULL if it is damaged. */
static ChfBeliefModel *read_model(JsonObject *json, const char *const *types) {
    const char *cues = text_in(json, "cues");
    g_autoptr(ChfBeliefModel) self = g_new0(ChfBeliefModel, 1);
    self->cues = g_strsplit(cues, "\n", CHF_MAX_CUES + 1);
    self->n_cues = g_strv_length(self->cues);
    self->n_types = g_strv_length((char **)types);
    self->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    self->weights = g_new0(double, (gsize)self->n_cues * self->n_types + 1);
    gboolean sound = self->n_cues <= CHF_MAX_CUES;
    for (guint i = 0; sound && i < self->n_cues; i++) {
        sound = g_hash_table_insert(self->numbers, self->cues[i], GUINT_TO_POINTER(i + 1));
    }
    JsonObject *own = json_object_get_object_member(json, "types");
    for (guint type = 0; sound && type < self->n_types; type++) {
        JsonObject *entry = json_node_get_object(chf_names_look_up(own, types[type]));
        sound = read_weights(self, type, text_in(entry, "weights"));
    }
    return sound ? g_steal_pointer(&self) : NULL;
}

ChfBeliefModel *chf_belief_model_load(JsonObject *json, const char *const *types,
                                      const double *prior, const char *path, GError **error) {
    if (number_in(json, "version") != CHF_CUES_VERSION) {
        chf_refuse_key(
            error, path,
            _("it was fitted by a version of Chaffer that reads words otherwise; fit it again"));
        return NULL;
    }
    JsonObject *own = json_object_get_object_member(json, "types");
    gboolean same = json_object_get_size(own) == g_strv_length((char **)types);
    for (guint type = 0; same && types[type] != NULL; type++) {
        same = chf_names_look_up(own, types[type]) != NULL;
    }
    if (!same) {
        g_auto(GStrv) names = chf_names_of(json_object_get_member(json, "types"));
        g_autofree char *fitted = g_strjoinv(", ", names);
        g_autofree char *wanted = g_strjoinv(", ", (char **)types);
        chf_refuse_key(error, path, _("it was fitted to the types %s, and these are %s"), fitted,
                       wanted);
        return NULL;
    }
    for (guint type = 0; types[type] != NULL; type++) {
        JsonObject *entry = json_node_get_object(chf_names_look_up(own, types[type]));
        if (prior[type] > 0 && number_in(entry, "games") == 0) {
            chf_refuse_key(error, path,
                           _("the prior allows for “%s”, but none of the games that it learned "
                             "from had that type"),
                           types[type]);
            return NULL;
        }
    }
    ChfBeliefModel *self = read_model(json, types);
    if (self == NULL) {
        chf_refuse_key(error, path, _("its cues or weights are damaged; fit it again"));
    }
    return self;
}

gboolean chf_belief_model_reads_claims(const ChfBeliefModel *self) {
    gboolean any = FALSE;
    for (guint i = 0; i < self->n_cues && !any; i++) {
        any = chf_cue_is_claim(self->cues[i]);
    }
    return any;
}

gboolean chf_belief_model_check_unseen(JsonObject *json, const ChfCondition *condition,
                                       GError **error) {
    return number_in(json, "seed") != number_in(condition->settings, "seed") ||
           chf_refuse_key(error, "seed",
                          _("the belief model learned from the scenarios of this seed, and would "
                            "seem better than it is; choose another"));
}

enum { OF_MESSAGE, OF_CLAIMS, N_READINGS };

struct ChfListener {
    const ChfBeliefModel *model;
    GHashTable *read[N_READINGS]; /* from a text to a GArray of the places of its cues */
    GArray *found;
    guint64 game, *heard_in; /* by cue, the last game that had it */
    guint any_turn;          /* 1 + that cue's place, or 0 */
    double scores[CHF_MAX_TYPES];
};

ChfListener *chf_listener_new(const ChfBeliefModel *model) {
    ChfListener *self = g_new0(ChfListener, 1);
    self->model = model;
    for (int i = 0; i < N_READINGS; i++) {
        self->read[i] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    }
    self->heard_in = g_new0(guint64, model->n_cues + 1);
    self->any_turn = GPOINTER_TO_UINT(g_hash_table_lookup(model->numbers, CHF_CUE_OF_ANY_TURN));
    chf_listener_start(self);
    return self;
}

void chf_listener_free(ChfListener *self) {
    for (int i = 0; i < N_READINGS; i++) {
        g_hash_table_unref(self->read[i]);
    }
    g_free(self->heard_in);
    g_free(self);
}

void chf_listener_start(ChfListener *self) {
    self->game++;
    memset(self->scores, 0, sizeof self->scores);
}

static void count_cue(ChfListener *self, gsize place) {
    const ChfBeliefModel *model = self->model;
    for (guint type = 0; self->heard_in[place] != self->game && type < model->n_types; type++) {
        self->scores[type] += model->weights[place * model->n_types + type];
    }
    self->heard_in[place] = self->game;
}

static void find_cue(const char *cue, gpointer data) {
    ChfListener *self = data;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->model->numbers, cue));
    if (number-- > 0) {
        g_array_append_val(self->found, number);
    }
}

static void hear_text(ChfListener *self, int reading, const char *text) {
    GHashTable *read = self->read[reading];
    if (text == NULL) {
        return;
    }
    self->found = g_hash_table_lookup(read, text);
    if (self->found == NULL) {
        if (g_hash_table_size(read) >= MOST_REMEMBERED) {
            g_hash_table_remove_all(read);
        }
        self->found = g_array_new(FALSE, FALSE, sizeof(guint));
        g_hash_table_insert(read, g_strdup(text), self->found);
        (reading == OF_MESSAGE ? chf_cues_of_message : chf_cues_of_claims)(text, find_cue, self);
    }
    for (guint i = 0; i < self->found->len; i++) {
        count_cue(self, g_array_index(self->found, guint, i));
    }
}

void chf_listener_hear(ChfListener *self, const char *message, const char *claims) {
    if (self->any_turn > 0) {
        count_cue(self, self->any_turn - 1);
    }
    hear_text(self, OF_MESSAGE, message);
    hear_text(self, OF_CLAIMS, claims);
}

void chf_listener_believe(const ChfListener *self, const double *prior, double *belief) {
    guint n_types = self->model->n_types;
    gboolean is_moved = FALSE;
    chf_regression_chances(prior, self->scores, n_types, belief);
    for (guint type = 0; type < n_types; type++) {
        is_moved |= self->scores[type] != 0;
    }
    for (guint type = 0; type < n_types; type++) {
        belief[type] = is_moved ? round(belief[type] * BELIEF_PARTS) / BELIEF_PARTS : prior[type];
    }
}
