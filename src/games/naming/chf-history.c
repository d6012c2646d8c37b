#include "games/naming/chf-history.h"

#include "core/chf-vector.h"

static Recollection *at(const GArray *self, guint place) {
    return &g_array_index(self, Recollection, place);
}

static void clear_recollection(gpointer data) {
    g_clear_pointer(&((Recollection *)data)->vector, g_array_unref);
}

GArray *chf_history_new(void) {
    GArray *self = g_array_new(FALSE, FALSE, sizeof(Recollection));
    g_array_set_clear_func(self, clear_recollection);
    return self;
}

static guint first_alike(const GArray *self, const Recollection *one) {
    guint place = 0;
    while (place < self->len &&
           !(at(self, place)->object == one->object && at(self, place)->name == one->name &&
             at(self, place)->spoke == one->spoke && at(self, place)->success == one->success)) {
        place++;
    }
    return place;
}

void chf_history_add(GArray *self, const Rules *rules, const Exchange *exchange, gboolean spoke) {
    Recollection new = {exchange->object, exchange->name, spoke, exchange->accepted};
    guint alike = first_alike(self, &new);
    if (alike < self->len && at(self, alike)->vector != NULL) {
        new.vector = g_array_ref(at(self, alike)->vector);
    }
    g_array_append_val(self, new);
    if (self->len > (rules->history == HISTORY_LAST ? rules->history_size : CHF_HISTORY_SEARCHED)) {
        g_array_remove_index(self, 0);
    }
}

gboolean chf_history_needs_search(const GArray *self, const Rules *rules) {
    return self->len > rules->history_size;
}

gboolean chf_history_lacks_vector(const GArray *self, guint place) {
    return at(self, place)->vector == NULL && first_alike(self, at(self, place)) == place;
}

void chf_history_set_vector(GArray *self, guint place, GArray *vector) {
    for (guint i = place; i < self->len; i++) {
        if (first_alike(self, at(self, i)) == place) {
            at(self, i)->vector = g_array_ref(vector);
        }
    }
    g_array_unref(vector);
}

GPtrArray *chf_history_choose(const GArray *self, const Rules *rules, const GArray *query) {
    double similarity[CHF_HISTORY_SEARCHED] = {0};
    for (guint i = 0; chf_history_needs_search(self, rules) && i < self->len; i++) {
        const GArray *vector = at(self, i)->vector;
        similarity[i] =
            vector != NULL && query != NULL ? chf_vector_similarity(vector, query) : NAN;
        if (isnan(similarity[i])) {
            return NULL;
        }
    }
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < self->len; i++) {
        gint64 better = 0; /* of two that are as similar, the later is */
        for (guint j = 0; j < self->len; j++) {
            better += similarity[j] > similarity[i] || (similarity[j] == similarity[i] && j > i);
        }
        if (better < rules->history_size) {
            g_ptr_array_add(chosen, at(self, i));
        }
    }
    return chosen;
}
