#include "app/results/chf-figure-preview.h"

#include "app/model/chf-job.h"
#include "charts/chf-figure-sheet.h"

#define USUAL_DOTS_PER_INCH 96
#define MOST_DOTS_PER_INCH 400 /* a monitor that claims more has given its size in other units */
#define LONGEST_SIDE 4096      /* in pixels; a larger picture is drawn coarser */

struct _ChfFigurePreview {
    GtkWidget parent_instance;
    ChfFigureOrder waiting; /* has no plots if there is none */
    int dots_per_inch;
    gboolean painting;
    GdkTexture *texture;
};

G_DEFINE_FINAL_TYPE(ChfFigurePreview, chf_figure_preview, GTK_TYPE_WIDGET)

typedef struct {
    ChfFigureOrder order;
    int width, height;
    GdkTexture *texture;
} Painting;

int chf_monitor_dots_per_inch(GtkWidget *widget) {
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(widget));
    GdkMonitor *monitor =
        surface != NULL
            ? gdk_display_get_monitor_at_surface(gtk_widget_get_display(widget), surface)
            : NULL;
    if (monitor == NULL) {
        return 0;
    }
    GdkRectangle area;
    gdk_monitor_get_geometry(monitor, &area);
    /* The diagonal is the same however the monitor is turned. */
    double dots = CHF_MM_PER_INCH * hypot(area.width, area.height) /
                  hypot(gdk_monitor_get_width_mm(monitor), gdk_monitor_get_height_mm(monitor));
    return dots >= CHF_FIGURE_LEAST_DPI && dots <= MOST_DOTS_PER_INCH ? (int)lround(dots) : 0;
}

static gboolean paint_work(ChfProject *none, gpointer job, GCancellable *cancellable,
                           GError **error) {
    Painting *painting = job;
    g_autoptr(GBytes) png = chf_figure_render(&painting->order.figure, CHF_FIGURE_PNG, error);
    painting->texture = png != NULL ? gdk_texture_new_from_bytes(png, error) : NULL;
    return painting->texture != NULL;
}

static void paint_clear(gpointer job) {
    Painting *painting = job;
    chf_figure_order_clear(&painting->order);
    g_clear_object(&painting->texture);
}

static void repaint(ChfFigurePreview *self);

static void paint_done(gpointer owner, gpointer job, const GError *error) {
    ChfFigurePreview *self = owner;
    const Painting *painting = job;
    self->painting = FALSE;
    g_set_object(&self->texture, painting->texture);
    gtk_widget_set_size_request(owner, painting->width, painting->height);
    gtk_widget_queue_draw(owner);
    repaint(self);
}

/* One painting at a time: of the orders that come meanwhile, only the last is painted. */
static void repaint(ChfFigurePreview *self) {
    static const ChfJobType type = {paint_work, paint_done, paint_clear, sizeof(Painting)};
    if (self->painting || self->waiting.plots == NULL) {
        return;
    }
    ChfFigureSize *size = &self->waiting.figure.size;
    double width = size->width_mm / CHF_MM_PER_INCH;
    double height = chf_figure_height(&self->waiting.figure) / CHF_MM_PER_INCH;
    size->dpi = fmin(self->dots_per_inch * gtk_widget_get_scale_factor(GTK_WIDGET(self)),
                     LONGEST_SIDE / fmax(width, height));
    self->painting = TRUE;
    chf_job_start(&type, NULL, self, NULL,
                  &(Painting){self->waiting, (int)lround(width * self->dots_per_inch),
                              (int)lround(height * self->dots_per_inch)});
    self->waiting.plots = NULL;
}

void chf_figure_preview_show(ChfFigurePreview *self, ChfFigureOrder order, int dots_per_inch) {
    chf_figure_order_clear(&self->waiting);
    self->waiting = order;
    self->dots_per_inch = dots_per_inch > 0 ? dots_per_inch : USUAL_DOTS_PER_INCH;
    repaint(self);
}

static void chf_figure_preview_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    ChfFigurePreview *self = CHF_FIGURE_PREVIEW(widget);
    if (self->texture != NULL) {
        gtk_snapshot_append_texture(snapshot, self->texture,
                                    &GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                                        (float)gtk_widget_get_height(widget)));
    }
}

static void chf_figure_preview_finalize(GObject *object) {
    ChfFigurePreview *self = CHF_FIGURE_PREVIEW(object);
    chf_figure_order_clear(&self->waiting);
    g_clear_object(&self->texture);
    G_OBJECT_CLASS(chf_figure_preview_parent_class)->finalize(object);
}

static void chf_figure_preview_class_init(ChfFigurePreviewClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_figure_preview_finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = chf_figure_preview_snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void chf_figure_preview_init(ChfFigurePreview *self) {
    g_object_set(self, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
}
