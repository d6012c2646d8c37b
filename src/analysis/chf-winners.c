#include "analysis/chf-winners.h"

#include "core/chf-name.h"

typedef struct {
    char *folded, *spelling;
    gint64 wins;
    double chosen; /* the sum of its shares */
    guint32 first_win;
} Name;

typedef struct {
    const Name *name;
    double share;
    guint32 replication;
} Choice;

struct ChfWinners {
    GHashTable *names; /* Name, by its folded form */
    Name nobody;
    GArray *choices; /* Choice; a run's lie together */
    gint64 contests, lone_runs;
};

static void name_free(gpointer data) {
    Name *name = data;
    g_free(name->folded);
    g_free(name->spelling);
    g_free(name);
}

ChfWinners *chf_winners_new(void) {
    ChfWinners *self = g_new0(ChfWinners, 1);
    self->names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, name_free);
    self->choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    return self;
}

void chf_winners_free(ChfWinners *self) {
    g_hash_table_unref(self->names);
    g_array_unref(self->choices);
    g_free(self);
}

static Name *intern(GHashTable *names, const char *spelling) {
    g_autofree char *folded = chf_name_fold(spelling);
    Name *name = g_hash_table_lookup(names, folded);
    if (name == NULL) {
        name = g_new(Name, 1);
        *name = (Name){g_steal_pointer(&folded), g_strdup(spelling)};
        g_hash_table_insert(names, name->folded, name);
    }
    return name;
}

void chf_winners_add_win(ChfWinners *self, gint64 replication, const char *name) {
    Name *winner = name != NULL ? intern(self->names, name) : &self->nobody;
    if (winner->wins++ == 0) {
        winner->first_win = (guint32)replication;
    }
    self->contests++;
}

void chf_winners_add_choices(ChfWinners *self, gint64 replication, const char *choices) {
    g_autoptr(JsonObject) shares =
        choices != NULL ? chf_json_parse_object(choices, -1, NULL) : NULL;
    if (shares == NULL) {
        return;
    }
    guint before = self->choices->len;
    CHF_JSON_FOREACH(shares, spelling, node) {
        double share = chf_json_as_number(node);
        if (share >= 0 && share <= 1) {
            Name *name = intern(self->names, spelling);
            name->chosen += share;
            g_array_append_vals(self->choices, &(Choice){name, share, (guint32)replication}, 1);
        }
    }
    self->lone_runs += self->choices->len > before;
}

typedef struct {
    const Name *first;
    double total;
} Standing;

static int compare_standings(gconstpointer a, gconstpointer b) {
    const Standing *one = a;
    const Standing *other = b;
    return one->total != other->total ? (one->total < other->total) - (one->total > other->total)
                                      : strcmp(one->first->folded, other->first->folded);
}

static void add_standings(GHashTable *standings, const ChfWinners *self) {
    GHashTableIter names;
    const Name *name = NULL;
    g_hash_table_iter_init(&names, self->names);
    while (g_hash_table_iter_next(&names, NULL, (gpointer *)&name)) {
        Standing *standing = g_hash_table_lookup(standings, name->folded);
        if (standing == NULL) {
            standing = g_memdup2(&(Standing){name}, sizeof(Standing));
            g_hash_table_insert(standings, name->folded, standing);
        }
        standing->total += (double)name->wins / (double)MAX(self->contests, 1) +
                           name->chosen / (double)MAX(self->lone_runs, 1);
    }
}

GPtrArray *chf_winners_rank(const ChfWinners *const *conditions, guint n_conditions) {
    g_autoptr(GHashTable) standings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < n_conditions; i++) {
        if (conditions[i] != NULL) {
            add_standings(standings, conditions[i]);
        }
    }
    g_autoptr(GList) order = g_list_sort(g_hash_table_get_values(standings), compare_standings);
    GPtrArray *names = g_ptr_array_new();
    for (const GList *link = order; link != NULL; link = link->next) {
        g_ptr_array_add(names, ((const Standing *)link->data)->first->spelling);
    }
    return names;
}

/* A Name for each of `spellings`, or NULL where this condition never saw it. */
static GPtrArray *look_up(const ChfWinners *self, const GPtrArray *spellings) {
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < spellings->len; i++) {
        g_autofree char *folded = chf_name_fold(spellings->pdata[i]);
        g_ptr_array_add(names, g_hash_table_lookup(self->names, folded));
    }
    return names;
}

static guint place_among(GPtrArray *listed, const Name *name) {
    guint place = 0;
    return g_ptr_array_find(listed, name, &place) ? place : listed->len;
}

static GArray *new_readings(const GPtrArray *names) {
    return g_array_set_size(g_array_new(FALSE, TRUE, sizeof(ChfReading)), names->len + 2);
}

static void offer_example(ChfReading *reading, guint32 replication) {
    if (replication > 0 && (reading->example == 0 || replication < reading->example)) {
        reading->example = replication;
    }
}

GArray *chf_winners_read_wins(const ChfWinners *self, const GPtrArray *names) {
    g_autoptr(GPtrArray) listed = look_up(self, names);
    g_autoptr(GList) all =
        g_list_prepend(g_hash_table_get_values(self->names), (gpointer)&self->nobody);
    GArray *readings = new_readings(names);
    g_autofree gint64 *wins = g_new0(gint64, readings->len);
    for (const GList *link = all; link != NULL; link = link->next) {
        const Name *name = link->data;
        guint place = name == &self->nobody ? names->len + 1 : place_among(listed, name);
        wins[place] += name->wins;
        offer_example(&g_array_index(readings, ChfReading, place), name->first_win);
    }
    for (guint i = 0; i < readings->len; i++) {
        g_array_index(readings, ChfReading, i).estimate =
            chf_estimate_proportion(wins[i], self->contests);
    }
    return readings;
}

/* A run need not list its rarest names, so "other" is whatever the listed ones leave. */
static void add_run_shares(ChfMoments *moments, double *shares, guint n_listed) {
    double rest = 1;
    for (guint i = 0; i < n_listed; i++) {
        chf_moments_add(&moments[i], shares[i], 0);
        rest -= shares[i];
        shares[i] = 0;
    }
    chf_moments_add(&moments[n_listed], rest > CHF_NEGLIGIBLE ? rest : 0, 0);
}

GArray *chf_winners_read_choices(const ChfWinners *self, const GPtrArray *names) {
    g_autoptr(GPtrArray) listed = look_up(self, names);
    GArray *readings = new_readings(names);
    g_autofree ChfMoments *moments = g_new0(ChfMoments, readings->len);
    g_autofree double *shares = g_new0(double, readings->len);
    for (guint i = 0; i < self->choices->len; i++) {
        const Choice *choice = &g_array_index(self->choices, Choice, i);
        guint place = place_among(listed, choice->name);
        shares[place] += choice->share;
        offer_example(&g_array_index(readings, ChfReading, place), choice->replication);
        if (i + 1 == self->choices->len || choice[1].replication != choice->replication) {
            add_run_shares(moments, shares, names->len);
        }
    }
    for (guint i = 0; i < readings->len; i++) {
        g_array_index(readings, ChfReading, i).estimate =
            chf_estimate_within(chf_estimate_mean(&moments[i]), 0, 1);
    }
    return readings;
}
