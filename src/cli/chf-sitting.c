#include "cli/chf-sitting.h"

#include "analysis/chf-plan.h"
#include "cli/chf-terminal-seat.h"
#include "core/chf-error.h"
#include "core/chf-person.h"
#include "llm/chf-keys.h"
#include "llm/chf-origin.h"
#include "run/chf-runner.h"
#include "store/chf-journal.h"
#include "store/chf-tally.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define MAX_JOBS 1024
#define POLL_MICROSECONDS 100000
#define SEAT_POLL_MICROSECONDS 10000

static volatile sig_atomic_t interrupted;

static void on_interrupt(int number) {
    interrupted = 1;
}

static void pause_on_signals(void) {
    /* Reset once used, so that a second Ctrl+C ends the program at once. */
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

ChfSitting chf_sitting_make(void) {
    return (ChfSitting){(int)g_get_num_processors(),
                        .variables = g_hash_table_new(g_str_hash, g_str_equal)};
}

void chf_sitting_clear(ChfSitting *self) {
    g_hash_table_unref(self->variables);
    g_strfreev(self->key_options);
}

gboolean chf_jobs_check(int jobs, GError **error) {
    return (jobs >= 1 && jobs <= MAX_JOBS) ||
           chf_refuse(error, _("--jobs must be from 1 to %d"), MAX_JOBS);
}

gboolean chf_sitting_begin(ChfSitting *self, GError **error) {
    if (!chf_jobs_check(self->jobs, error)) {
        return FALSE;
    }
    pause_on_signals();
    return chf_key_env_read(self->key_options, self->variables, error);
}

GOptionEntry chf_jobs_option(int *jobs) {
    return (GOptionEntry){
        "jobs", 'j', 0, G_OPTION_ARG_INT, jobs, N_("Threads to play on (default: one per core)"),
        "N"};
}

GOptionEntry chf_new_model_option(gboolean *accept) {
    return (GOptionEntry){
        "accept-new-model", 0,      0,
        G_OPTION_ARG_NONE,  accept, N_("Go on though a server now names another model")};
}

static void add_training(GString *text, const ChfDesign *design, const ChfTally *total) {
    ChfPlan plan = chf_plan_count_trainings(design);
    if (plan.trainings > 0) {
        g_string_append_printf(
            text,
            ngettext("; %'ld of %'ld training", "; %'ld of %'ld trainings", (gulong)plan.trainings),
            (long)total->trained, (long)plan.trainings);
    }
    if (total->trained < plan.trainings) {
        g_string_append_printf(
            text, _(" (%.0f%% trained)"),
            floor(100 * (double)total->trained_work / (double)plan.training_work));
    }
}

static void print_progress(ChfProject *project, const ChfExperiment *experiment, gboolean last) {
    const ChfDesign *design = experiment->design;
    g_autofree ChfTally *tallies = chf_tallies_read(project, experiment, NULL);
    if (tallies != NULL) {
        const ChfTally *total = &tallies[design->conditions->len];
        g_autofree char *runs = chf_tally_describe(total, chf_experiment_count_runs(experiment));
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text,
                        experiment->subject != NULL           ? _("%s, scoring: %s")
                        : experiment->owner != experiment->id ? _("%s, pilot: %s")
                                                              : _("%s: %s"),
                        design->name, runs);
        if (experiment->shard.count > 0) {
            g_string_append_printf(text, _("; shard %ld/%ld"), (long)experiment->shard.number,
                                   (long)experiment->shard.count);
        } else {
            add_training(text, design, total);
        }
        g_autoptr(GPtrArray) models = chf_design_models(design);
        if (models->len > 0) {
            g_autofree char *spend = chf_spend_describe(&total->spend, design);
            g_autofree char *details = chf_spend_describe_details(&total->spend, design);
            g_string_append_printf(text, _("; spent: %s"), spend);
            if (last && *details != '\0') {
                g_string_append_printf(text, " (%s)", details);
            }
            if (last && experiment->shard.count > 1 && !isnan(design->budget_usd)) {
                g_autofree char *share =
                    chf_usd_text(chf_shard_budget_usd(experiment->shard, design));
                g_string_append_printf(text, _("; this shard may spend %s"), share);
            }
        }
        gboolean in_place = isatty(STDERR_FILENO);
        fprintf(stderr, "%s%s%s", in_place ? "\r\033[K" : "", text->str,
                last || !in_place ? "\n" : "");
    }
}

/* What turned out to be behind an address, and what that leaves to the user. */
static void print_providers(ChfProject *project, const ChfExperiment *experiment) {
    g_autoptr(GPtrArray) answers = chf_journal_last_answers(project, experiment, NULL);
    g_autoptr(GPtrArray) models = chf_design_models(experiment->design);
    for (guint i = 0; answers != NULL && i < models->len; i++) {
        const ChfModel *model = models->pdata[i];
        int api = model->api;
        for (guint j = 0; j < answers->len; j++) {
            const ChfCall *answer = answers->pdata[j];
            api = g_str_equal(answer->model, model->key) ? answer->api : api;
        }
        if (api != model->api) {
            fprintf(stderr, _("“%s” is served by %s, so its requests were written for that.\n"),
                    model->key, _(chf_apis[api].label));
        }
        if (chf_providers[api].caveat != NULL && (api != model->api || chf_providers[api].local)) {
            fprintf(stderr, _("“%s”: %s.\n"), model->key, _(chf_providers[api].caveat));
        }
    }
}

static void watch(ChfRunner *runner, ChfProject *project, const ChfExperiment *experiment) {
    int polls_per_report = isatty(STDERR_FILENO) ? 5 : 100;
    for (int polls = 1; !chf_runner_wait(runner, POLL_MICROSECONDS); polls++) {
        if (interrupted) {
            chf_runner_pause(runner);
        }
        if (polls % polls_per_report == 0) {
            print_progress(project, experiment, FALSE);
        }
    }
}

/* No progress is printed: it would run into what is being typed. FALSE if the input ended. */
static gboolean sit(ChfRunner *runner, ChfProject *project, ChfSeat *seat) {
    g_autoptr(ChfTerminalSeat) terminal = chf_terminal_seat_new(project, seat);
    for (gboolean over = FALSE; !over;) {
        over = chf_runner_wait(runner, SEAT_POLL_MICROSECONDS);
        if (interrupted || !chf_terminal_seat_attend(terminal)) {
            chf_runner_pause(runner);
            return interrupted;
        }
    }
    return TRUE;
}

gboolean chf_sitting_run(const ChfSitting *self, ChfProject *project, ChfExperiment *experiment,
                         GError **error) {
    g_autoptr(GHashTable) keys = chf_keys_find(experiment->design, self->variables, error);
    g_autoptr(ChfSeat) seat =
        self->takes_seat && chf_people_count(experiment->design->conditions) > 0
            ? chf_seat_new(NULL, NULL)
            : NULL;
    ChfRunOptions options = {(guint)self->jobs, keys, self->accept_new_model, seat,
                             self->without_shards};
    ChfRunner *runner =
        keys != NULL ? chf_runner_start(project, experiment, &options, error) : NULL;
    if (runner == NULL) {
        return FALSE;
    }
    gboolean has_input = TRUE;
    if (seat != NULL) {
        has_input = sit(runner, project, seat);
    } else {
        watch(runner, project, experiment);
    }
    gboolean finished = chf_runner_finish(runner, error);
    if (!has_input && g_error_matches(*error, CHF_ERROR, CHF_ERROR_PAUSED)) {
        g_clear_error(error);
        g_set_error(error, CHF_ERROR, CHF_ERROR_PAUSED, _("the input ended; every move is saved"));
    }
    print_progress(project, experiment, TRUE);
    print_providers(project, experiment);
    return finished;
}

/* Designs often give their models one name, and a key is for one server. */
static gboolean check_one_server(GHashTable *variables, GPtrArray *designs, GError **error) {
    g_autoptr(GHashTable) origins = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < designs->len; i++) {
        g_autoptr(GPtrArray) models = chf_design_models(designs->pdata[i]);
        for (guint j = 0; j < models->len; j++) {
            const ChfModel *model = models->pdata[j];
            g_autofree char *origin = chf_url_origin(model->url);
            const char *earlier = g_hash_table_lookup(origins, model->key);
            if (earlier != NULL && g_strcmp0(earlier, origin) != 0 &&
                g_hash_table_contains(variables, model->key)) {
                return chf_refuse(error,
                                  _("--key-env: “%s” is at both %s and %s, and a key is for one "
                                    "server; resume one at a time, by its file or with --pass"),
                                  model->key, earlier, origin);
            }
            g_hash_table_insert(origins, (gpointer)model->key, g_steal_pointer(&origin));
        }
    }
    return TRUE;
}

gboolean chf_sitting_check_keys(const ChfSitting *self, GPtrArray *designs, GError **error) {
    for (guint i = 0; i < designs->len; i++) {
        g_autoptr(GHashTable) keys = chf_keys_find(designs->pdata[i], self->variables, error);
        if (keys == NULL) {
            return FALSE;
        }
    }
    return chf_key_env_check(self->variables, designs, error) &&
           check_one_server(self->variables, designs, error);
}
