#include "app/model/chf-comparing.h"

#include "app/model/chf-job.h"

typedef struct {
    ChfCompareSpec spec;
    ChfComparedFunc done;
    ChfCompared compared;
} Job;

ChfCompareSpec chf_compare_spec_copy(const ChfCompareSpec *spec) {
    ChfFamilyChoice choice = spec->choice;
    choice.pass = choice.pass != NULL ? chf_pass_ref(choice.pass) : NULL;
    choice.other_pass = choice.other_pass != NULL ? chf_pass_ref(choice.other_pass) : NULL;
    return (ChfCompareSpec){spec->experiment != NULL ? chf_experiment_ref(spec->experiment) : NULL,
                            spec->other != NULL ? chf_experiment_ref(spec->other) : NULL,
                            spec->piloted != NULL ? chf_design_ref(spec->piloted) : NULL, choice,
                            spec->measure};
}

void chf_compare_spec_clear(ChfCompareSpec *self) {
    g_clear_pointer(&self->experiment, chf_experiment_unref);
    g_clear_pointer(&self->other, chf_experiment_unref);
    g_clear_pointer(&self->piloted, chf_design_unref);
    g_clear_pointer(&self->choice.pass, chf_pass_unref);
    g_clear_pointer(&self->choice.other_pass, chf_pass_unref);
}

static ChfCompareFamily *open_family(ChfProject *project, Job *job, GError **error) {
    ChfCompareSpec *spec = &job->spec;
    if (spec->piloted != NULL) {
        return chf_power_request_read_pilot(project, spec->piloted, &job->compared.power, error);
    }
    spec->choice.other = spec->other != NULL ? spec->other->design : NULL;
    g_autoptr(ChfCompareFamily) family =
        chf_compare_family_new(spec->experiment->design, spec->choice, error);
    return family != NULL && chf_power_request_read(project, family, spec->experiment, spec->other,
                                                    &job->compared.power, error)
               ? g_steal_pointer(&family)
               : NULL;
}

static gboolean work(ChfProject *project, gpointer data, GCancellable *cancellable,
                     GError **error) {
    Job *job = data;
    g_autoptr(ChfCompareFamily) family =
        chf_project_hold_still(project, error) ? open_family(project, job, error) : NULL;
    if (family == NULL) {
        return FALSE;
    }
    g_autoptr(GArray) measures =
        chf_compared_measures(family->design, family->choice.pass, NULL, NULL);
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(ChfMeasure));
    job->compared.measures = g_new0(char *, measures->len + 1);
    for (guint i = 0; i < measures->len; i++) {
        const ChfMeasure *measure = &g_array_index(measures, ChfMeasure, i);
        job->compared.measures[i] =
            chf_compared_describe(measure, family->design, family->choice.pass);
        if (i == MIN(job->spec.measure, measures->len - 1)) {
            g_array_append_vals(chosen, measure, 1);
        }
    }
    g_autoptr(ChfComparisons) comparisons =
        chf_comparisons_read(project, family, chosen, cancellable, error);
    if (comparisons == NULL || !chf_comparisons_check_any(comparisons, error)) {
        return FALSE;
    }
    job->compared.comparisons = g_steal_pointer(&comparisons);
    return TRUE;
}

static void deliver(gpointer owner, gpointer data, const GError *error) {
    const Job *job = data;
    job->done(owner, &job->compared, error);
}

static void clear(gpointer data) {
    Job *job = data;
    chf_compare_spec_clear(&job->spec);
    g_strfreev(job->compared.measures);
    g_clear_pointer(&job->compared.comparisons, chf_comparisons_unref);
}

void chf_comparing_start(const char *path, const ChfCompareSpec *spec, ChfComparedFunc done,
                         gpointer owner, GCancellable *cancellable) {
    static const ChfJobType type = {work, deliver, clear, sizeof(Job)};
    chf_job_start(&type, path, owner, cancellable, &(Job){chf_compare_spec_copy(spec), done});
}
