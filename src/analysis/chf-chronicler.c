/* Which names mattered is known only at the end, so each census is kept until then, as what has
 * changed since the one before. */
#include "analysis/chf-chronicle.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>

typedef struct {
    guint32 peak;
    guint8 camp;
    char text[];
} Name;

typedef struct {
    gint64 step;
    guint8 *changed; /* a bit for each agent */
    guint32 *ids;    /* what those now prefer */
} Change;

struct ChfChronicler {
    guint object, n_agents;
    GPtrArray *topics;
    ChfNetwork *network;
    JsonObject *network_setting;
    GPtrArray *names; /* those that anyone has preferred, in order of their coming */
    GHashTable *by_id;
    GArray *changes;

    /* At the last census. */
    guint32 *preferred;
    Name *leader;
};

static void clear_change(gpointer data) {
    Change *change = data;
    g_free(change->changed);
    g_free(change->ids);
}

ChfChronicler *chf_chronicler_new(guint object) {
    ChfChronicler self = {
        .object = object,
        .topics = g_ptr_array_new_with_free_func(g_free),
        .names = g_ptr_array_new_with_free_func(g_free),
        .by_id = g_hash_table_new(NULL, NULL),
        .changes = g_array_new(FALSE, FALSE, sizeof(Change)),
    };
    g_array_set_clear_func(self.changes, clear_change);
    return g_memdup2(&self, sizeof self);
}

void chf_chronicler_free(ChfChronicler *self) {
    g_clear_pointer(&self->network, chf_network_free);
    g_ptr_array_unref(self->topics);
    g_ptr_array_unref(self->names);
    g_hash_table_unref(self->by_id);
    g_array_unref(self->changes);
    g_free(self->preferred);
    g_free(self);
}

static Name *find_name(const ChfChronicler *self, guint32 id) {
    return g_hash_table_lookup(self->by_id, GUINT_TO_POINTER(id));
}

static Name *add_name(ChfChronicler *self, const ChfNameCount *count) {
    gsize size = strlen(count->text) + 1;
    Name *name = g_malloc0(sizeof(Name) + size);
    name->camp = CHF_CAMP_OTHER;
    memcpy(name->text, count->text, size);
    g_ptr_array_add(self->names, name);
    g_hash_table_insert(self->by_id, GUINT_TO_POINTER(count->id), name);
    return name;
}

static void note_peaks(ChfChronicler *self, const ChfCensus *census) {
    guint32 most = 0;
    for (const ChfNameCount *count = census->names; count < census->names + census->n_names;
         count++) {
        if (count->preferrers == 0) {
            continue;
        }
        Name *name = find_name(self, count->id);
        name = name != NULL ? name : add_name(self, count);
        name->peak = MAX(name->peak, count->preferrers);
        self->leader = count->preferrers > most ? name : self->leader;
        most = MAX(most, count->preferrers);
    }
}

static void note_changes(ChfChronicler *self, const ChfCensus *census) {
    Change change = {census->step, g_new0(guint8, self->n_agents / 8 + 1),
                     g_new(guint32, self->n_agents)};
    guint n_changed = 0;
    for (guint agent = 0; agent < self->n_agents; agent++) {
        if (census->preferred[agent] != self->preferred[agent]) {
            change.changed[agent / 8] |= (guint8)(1U << agent % 8);
            change.ids[n_changed++] = self->preferred[agent] = census->preferred[agent];
        }
    }
    change.ids = g_renew(guint32, change.ids, n_changed);
    g_array_append_val(self->changes, change);
}

void chf_chronicler_add(ChfChronicler *self, const ChfCensus *census) {
    if (census->object == self->topics->len) {
        g_ptr_array_add(self->topics, g_strdup(census->topic));
    }
    if (census->object != self->object) {
        return;
    }
    if (self->preferred == NULL) {
        self->n_agents = census->n_agents;
        self->network = census->network != NULL ? chf_network_copy(census->network) : NULL;
        self->network_setting = census->network_setting;
        self->preferred = g_new(guint32, census->n_agents);
        memset(self->preferred, 0xff, census->n_agents * sizeof(guint32));
    }
    note_peaks(self, census);
    note_changes(self, census);
}

static Name *find_greatest_other(const ChfChronicler *self) {
    Name *best = NULL;
    for (guint i = 0; i < self->names->len; i++) {
        Name *name = self->names->pdata[i];
        if (name->camp == CHF_CAMP_OTHER && (best == NULL || name->peak > best->peak)) {
            best = name;
        }
    }
    return best;
}

static GPtrArray *choose_names(ChfChronicler *self) {
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (Name *name = self->leader; name != NULL && texts->len < CHF_MOST_NAMED_CAMPS;
         name = find_greatest_other(self)) {
        name->camp = (guint8)texts->len;
        g_ptr_array_add(texts, g_strdup(name->text));
    }
    return texts;
}

/* Brings `camps` up to date. */
static ChfMoment apply_change(const ChfChronicler *self, const Change *change, guint8 *camps) {
    ChfMoment moment = {change->step};
    for (guint agent = 0, i = 0; agent < self->n_agents; agent++) {
        if (change->changed[agent / 8] >> agent % 8 & 1) {
            const Name *name = find_name(self, change->ids[i++]);
            camps[agent] = name != NULL ? name->camp : CHF_CAMP_NONE;
        }
        moment.sizes[camps[agent]]++;
    }
    moment.camps = g_memdup2(camps, self->n_agents);
    return moment;
}

static GArray *list_moments(const ChfChronicler *self) {
    GArray *moments = g_array_new(FALSE, FALSE, sizeof(ChfMoment));
    g_autofree guint8 *camps = g_new(guint8, self->n_agents);
    memset(camps, CHF_CAMP_NONE, self->n_agents);
    for (guint i = 0; i < self->changes->len; i++) {
        ChfMoment moment = apply_change(self, &g_array_index(self->changes, Change, i), camps);
        /* A run's last step may be told twice. */
        if (moments->len > 0 &&
            g_array_index(moments, ChfMoment, moments->len - 1).step == moment.step) {
            g_free(g_array_index(moments, ChfMoment, moments->len - 1).camps);
            g_array_set_size(moments, moments->len - 1);
        }
        g_array_append_val(moments, moment);
    }
    return moments;
}

ChfChronicle *chf_chronicler_finish(ChfChronicler *self, GError **error) {
    if (self->changes->len == 0) {
        chf_refuse(error,
                   ngettext("there is no object %u; this run has %u object",
                            "there is no object %u; this run has %u objects", self->topics->len),
                   self->object + 1, self->topics->len);
        return NULL;
    }
    ChfChronicle *chronicle = g_atomic_rc_box_new0(ChfChronicle);
    chronicle->object = self->object;
    chronicle->topics = g_ptr_array_ref(self->topics);
    chronicle->n_agents = self->n_agents;
    chronicle->names = choose_names(self);
    chronicle->n_other_names = self->names->len - chronicle->names->len;
    chronicle->moments = list_moments(self);
    chronicle->network = g_steal_pointer(&self->network);
    chronicle->network_setting = self->network_setting;
    return chronicle;
}
