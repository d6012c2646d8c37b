#include "charts/chf-network-plot.h"

#include "charts/chf-dense.h"
#include "charts/chf-layout-private.h"
#include "charts/chf-numerals.h"
#include "charts/chf-opacity.h"
#include "charts/chf-pen.h"
#include "charts/chf-stamps.h"

#include <glib/gi18n.h>

/* In font sizes. */
#define LARGEST_RADIUS 0.5
#define SMALLEST_RADIUS 0.14
#define EDGE_WIDTH 0.08

#define MOST_COMMUNITIES_COLOURED 7

ChfPlot *chf_network_plot(ChfLayout *layout, const ChfNodeCategory *categories, guint n_categories,
                          const guint32 *category_of) {
    ChfPlot *plot = chf_plot_new();
    plot->layout = chf_layout_ref(layout);
    plot->x = (ChfAxis){.high = layout->width};
    plot->y = (ChfAxis){.high = layout->height};
    g_autofree gsize *sizes = g_new0(gsize, n_categories);
    for (guint agent = 0; agent < layout->n_agents; agent++) {
        sizes[category_of[agent]]++;
    }
    for (guint i = 0; i < n_categories; i++) {
        ChfSeries *series =
            chf_plot_add_series(plot, CHF_MARK_POINTS, categories[i].label, sizes[i]);
        series->tone = categories[i].tone;
        series->agents = g_new(guint32, sizes[i]);
    }
    for (guint agent = 0; agent < layout->n_agents; agent++) {
        ChfSeries *series = plot->series->pdata[category_of[agent]];
        gsize i = --sizes[category_of[agent]];
        series->x[i] = layout->places[agent].x;
        series->y[i] = layout->places[agent].y;
        series->agents[i] = agent;
    }
    return plot;
}

static ChfPlot *plot_communities(ChfLayout *layout) {
    ChfNodeCategory categories[MOST_COMMUNITIES_COLOURED + 1] = {
        [MOST_COMMUNITIES_COLOURED] = {_("Others"), CHF_TONE_GREY}};
    static const char *const numbers[MOST_COMMUNITIES_COLOURED] = {"1", "2", "3", "4",
                                                                   "5", "6", "7"};
    for (guint i = 0; i < MOST_COMMUNITIES_COLOURED; i++) {
        categories[i].label = numbers[i];
    }
    g_autofree guint32 *category_of = g_new0(guint32, layout->n_agents);
    guint count = 1;
    for (guint agent = 0; agent < layout->n_agents; agent++) {
        category_of[agent] = MIN(layout->community[agent], MOST_COMMUNITIES_COLOURED);
        count = MAX(count, category_of[agent] + 1);
    }
    ChfPlot *plot = chf_network_plot(layout, categories, count, category_of);
    plot->legend_title = g_strdup(_("Community"));
    return plot;
}

ChfPlot *chf_network_plot_groups(ChfLayout *layout) {
    guint n_groups = layout->groups->len;
    if (n_groups <= 1 && layout->community != NULL) {
        return plot_communities(layout);
    }
    g_autofree ChfNodeCategory *categories = g_new0(ChfNodeCategory, MAX(n_groups, 1));
    g_autofree guint32 *category_of = g_new0(guint32, layout->n_agents);
    for (guint i = 0, agent = 0; n_groups > 1 && i < n_groups; i++) {
        const ChfLayoutGroup *group = &g_array_index(layout->groups, ChfLayoutGroup, i);
        categories[i].label = group->name;
        for (guint end = MIN(agent + group->count, layout->n_agents); agent < end; agent++) {
            category_of[agent] = i;
        }
    }
    ChfPlot *plot = chf_network_plot(layout, categories, MAX(n_groups, 1), category_of);
    plot->legend_title = n_groups > 1 ? g_strdup(_("Group")) : NULL;
    return plot;
}

void chf_network_plot_place(ChfFrame *frame, ChfBox room) {
    const ChfLayout *layout = frame->plot->layout;
    double inset = 2 * SMALLEST_RADIUS * frame->em;
    double scale = fmax(0, fmin((chf_box_width(&room) - inset) / layout->width,
                                (chf_box_height(&room) - inset) / layout->height));
    ChfPlace centre = {(room.left + room.right) / 2, (room.top + room.bottom) / 2};
    ChfPlace half = {scale * layout->width / 2, scale * layout->height / 2};
    chf_frame_place(frame, (ChfBox){centre.x - half.x, centre.y - half.y, centre.x + half.x,
                                    centre.y + half.y});
}

static ChfPlace on_canvas(const ChfFrame *frame, ChfPlace place) {
    return (ChfPlace){chf_scale_map(&frame->x, place.x), chf_scale_map(&frame->y, place.y)};
}

static void trace_line(const ChfFrame *frame, ChfPlace from, ChfPlace to, cairo_t *cr) {
    ChfPen pen = chf_pen_make(frame, cr);
    chf_pen_to(&pen, on_canvas(frame, from));
    chf_pen_to(&pen, on_canvas(frame, to));
}

/* Two stubs, pointing away from each other. */
static void trace_wrapped(const ChfFrame *frame, ChfPlace a, ChfPlace b, cairo_t *cr) {
    gboolean level = fabs(a.y - b.y) < 1.5 && fabs(a.x - b.x) > 1.5;
    ChfPlace out = {level ? copysign(0.5, a.x - b.x) : 0, level ? 0 : copysign(0.5, a.y - b.y)};
    trace_line(frame, a, (ChfPlace){a.x + out.x, a.y + out.y}, cr);
    trace_line(frame, b, (ChfPlace){b.x - out.x, b.y - out.y}, cr);
}

/* A straight edge to a near neighbour would hide behind the agents in between. */
static void trace_bowed(const ChfFrame *frame, ChfPlace a, ChfPlace b, cairo_t *cr) {
    const ChfLayout *layout = frame->plot->layout;
    double pull = fmin(0.6 * hypot(a.x - b.x, a.y - b.y) / layout->width * 2, 0.45);
    ChfPlace centre = on_canvas(frame, (ChfPlace){layout->width / 2, layout->height / 2});
    a = on_canvas(frame, a);
    b = on_canvas(frame, b);
    cairo_move_to(cr, a.x, a.y);
    cairo_curve_to(cr, a.x + pull * (centre.x - a.x), a.y + pull * (centre.y - a.y),
                   b.x + pull * (centre.x - b.x), b.y + pull * (centre.y - b.y), b.x, b.y);
}

static void paint_edges(const ChfFrame *frame, cairo_t *cr) {
    const ChfLayout *layout = frame->plot->layout;
    gboolean bows = layout->is_circle &&
                    2 * layout->n_edges < (guint64)layout->n_agents * (layout->n_agents - 1);
    double grey = frame->dark ? 0.75 : 0.3;
    double faintness = fmin(1, sqrt(80.0 / MAX(layout->edges->len, 1)));
    chf_opacity_use(cr, (ChfColour){grey, grey, grey},
                    0.65 * (layout->is_grid ? 0.8 : fmax(faintness, 0.12)));
    cairo_set_line_width(cr, EDGE_WIDTH * frame->em * fmax(faintness, 0.6));
    for (guint i = 0; i < layout->edges->len; i++) {
        ChfPlace a = layout->places[chf_edge_at(layout->edges, i).a];
        ChfPlace b = layout->places[chf_edge_at(layout->edges, i).b];
        gboolean is_long = hypot(a.x - b.x, a.y - b.y) > 1.2 * layout->spacing;
        (is_long && layout->is_grid ? trace_wrapped
         : is_long && bows          ? trace_bowed
                                    : trace_line)(frame, a, b, cr);
        /* One by one is quicker than a single path that crosses itself. */
        cairo_stroke(cr);
    }
}

void chf_network_plot_paint(const ChfFrame *frame, cairo_t *cr) {
    const ChfLayout *layout = frame->plot->layout;
    cairo_save(cr);
    chf_frame_clip(frame, 0, cr);
    paint_edges(frame, cr);
    cairo_restore(cr);
    if (frame->is_dense) {
        chf_dense_paint(frame, cr);
        return;
    }
    double radius = CLAMP((layout->edges->len > 0 ? 0.33 : 0.5) * layout->spacing * frame->x.slope,
                          SMALLEST_RADIUS * frame->em, LARGEST_RADIUS * frame->em);
    /* In a mixed order, so that no category or group covers the others where they overlap. */
    g_autofree guint32 *series_of = g_new0(guint32, layout->n_agents);
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; i < series->n; i++) {
            series_of[series->agents[i]] = index + 1;
        }
    }
    g_autoptr(ChfStamps) stamps = chf_stamps_new(frame, layout->n_agents, cr);
    for (guint32 turn = 0; turn < layout->n_agents; turn++) {
        guint32 agent = chf_layout_mix(layout, turn);
        ChfPlace place = layout->places[agent];
        guint index = series_of[agent] - 1;
        if (series_of[agent] > 0 && chf_frame_shows(frame, place.x, place.y))
            chf_stamps_put(stamps, (ChfStamp){chf_frame_marker(frame, index), radius, 1},
                           chf_frame_colour(frame, index), on_canvas(frame, place));
    }
}

static void append_agent(GString *text, const ChfLayout *layout, guint agent) {
    for (guint i = 0; i < layout->groups->len; i++) {
        const ChfLayoutGroup *group = &g_array_index(layout->groups, ChfLayoutGroup, i);
        if (agent < group->count) {
            g_string_append(text, group->name);
            if (group->count > 1) {
                g_string_append_printf(text, "#%u", agent + 1);
            }
            g_string_append_c(text, '\n');
            return;
        }
        agent -= group->count;
    }
}

char *chf_network_plot_read(const ChfFrame *frame, const ChfSeries *series, gsize i) {
    const ChfPlot *plot = frame->plot;
    guint32 agent = series->agents[i];
    GString *text = g_string_new(NULL);
    append_agent(text, plot->layout, agent);
    if (series->label != NULL && plot->legend_title != NULL) {
        g_string_append_printf(text, _("%s: %s"), plot->legend_title, series->label);
    } else if (series->label != NULL) {
        g_string_append(text, series->label);
    }
    g_string_append(text, series->label != NULL ? "\n" : "");
    guint32 degree = plot->layout->degrees[agent];
    g_autofree char *count = chf_numerals_format(degree, 0, 0, FALSE);
    g_string_append_printf(text, ngettext("%s neighbour", "%s neighbours", degree), count);
    return g_string_free(text, FALSE);
}
