#include "app/widgets/chf-chart-view.h"

#include "app/model/chf-job.h"
#include "charts/chf-drawing.h"

#include <adwaita.h>
#include <math.h>

#define NARROW_WIDTH 380
#define RING_RADIUS 6

struct _ChfChartView {
    GtkWidget parent_instance;
    ChfPlot *plot;
    ChfBounds x, y;
    GStrv hidden;
    gboolean takes_wheel;
    ChfDrawing *drawing;
    GdkTexture *texture;
    gboolean painting, outdated;
    gboolean hovering;
    ChfHit hover;
};

G_DEFINE_FINAL_TYPE(ChfChartView, chf_chart_view, GTK_TYPE_WIDGET)

typedef struct {
    ChfPlot *plot;
    ChfCanvas canvas;
    int scale;
    ChfDrawing *drawing;
    GdkTexture *texture;
} Painting;

static gboolean paint_work(ChfProject *none, gpointer job, GCancellable *cancellable,
                           GError **error) {
    Painting *painting = job;
    int width = (int)painting->canvas.width * painting->scale;
    int height = (int)painting->canvas.height * painting->scale;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_surface_set_device_scale(surface, painting->scale, painting->scale);
    cairo_t *cr = cairo_create(surface);
    painting->drawing = chf_drawing_new(painting->plot, &painting->canvas);
    chf_drawing_paint(painting->drawing, cr);
    cairo_destroy(cr);
    cairo_surface_flush(surface);

    gsize stride = cairo_image_surface_get_stride(surface);
    g_autoptr(GBytes) pixels =
        g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), stride * height,
                                   (GDestroyNotify)cairo_surface_destroy, surface);
    painting->texture = gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, pixels, stride);
    return TRUE;
}

static void paint_clear(gpointer job) {
    Painting *painting = job;
    chf_plot_unref(painting->plot);
    g_clear_pointer(&painting->drawing, chf_drawing_free);
    g_clear_object(&painting->texture);
}

static void repaint(ChfChartView *self);

static void set_picture(ChfChartView *self, ChfDrawing *drawing, GdkTexture *texture) {
    g_clear_pointer(&self->drawing, chf_drawing_free);
    g_clear_object(&self->texture);
    self->drawing = drawing;
    self->texture = texture;
    self->hovering = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void paint_done(gpointer owner, gpointer job, const GError *error) {
    ChfChartView *self = owner;
    Painting *painting = job;
    self->painting = FALSE;
    if (self->plot != NULL) {
        set_picture(self, g_steal_pointer(&painting->drawing), g_steal_pointer(&painting->texture));
    }
    if (self->outdated) {
        repaint(self);
    }
}

/* One painting at a time: changes that come meanwhile make one more. */
static void repaint(ChfChartView *self) {
    static const ChfJobType type = {paint_work, paint_done, paint_clear, sizeof(Painting)};
    int width = gtk_widget_get_width(GTK_WIDGET(self));
    int height = gtk_widget_get_height(GTK_WIDGET(self));
    self->outdated = self->painting;
    if (self->painting || self->plot == NULL || width <= 0 || height <= 0) {
        return;
    }
    self->painting = TRUE;
    ChfCanvas canvas = {width, height,
                        width < NARROW_WIDTH || height < NARROW_WIDTH / 2 ? 11 : 12.5,
                        adw_style_manager_get_dark(adw_style_manager_get_default())};
    chf_job_start(&type, NULL, self, NULL,
                  &(Painting){chf_chart_view_dup_plot(self), canvas,
                              gtk_widget_get_scale_factor(GTK_WIDGET(self))});
}

void chf_chart_view_set_plot(ChfChartView *self, ChfPlot *plot) {
    if (plot == self->plot) {
        return;
    }
    g_clear_pointer(&self->plot, chf_plot_unref);
    if (plot == NULL) {
        set_picture(self, NULL, NULL);
        return;
    }
    self->plot = chf_plot_ref(plot);
    if (plot->title != NULL) {
        gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       plot->title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, plot->note,
                                       -1);
    }
    repaint(self);
}

ChfRestyle chf_chart_view_get_changes(ChfChartView *self) {
    return (ChfRestyle){.x = self->x, .y = self->y, .hidden = (const char *const *)self->hidden};
}

void chf_chart_view_set_changes(ChfChartView *self, const ChfRestyle *changes) {
    ChfRestyle taken = changes != NULL ? *changes : CHF_RESTYLE_NONE;
    g_auto(GStrv) before = self->hidden;
    self->x = taken.x;
    self->y = taken.y;
    self->hidden = g_strdupv((GStrv)taken.hidden);
    repaint(self);
}

ChfPlot *chf_chart_view_dup_plot(ChfChartView *self) {
    ChfRestyle changes = chf_chart_view_get_changes(self);
    return self->plot != NULL ? chf_plot_restyle(self->plot, &changes) : NULL;
}

void chf_chart_view_take_wheel(ChfChartView *self) {
    self->takes_wheel = TRUE;
}

static gboolean find_hit(ChfChartView *self, double x, double y) {
    g_clear_pointer(&self->hover.text, g_free);
    self->hovering = self->drawing != NULL && chf_drawing_hit(self->drawing, x, y, &self->hover);
    return self->hovering;
}

static void on_motion(ChfChartView *self, double x, double y) {
    gboolean was_hovering = self->hovering;
    if (find_hit(self, x, y) || was_hovering) {
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                        self->hovering && self->hover.id != 0 ? "pointer" : NULL);
        gtk_widget_queue_draw(GTK_WIDGET(self));
    }
}

static void on_leave(ChfChartView *self) {
    self->hovering = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_released(ChfChartView *self, int presses, double x, double y) {
    if (find_hit(self, x, y) && self->hover.id != 0) {
        g_signal_emit_by_name(self, "point-activated", self->hover.condition, self->hover.id);
        g_signal_emit_by_name(self, "runs-activated", &self->hover.runs);
    }
}

static void snapshot_reading(ChfChartView *self, GtkSnapshot *snapshot, float width) {
    static const GdkRGBA ink = {1, 1, 1, 1};
    static const GdkRGBA ground = {0.1F, 0.1F, 0.1F, 0.9F};
    const float pad = 6;
    float x = (float)self->hover.x;
    float y = (float)self->hover.y;
    GskRoundedRect shape;
    gsk_rounded_rect_init_from_rect(
        &shape,
        &GRAPHENE_RECT_INIT(x - RING_RADIUS, y - RING_RADIUS, 2 * RING_RADIUS, 2 * RING_RADIUS),
        RING_RADIUS);
    GdkRGBA ring = adw_style_manager_get_dark(adw_style_manager_get_default()) ? ink : ground;
    gtk_snapshot_append_border(snapshot, &shape, (float[]){2, 2, 2, 2},
                               (GdkRGBA[]){ring, ring, ring, ring});

    g_autoptr(PangoLayout) layout =
        gtk_widget_create_pango_layout(GTK_WIDGET(self), self->hover.text);
    int text_width = 0;
    int text_height = 0;
    pango_layout_set_width(layout, (int)(width - 2 * pad) * PANGO_SCALE);
    pango_layout_get_pixel_size(layout, &text_width, &text_height);
    graphene_size_t size = {(float)text_width + 2 * pad, (float)text_height + 2 * pad};
    graphene_rect_t box = {
        {roundf(fmaxf(0, fminf(x - size.width / 2, width - size.width))),
         roundf(y > size.height + 2 * RING_RADIUS ? y - size.height - 2 * RING_RADIUS
                                                  : y + 2 * RING_RADIUS)},
        size};
    gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&shape, &box, pad));
    gtk_snapshot_append_color(snapshot, &ground, &box);
    gtk_snapshot_pop(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(box.origin.x + pad, box.origin.y + pad));
    gtk_snapshot_append_layout(snapshot, layout, &ink);
}

static void chf_chart_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    ChfChartView *self = CHF_CHART_VIEW(widget);
    float width = (float)gtk_widget_get_width(widget);
    if (self->texture != NULL) {
        gtk_snapshot_append_texture(
            snapshot, self->texture,
            &GRAPHENE_RECT_INIT(0, 0, width, (float)gtk_widget_get_height(widget)));
    }
    if (self->hovering) {
        snapshot_reading(self, snapshot, width);
    }
}

static void chf_chart_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    ChfChartView *self = CHF_CHART_VIEW(widget);
    int scale = gtk_widget_get_scale_factor(widget);
    if (self->texture == NULL || self->painting ||
        gdk_texture_get_width(self->texture) != width * scale ||
        gdk_texture_get_height(self->texture) != height * scale) {
        repaint(self);
    }
}

static void chf_chart_view_finalize(GObject *object) {
    ChfChartView *self = CHF_CHART_VIEW(object);
    g_clear_pointer(&self->plot, chf_plot_unref);
    g_clear_pointer(&self->drawing, chf_drawing_free);
    g_clear_object(&self->texture);
    g_free(self->hover.text);
    g_strfreev(self->hidden);
    G_OBJECT_CLASS(chf_chart_view_parent_class)->finalize(object);
}

static void chf_chart_view_class_init(ChfChartViewClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = chf_chart_view_finalize;
    widget_class->snapshot = chf_chart_view_snapshot;
    widget_class->size_allocate = chf_chart_view_size_allocate;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    g_signal_new("point-activated", CHF_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
    g_signal_new("runs-activated", CHF_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("changed", CHF_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void chf_chart_view_init(ChfChartView *self) {
    self->x = self->y = CHF_RESTYLE_NONE.x;
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(repaint),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(repaint), NULL);
}
