/* Runs from a file that has a row for each meeting. */
#include "games/conventions/chf-conventions-import.h"

#include "core/chf-delimited-numbers.h"
#include "core/chf-error.h"
#include "core/chf-labels.h"
#include "core/chf-name.h"
#include "core/chf-settings.h"
#include "games/conventions/chf-conventions-private.h"
#include "games/conventions/chf-conventions-recording.h"

#include <glib/gi18n.h>

/* Each run sets every agent up, however few of them it shows. */
#define MOST_AGENTS_TIMES_RUNS 1e9
/* How unlikely it must be that chance kept an agent out of a run. */
#define NEGLIGIBLE 1e-6

enum { RUN, STEP, AGENT_A, AGENT_B, NAME_A, NAME_B };

static const ChfColumn columns[] = {
    [RUN] = {"run", N_("Run"), CHF_COLUMN_TEXT},
    [STEP] = {"step", N_("Step"), CHF_COLUMN_INTEGER},
    [AGENT_A] = {"agent_a", N_("First agent"), CHF_COLUMN_TEXT},
    [AGENT_B] = {"agent_b", N_("Second agent"), CHF_COLUMN_TEXT},
    [NAME_A] = {"name_a", N_("First agent’s pick"), CHF_COLUMN_TEXT},
    [NAME_B] = {"name_b", N_("Second agent’s pick"), CHF_COLUMN_TEXT},
    {NULL},
};

static const char *const other_headings[] = {
    [RUN] = "run_id replication simulation session session_code trial game",
    [STEP] = "meeting interaction round round_number period time t",
    [AGENT_A] = "agent_1 player_a player_1 agent_i first_agent p1",
    [AGENT_B] = "agent_2 player_b player_2 agent_j second_agent p2",
    [NAME_A] = "name_1 choice_a choice_1 word_a word_1 pick_a pick_1 action_a action_1",
    [NAME_B] = "name_2 choice_b choice_2 word_b word_2 pick_b pick_2 action_b action_2",
};

typedef struct {
    double step;
    guint row;
    guint32 run; /* a place among the run labels */
    ChfRecordedMeeting picks;
} Meeting;

typedef struct {
    guint first, length; /* its meetings */
    guint n_agents;
} Run;

typedef struct {
    GArray *meetings; /* by run and step */
    GArray *runs;
    GPtrArray *pool;      /* the names, by their number in `meetings` */
    GHashTable *numbers;  /* from a name's folded form to that number, plus 1 */
    gboolean pool_is_set; /* by the user */
} Runs;

static void free_runs(gpointer data) {
    Runs *self = data;
    g_array_unref(self->meetings);
    g_array_unref(self->runs);
    g_ptr_array_unref(self->pool);
    g_hash_table_unref(self->numbers);
    g_free(self);
}

static Meeting *meeting_at(const Runs *self, guint place) {
    return &g_array_index(self->meetings, Meeting, place);
}

static gboolean refuse_missing(const ChfImportRows *rows, guint row, int column, GError **error) {
    return chf_delimited_refuse(rows->table, row, error, _("the column “%s” has no value"),
                                chf_delimited_heading(rows->table, (guint)rows->columns[column]));
}

static gboolean read_labels(Runs *self, const ChfImportRows *rows, GError **error) {
    g_autoptr(ChfLabels) labels = chf_labels_new();
    for (guint i = 0; i < rows->n_rows; i++) {
        guint row = rows->rows[i];
        for (int column = RUN; column <= AGENT_B; column++) {
            if (chf_delimited_is_missing(chf_import_rows_text(rows, row, column))) {
                return refuse_missing(rows, row, column, error);
            }
        }
        Meeting meeting = {rows->numbers[STEP][row], row,
                           chf_labels_add(labels, chf_import_rows_text(rows, row, RUN))};
        g_array_append_val(self->meetings, meeting);
    }
    g_autofree guint32 *ranks = chf_labels_rank(labels);
    for (guint i = 0; i < rows->n_rows; i++) {
        meeting_at(self, i)->run = ranks[meeting_at(self, i)->run];
    }
    return TRUE;
}

static int compare_meetings(gconstpointer one, gconstpointer other) {
    const Meeting *a = one;
    const Meeting *b = other;
    if (a->run != b->run) {
        return a->run < b->run ? -1 : 1;
    }
    return (a->step > b->step) - (a->step < b->step);
}

/* Steps count from 1, or, if the first run's do, from 0. */
static gboolean find_runs(Runs *self, const ChfImportRows *rows, GError **error) {
    g_array_sort(self->meetings, compare_meetings);
    double first_step = meeting_at(self, 0)->step == 0 ? 0 : 1;
    for (guint i = 0; i < self->meetings->len; i++) {
        const Meeting *meeting = meeting_at(self, i);
        if (meeting->run == self->runs->len) {
            g_array_append_vals(self->runs, &(Run){i}, 1);
        }
        Run *run = &g_array_index(self->runs, Run, meeting->run);
        const char *label = chf_import_rows_text(rows, meeting->row, RUN);
        double expected = first_step + run->length++;
        if (run->length > 1 && meeting->step < expected) {
            return chf_delimited_refuse(
                rows->table, meeting->row, error,
                _("step %.0f of run “%s” is on line %u too. If they are of different conditions, "
                  "make the column that tells them apart a factor"),
                meeting->step, label, chf_delimited_line(rows->table, meeting[-1].row));
        }
        if (meeting->step != expected) {
            return chf_delimited_refuse(rows->table, meeting->row, error,
                                        _("run “%s” has step %s where step %.0f should come"),
                                        label, chf_import_rows_text(rows, meeting->row, STEP),
                                        expected);
        }
    }
    return TRUE;
}

/* Each run has agents of its own, whether or not their labels are those of another's. */
static gboolean number_agents(Runs *self, Run *run, const ChfImportRows *rows, GError **error) {
    g_autoptr(ChfLabels) labels = chf_labels_new();
    Meeting *meetings = meeting_at(self, run->first);
    for (Meeting *meeting = meetings; meeting < meetings + run->length; meeting++) {
        const char *first = chf_import_rows_text(rows, meeting->row, AGENT_A);
        guint32 *agents = meeting->picks.agents;
        agents[0] = chf_labels_add(labels, first);
        agents[1] = chf_labels_add(labels, chf_import_rows_text(rows, meeting->row, AGENT_B));
        if (agents[0] == agents[1]) {
            return chf_delimited_refuse(rows->table, meeting->row, error,
                                        _("agent “%s” meets itself"), first);
        }
        if (chf_labels_count(labels) > CHF_MAX_AGENTS) {
            return chf_delimited_refuse(rows->table, meeting->row, error,
                                        _("a run can have at most 200,000 agents"));
        }
    }
    g_autofree guint32 *ranks = chf_labels_rank(labels);
    for (Meeting *meeting = meetings; meeting < meetings + run->length; meeting++) {
        meeting->picks.agents[0] = ranks[meeting->picks.agents[0]];
        meeting->picks.agents[1] = ranks[meeting->picks.agents[1]];
    }
    run->n_agents = chf_labels_count(labels);
    return TRUE;
}

/* Consensus is measured in multiples of the population, so a condition can have only one. Returns
 * it, or 0. A short run may not show every agent. */
static guint find_population(Runs *self, const ChfImportRows *rows, GError **error) {
    Run *runs = &g_array_index(self->runs, Run, 0);
    const Run *largest = runs;
    for (Run *run = runs; run < runs + self->runs->len; run++) {
        if (!number_agents(self, run, rows, error)) {
            return 0;
        }
        largest = run->n_agents > largest->n_agents ? run : largest;
    }
    double n = largest->n_agents;
    if (n * self->runs->len > MOST_AGENTS_TIMES_RUNS) {
        return chf_refuse(error,
                          _("a condition’s runs times its agents can be at most 1,000,000,000"));
    }
    for (const Run *run = runs; run < runs + self->runs->len; run++) {
        guint row = meeting_at(self, run->first)->row;
        if (run->n_agents < n && self->runs->len * n * pow(1 - 2 / n, run->length) < NEGLIGIBLE) {
            return chf_delimited_refuse(
                rows->table, row, error,
                _("run “%s” has %u agents, but run “%s” has %u. Look for a mistyped agent, or "
                  "make a column that tells the populations apart a factor"),
                chf_import_rows_text(rows, row, RUN), run->n_agents,
                chf_import_rows_text(rows, meeting_at(self, largest->first)->row, RUN),
                largest->n_agents);
        }
    }
    return largest->n_agents;
}

/* Takes `name`, which is tidy. */
static guint add_to_pool(Runs *self, char *name) {
    g_ptr_array_add(self->pool, name);
    g_hash_table_insert(self->numbers, chf_name_fold(name), GUINT_TO_POINTER(self->pool->len));
    return self->pool->len;
}

/* The name's number plus 1, or 0. */
static guint meet_name(Runs *self, const ChfImportRows *rows, guint row, int column,
                       GError **error) {
    const char *text = chf_import_rows_text(rows, row, column);
    g_autofree char *name = chf_name_tidy(text);
    g_autofree char *folded = chf_name_fold(name != NULL ? name : "");
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, folded));
    if (number > 0) {
        return number;
    }
    if (chf_delimited_is_missing(text)) {
        return refuse_missing(rows, row, column, error);
    }
    if (name == NULL) {
        return chf_delimited_refuse(rows->table, row, error,
                                    _("a name is 1 to 60 characters on one line"));
    }
    if (self->pool_is_set || self->pool->len == CHF_POOL_MAX) {
        return chf_delimited_refuse(rows->table, row, error,
                                    self->pool_is_set
                                        ? _("“%s” is not one of the names to pick from")
                                        : _("with “%s” there are more than 30 names"),
                                    name);
    }
    return add_to_pool(self, g_steal_pointer(&name));
}

static gboolean number_names(Runs *self, const ChfImportRows *rows, GError **error) {
    g_autoptr(GHashTable) by_cell = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < 2 * self->meetings->len; i++) {
        Meeting *meeting = meeting_at(self, i / 2);
        int column = NAME_A + (int)(i % 2);
        const char *text = chf_import_rows_text(rows, meeting->row, column);
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(by_cell, text));
        if (number == 0) {
            number = meet_name(self, rows, meeting->row, column, error);
            g_hash_table_insert(by_cell, (gpointer)text, GUINT_TO_POINTER(number));
        }
        if (number == 0) {
            return FALSE;
        }
        meeting->picks.names[i % 2] = number - 1;
    }
    return TRUE;
}

static int compare_names(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static gboolean find_pool(Runs *self, const ChfImportRows *rows, JsonObject *settings,
                          GError **error) {
    JsonArray *given = chf_json_as_array(chf_json_at(settings, "rules.names"));
    self->pool_is_set = given != NULL;
    for (guint i = 0; given != NULL && i < json_array_get_length(given); i++) {
        char *name = chf_name_tidy(json_array_get_string_element(given, i));
        if (name != NULL) {
            add_to_pool(self, name);
        }
    }
    gboolean numbered = number_names(self, rows, error);
    if (!numbered || self->pool_is_set) {
        return numbered;
    }
    if (self->pool->len == 1) {
        return chf_delimited_refuse(rows->table, rows->rows[0], error,
                                    _("“%s” is the only name that is picked in this condition, so "
                                      "set the rule “names” to all that could be"),
                                    (const char *)self->pool->pdata[0]);
    }
    g_autofree char **sorted = g_memdup2(self->pool->pdata, self->pool->len * sizeof(char *));
    qsort(sorted, self->pool->len, sizeof *sorted, compare_names);
    JsonArray *names = json_array_new();
    for (guint i = 0; i < self->pool->len; i++) {
        json_array_add_string_element(names, sorted[i]);
    }
    chf_json_put(settings, "rules.names", chf_json_take_array(names));
    return TRUE;
}

static gpointer read_rows(const ChfImportRows *rows, JsonObject *settings, GError **error) {
    Runs *self = g_new0(Runs, 1);
    self->meetings = g_array_sized_new(FALSE, FALSE, sizeof(Meeting), rows->n_rows);
    self->runs = g_array_new(FALSE, FALSE, sizeof(Run));
    self->pool = g_ptr_array_new_with_free_func(g_free);
    self->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint n_agents = read_labels(self, rows, error) && find_runs(self, rows, error)
                         ? find_population(self, rows, error)
                         : 0;
    if (n_agents == 0 || !find_pool(self, rows, settings, error)) {
        free_runs(self);
        return NULL;
    }
    chf_json_put(settings, "agents.agent.count", chf_json_new_number(n_agents));
    return self;
}

static guint play(gconstpointer runs, const ChfCondition *condition, const ChfOutcomeSink *sink) {
    const Runs *self = runs;
    guint32 places[CHF_POOL_MAX];
    for (guint i = 0; i < self->pool->len; i++) {
        places[i] = chf_conventions_find_name(condition->prepared, self->pool->pdata[i]);
    }
    gpointer state = chf_conventions_state_new(condition);
    g_autoptr(GByteArray) recording = g_byte_array_new();
    guint left_out = 0;
    for (guint number = 0; number < self->runs->len; number++) {
        const Run *run = &g_array_index(self->runs, Run, number);
        g_byte_array_set_size(recording, 0);
        for (guint i = run->first; i < run->first + run->length; i++) {
            ChfRecordedMeeting picks = meeting_at(self, i)->picks;
            picks.names[0] = places[picks.names[0]];
            picks.names[1] = places[picks.names[1]];
            chf_conventions_record(recording, &picks);
        }
        ChfOutcome outcome = {.replication = number + 1};
        if (!chf_conventions_play_recording(state, (ChfBlob){recording->data, recording->len}, NULL,
                                            &outcome)) {
            g_assert_not_reached();
        }
        left_out += run->length - (guint)outcome.values[COLUMN_STEPS].number;
        sink->func(&outcome, sink->data);
    }
    chf_conventions_state_free(state);
    return left_out;
}

static gboolean replay(gpointer state, const ChfOutcome *stored, const ChfMoveSink *sink,
                       ChfOutcome *outcome) {
    return chf_conventions_play_recording(state, stored->moves, sink, outcome);
}

static char *describe(const ChfCondition *condition) {
    g_autofree char *names = g_strjoinv(", ", ((Setup *)condition->prepared)->names);
    return g_strdup_printf(_("%'u agents pick from %s."), condition->n_agents, names);
}

const ChfImporter chf_conventions_importer = {
    .layout = N_("A row for each meeting: who met, and the name that each of them picked"),
    .columns = columns,
    .other_headings = other_headings,
    .rules = (const char *const[]){"memory_size", "consensus_window", "consensus", "match_payoff",
                                   "mismatch_payoff", "names", NULL},
    .found_rule = "names",
    .read = read_rows,
    .free = free_runs,
    .play = play,
    .replay = replay,
    .describe = describe,
};
