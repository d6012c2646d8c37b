/* What only the window does with passes. */
#include "chf-test-study.h"
#include "core/chf-error.h"
#include "scoring/chf-coding.h"
#include "store/chf-sql.h"

typedef struct {
    ChfTestStudy study;
    ChfPass *pass;
} Scored;

static ChfPass *save(Scored *self, const char *name, gint64 id, GError **error) {
    g_autoptr(JsonObject) json =
        chf_json_parse_object("{\"rubric\": \"style\", \"scorer\": \"keywords\"}", -1, NULL);
    json_object_set_string_member(json, "name", name);
    g_autoptr(ChfPass) wanted = chf_pass_new(self->study.experiment, json, NULL);
    return chf_pass_save(self->study.project, wanted, id, error);
}

static void set_up(Scored *self, gconstpointer data) {
    chf_test_study_init(&self->study, "{'game': 'bargaining', 'replications': 3}");
    self->pass = save(self, "first", 0, NULL);
    chf_test_run(self->study.project, self->pass->scoring);
    g_assert_true(chf_coding_extend(self->study.project, self->pass, 2, NULL));
}

static void tear_down(Scored *self, gconstpointer data) {
    chf_pass_unref(self->pass);
    chf_test_study_clear(&self->study);
}

static gint64 count_rows(Scored *self) {
    gint64 rows = 0;
    g_assert_true(
        chf_sql_integer(self->study.project, &rows, NULL,
                        "SELECT count(*) FROM (SELECT 1 FROM experiments UNION ALL "
                        "SELECT 1 FROM conditions UNION ALL SELECT 1 FROM codes UNION ALL "
                        "SELECT 1 FROM runs_scoring)",
                        ""));
    return rows;
}

static void test_deleting_the_experiment(Scored *self, gconstpointer data) {
    g_assert_cmpint(count_rows(self), ==, 2 + 2 + 2 + 3);
    g_assert_true(chf_experiment_delete(self->study.project, self->study.experiment->id, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(save(self, "late", 0, &error));
    g_assert_error(error, CHF_ERROR, CHF_ERROR_INPUT);
    g_assert_cmpint(count_rows(self), ==, 0);
}

static void test_a_claimed_pass_keeps_its_experiment(Scored *self, gconstpointer data) {
    chf_project_close(self->study.project);
    self->study.project = chf_project_open(self->study.path, NULL);
    g_autoptr(ChfProject) other = chf_project_open(self->study.path, NULL);
    g_assert_true(chf_project_claim(other, self->pass->id, NULL));
    g_assert_false(chf_experiment_delete(self->study.project, self->study.experiment->id, NULL));
    g_assert_cmpint(count_rows(self), ==, 9);
}

static void test_renaming(Scored *self, gconstpointer data) {
    g_autoptr(ChfPass) renamed = save(self, "second", self->pass->id, NULL);
    ChfPassProgress progress;
    g_assert_true(chf_pass_read_progress(self->study.project, renamed, &progress, NULL));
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
