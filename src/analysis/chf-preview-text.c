#include "analysis/chf-preview-text.h"

#include "analysis/chf-forecast.h"
#include "analysis/chf-plan.h"
#include "analysis/chf-prose.h"
#include "analysis/chf-twin-note.h"
#include "core/chf-person.h"

#include <glib/gi18n.h>

typedef struct {
    guint shown, too_long, apart;
    const char *why_apart;
    gint64 fewest_runs, most_runs;
} Coverage;

static Coverage cover(const ChfResults *preview) {
    const ChfDesign *design = preview->design;
    const ChfChartRecipe *recipe = &design->game->charts[chf_chart_main(design)];
    Coverage coverage = {.fewest_runs = G_MAXINT64};
    for (guint i = 0; i < design->conditions->len; i++) {
        const char *why = chf_chart_why_not_in(recipe, design->conditions->pdata[i]);
        gint64 runs = preview->cells[i].runs;
        if (why != NULL) {
            coverage.apart++;
            coverage.why_apart = why;
        } else if (runs == 0) {
            coverage.too_long++;
        } else {
            coverage.shown++;
            coverage.fewest_runs = MIN(coverage.fewest_runs, runs);
            coverage.most_runs = MAX(coverage.most_runs, runs);
        }
    }
    return coverage;
}

gboolean chf_preview_has_runs(const ChfResults *preview) {
    return cover(preview).shown > 0;
}

static void say_players(GString *text, const ChfResults *preview, const ChfDesign *design) {
    g_autoptr(GPtrArray) models = chf_design_models(design);
    g_autofree char *twins = chf_twins_note(preview);
    if (chf_people_count(design->conditions) > 0) {
        chf_prose_say(text, _("A simple script stands in for the person."));
    }
    if (models->len > 0) {
        chf_prose_say(text, _("Simple scripts stand in for the models, so this is no forecast of "
                              "what a model will do."));
    }
    if (chf_plan_count_trainings(design).trainings > 0) {
        chf_prose_say(text, _("A simple script stands in for each learner that trains, "
                              "so this is no forecast of what it will learn."));
    }
    if (twins != NULL) {
        chf_prose_say(text, "%s", twins);
    }
}

static void say_runs(GString *text, const Coverage *coverage) {
    long most = (long)coverage->most_runs;
    if (coverage->fewest_runs < most) {
        chf_prose_say(text, _("%'ld to %'ld scripted runs per condition."),
                      (long)coverage->fewest_runs, most);
    } else {
        chf_prose_say(
            text,
            ngettext("%'ld scripted run per condition.", "%'ld scripted runs per condition.", most),
            most);
    }
}

char *chf_preview_describe(const ChfResults *preview, const ChfDesign *design) {
    Coverage coverage = cover(preview);
    GString *text = g_string_new(NULL);
    if (coverage.shown == 0) {
        chf_prose_say(text, _("Nothing to preview: %s."),
                      coverage.too_long > 0 ? _("these runs take too long")
                                            : _(coverage.why_apart));
        return g_string_free(text, FALSE);
    }
    say_players(text, preview, design);
    say_runs(text, &coverage);
    if (preview->design->conditions->len < design->conditions->len) {
        chf_prose_say(text, _("Only %u of the %'u conditions were played."),
                      preview->design->conditions->len, design->conditions->len);
    }
    if (coverage.too_long > 0) {
        chf_prose_say(text,
                      ngettext("%u condition takes too long to show.",
                               "%u conditions take too long to show.", coverage.too_long),
                      coverage.too_long);
    }
    if (coverage.apart > 0) {
        chf_prose_say(text,
                      ngettext("%u condition is left out: %s.", "%u conditions are left out: %s.",
                               coverage.apart),
                      coverage.apart, _(coverage.why_apart));
    }
    return g_string_free(text, FALSE);
}

char *chf_preview_describe_training(const ChfDesign *design, double seconds) {
    ChfPlan plan = chf_plan_count_trainings(design);
    if (plan.trainings == 0) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    ngettext("%'ld training of %'ld games",
                             "%'ld trainings, with %'ld games in all", (gulong)plan.trainings),
                    (long)plan.trainings, (long)plan.training_games);
    if (seconds > 0) {
        /* Games grow longer or shorter as the policies learn. */
        g_autofree char *time = chf_span_describe_time((ChfSpan){seconds * 0.7, seconds * 2});
        g_string_append_printf(text, _("\nTime to train: %s"), time);
    }
    return g_string_free(text, FALSE);
}
