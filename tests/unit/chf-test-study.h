#pragma once

#include "chf-test-design.h"
#include "run/chf-runner.h"

#include <glib/gstdio.h>

/* A project in a folder of its own, with one finished experiment. */
typedef struct {
    char *folder, *path;
    ChfProject *project;
    ChfExperiment *experiment;
} ChfTestStudy;

static inline void chf_test_run(ChfProject *project, ChfExperiment *experiment) {
    ChfRunner *runner = chf_runner_start(project, experiment, &(ChfRunOptions){0}, NULL);
    g_assert_true(chf_runner_finish(runner, NULL));
}

/* `text` is as for chf_test_design(). */
static inline void chf_test_study_init(ChfTestStudy *self, const char *text) {
    g_autoptr(ChfDesign) design = chf_test_design(text);
    self->folder = g_dir_make_tmp("chaffer-test-XXXXXX", NULL);
    self->path = g_build_filename(self->folder, "study.chaffer", NULL);
    self->project = chf_project_open_or_create(self->path, NULL);
    self->experiment = chf_experiment_launch(self->project, design, NULL);
    chf_test_run(self->project, self->experiment);
}

/* Fails if anything but the project is left in the folder. */
static inline void chf_test_study_clear(ChfTestStudy *self) {
    chf_experiment_unref(self->experiment);
    chf_project_close(self->project);
    g_assert_no_errno(g_unlink(self->path));
    g_assert_no_errno(g_rmdir(self->folder));
    g_free(self->path);
    g_free(self->folder);
}
