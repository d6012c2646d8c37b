/* What only the window does with passes. */
#include "chf-test-design.h"
#include "core/chf-error.h"
#include "run/chf-runner.h"
#include "scoring/chf-coding.h"
#include "store/chf-sql.h"

#include <glib/gstdio.h>

typedef struct {
    char *folder, *path;
    ChfProject *project;
    ChfExperiment *experiment;
    ChfPass *pass;
} Scored;

static void run(ChfProject *project, ChfExperiment *experiment) {
    ChfRunner *runner = chf_runner_start(project, experiment, &(ChfRunOptions){0}, NULL);
    g_assert_true(chf_runner_finish(runner, NULL));
}

static ChfPass *save(Scored *self, const char *name, gint64 id, GError **error) {
    g_autoptr(JsonObject) json =
        chf_json_parse_object("{\"rubric\": \"style\", \"scorer\": \"keywords\"}", -1, NULL);
    json_object_set_string_member(json, "name", name);
    g_autoptr(ChfPass) wanted = chf_pass_new(self->experiment, json, NULL);
    return chf_pass_save(self->project, wanted, id, error);
}

static void set_up(Scored *self, gconstpointer data) {
    g_autoptr(ChfDesign) design = chf_test_design("{'game': 'bargaining', 'replications': 3}");
    self->folder = g_dir_make_tmp("chaffer-passes-XXXXXX", NULL);
    self->path = g_build_filename(self->folder, "study.chaffer", NULL);
    self->project = chf_project_open_or_create(self->path, NULL);
    self->experiment = chf_experiment_launch(self->project, design, NULL);
    run(self->project, self->experiment);
    self->pass = save(self, "first", 0, NULL);
    run(self->project, self->pass->scoring);
    g_assert_true(chf_coding_extend(self->project, self->pass, 2, NULL));
}

static void tear_down(Scored *self, gconstpointer data) {
    chf_pass_unref(self->pass);
    chf_experiment_unref(self->experiment);
    chf_project_close(self->project);
    g_assert_no_errno(g_unlink(self->path));
    g_assert_no_errno(g_rmdir(self->folder));
    g_free(self->path);
    g_free(self->folder);
}

static gint64 count_rows(Scored *self) {
    gint64 rows = 0;
    g_assert_true(
        chf_sql_integer(self->project, &rows, NULL,
                        "SELECT count(*) FROM (SELECT 1 FROM experiments UNION ALL "
                        "SELECT 1 FROM conditions UNION ALL SELECT 1 FROM codes UNION ALL "
                        "SELECT 1 FROM runs_scoring)",
                        ""));
    return rows;
}

static void test_deleting_the_experiment(Scored *self, gconstpointer data) {
    g_assert_cmpint(count_rows(self), ==, 2 + 2 + 2 + 3);
    g_assert_true(chf_experiment_delete(self->project, self->experiment->id, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(save(self, "late", 0, &error));
    g_assert_error(error, CHF_ERROR, CHF_ERROR_INPUT);
    g_assert_cmpint(count_rows(self), ==, 0);
}

static void test_a_claimed_pass_keeps_its_experiment(Scored *self, gconstpointer data) {
    chf_project_close(self->project);
    self->project = chf_project_open(self->path, NULL);
    g_autoptr(ChfProject) other = chf_project_open(self->path, NULL);
    g_assert_true(chf_project_claim(other, self->pass->id, NULL));
    g_assert_false(chf_experiment_delete(self->project, self->experiment->id, NULL));
    g_assert_cmpint(count_rows(self), ==, 9);
}

static void test_renaming(Scored *self, gconstpointer data) {
    g_autoptr(ChfPass) renamed = save(self, "second", self->pass->id, NULL);
    ChfPassProgress progress;
    g_assert_true(chf_pass_read_progress(self->project, renamed, &progress, NULL));
    g_assert_cmpstr(renamed->name, ==, "second");
    g_assert_cmpint(progress.tally.finished, ==, 3);
    g_autoptr(GError) error = NULL;
    g_assert_null(save(self, "second", 0, &error));
    g_assert_cmpstr(chf_error_path(error), ==, "name");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add("/passes/deleting", Scored, NULL, set_up, test_deleting_the_experiment, tear_down);
    g_test_add("/passes/claimed", Scored, NULL, set_up, test_a_claimed_pass_keeps_its_experiment,
               tear_down);
    g_test_add("/passes/renaming", Scored, NULL, set_up, test_renaming, tear_down);
    return g_test_run();
}
