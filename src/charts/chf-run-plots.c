#include "charts/chf-run-plots.h"

#include "analysis/chf-twin-note.h"
#include "charts/chf-numerals.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

/* The share of a run that is too little for the rise of its names. */
#define CRAMPED_SHARE 0.05
#define MOST_STEPS_NEVER_CRAMPED 1000

#define MOST_FRAMES 250

const ChfChoice chf_run_charts[] = {
    [CHF_RUN_CHART_STREAM] = {"stream", N_("Names over Time")},
    [CHF_RUN_CHART_NETWORK] = {"network", N_("Network")},
    {NULL},
};

static gboolean ever_has_members(const ChfChronicle *chronicle, guint camp) {
    for (guint i = 0; i < chronicle->moments->len; i++) {
        if (chf_chronicle_moment(chronicle, i)->sizes[camp] > 0)
            return TRUE;
    }
    return FALSE;
}

/* The quotes keep a name from passing for one of the other two. */
static char *label_camp(const ChfChronicle *chronicle, guint camp) {
    if (camp < CHF_MOST_NAMED_CAMPS)
        return g_strdup_printf(_("“%s”"), (const char *)chronicle->names->pdata[camp]);
    if (camp == CHF_CAMP_NONE)
        return g_strdup(_("No name"));
    g_autofree char *count = chf_numerals_format(chronicle->n_other_names, 0, 0, FALSE);
    return g_strdup_printf(ngettext("%s other name", "%s other names", chronicle->n_other_names),
                           count);
}

char *chf_camp_describe(const ChfChronicle *chronicle, guint camp, ChfTone *tone) {
    *tone = camp == CHF_CAMP_NONE    ? CHF_TONE_FAINT
            : camp == CHF_CAMP_OTHER ? CHF_TONE_GREY
                                     : CHF_TONE_OWN;
    return ever_has_members(chronicle, camp) ? label_camp(chronicle, camp) : NULL;
}

GString *chf_run_note_begin(const ChfExperiment *experiment, const ChfCondition *condition,
                            gint64 replication) {
    g_autofree char *levels = chf_condition_describe(condition, ", ");
    GString *note = g_string_new(NULL);
    g_string_printf(note, experiment->owner != experiment->id ? _("Pilot run %ld") : _("Run %ld"),
                    (long)replication);
    if (experiment->design->factors->len > 0)
        g_string_append_printf(note, " (%s)", levels);
    return note;
}

char *chf_run_plot_note(const ChfChronicle *chronicle, const char *method) {
    const ChfCondition *condition = chronicle->condition;
    g_autofree char *agents = chf_numerals_format(chronicle->n_agents, 0, 0, FALSE);
    g_autofree char *steps =
        chf_numerals_format((double)chf_chronicle_last_step(chronicle), 0, 0, FALSE);
    GString *note = chf_run_note_begin(chronicle->experiment, condition, chronicle->replication);
    if (chronicle->topics->len > 1) {
        g_autoptr(JsonNode) text = chf_json_new_string(chronicle->topics->pdata[chronicle->object]);
        g_autofree char *topic = chf_level_abridge(text);
        g_string_append_printf(note, _(", object %u of %u (%s)"), chronicle->object + 1,
                               chronicle->topics->len, topic);
    }
    /* Translators: who played, how many, how the run ended and when, and how it is drawn. */
    g_string_append_printf(note, _(". %s; N\u00a0=\u00a0%s. %s at step %s. %s"),
                           _(chf_condition_played_by(condition)->label), agents,
                           _(condition->game->ends[chronicle->end].label), steps, method);
    g_string_truncate(note, strlen(g_strchomp(note->str)));
    chf_twins_say_outside(note, chronicle->twin_outside, chronicle->twin_outside);
    return g_string_free(note, FALSE);
}

/* A large, well-mixed population turns late and at once, which even steps show best. On a ring the
 * names that matter take over early, and then fight for long. */
static gboolean needs_rooted_axis(const ChfChronicle *chronicle) {
    if (chf_chronicle_last_step(chronicle) <= MOST_STEPS_NEVER_CRAMPED)
        return FALSE;
    for (guint i = 0; i < chronicle->moments->len; i++) {
        const ChfMoment *moment = chf_chronicle_moment(chronicle, i);
        if (2 * (moment->sizes[CHF_CAMP_OTHER] + moment->sizes[CHF_CAMP_NONE]) <
            chronicle->n_agents)
            return i > 0 && (double)moment->step <
                                CRAMPED_SHARE * (double)chf_chronicle_last_step(chronicle);
    }
    return FALSE;
}

static void fill_layer(ChfSeries *series, const ChfChronicle *chronicle, guint camp) {
    series->low = g_new(double, series->n);
    series->counts = g_new(guint32, series->n);
    for (guint i = 0; i < series->n; i++) {
        const ChfMoment *moment = chf_chronicle_moment(chronicle, i);
        guint32 below = 0;
        for (guint lower = 0; lower < camp; lower++)
            below += moment->sizes[lower];
        series->x[i] = (double)moment->step;
        series->y[i] = (double)moment->sizes[camp] / chronicle->n_agents;
        series->low[i] = (double)below / chronicle->n_agents;
        series->counts[i] = moment->sizes[camp];
    }
}

ChfPlot *chf_stream_plot(const ChfChronicle *chronicle) {
    gboolean rooted = needs_rooted_axis(chronicle);
    ChfPlot *plot = chf_plot_new();
    plot->title = g_strdup(_("The rise and fall of names"));
    gboolean is_sampled = chronicle->moments->len <= chf_chronicle_last_step(chronicle);
    plot->note =
        chf_run_plot_note(chronicle, is_sampled ? _("Straight lines join the sampled steps.") : "");
    plot->x = (ChfAxis){g_strdup(rooted ? _("Step (square-root scale)") : _("Step")), 0,
                        (double)MAX(chf_chronicle_last_step(chronicle), 1), .rooted = rooted,
                        .whole = TRUE};
    plot->y = (ChfAxis){g_strdup(_("Preferred by")), 0, 1, .percent = TRUE};
    for (guint camp = 0; camp < CHF_N_CAMPS; camp++) {
        ChfTone tone = CHF_TONE_OWN;
        g_autofree char *label = chf_camp_describe(chronicle, camp, &tone);
        if (label != NULL) {
            ChfSeries *series =
                chf_plot_add_series(plot, CHF_MARK_LAYER, label, chronicle->moments->len);
            series->tone = tone;
            fill_layer(series, chronicle, camp);
        }
    }
    return plot;
}

GArray *chf_stream_frames(const ChfChronicle *chronicle) {
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(guint));
    guint turning_point = chf_chronicle_turning_point(chronicle);
    double last_step = (double)MAX(chf_chronicle_last_step(chronicle), 1);
    gboolean rooted = needs_rooted_axis(chronicle);
    double next_place = 0;
    for (guint i = 0; i < chronicle->moments->len; i++) {
        double share = (double)chf_chronicle_moment(chronicle, i)->step / last_step;
        double place = rooted ? sqrt(share) : share;
        if (place >= next_place || i == turning_point || i + 1 == chronicle->moments->len) {
            g_array_append_val(frames, i);
            next_place = place + 1.0 / MOST_FRAMES;
        }
    }
    return frames;
}
