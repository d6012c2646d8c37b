#include "app/widgets/chf-share-bar.h"

#include "app/widgets/chf-ui.h"

#include <math.h>

#define BAR_HEIGHT 26
#define TEXT_MARGIN 4

typedef struct {
    GStrv labels;
    double *shares;
} Shares;

static void free_shares(gpointer data) {
    Shares *shares = data;
    g_strfreev(shares->labels);
    g_free(shares->shares);
    g_free(shares);
}

static char *describe(const Shares *shares, guint i) {
    return g_strdup_printf("%s %.0f%%", shares->labels[i], 100 * shares->shares[i]);
}

static gboolean draw_if_it_fits(GtkWidget *bar, cairo_t *cr, const char *text, double left,
                                double width) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(bar, text);
    int text_width = 0;
    int text_height = 0;
    pango_layout_get_pixel_size(layout, &text_width, &text_height);
    if (text_width + 2 * TEXT_MARGIN > width) {
        return FALSE;
    }
    cairo_move_to(cr, round(left + (width - text_width) / 2),
                  round((BAR_HEIGHT - text_height) / 2.0));
    pango_cairo_show_layout(cr, layout);
    return TRUE;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
    const Shares *shares = data;
    guint n = g_strv_length(shares->labels);
    double left = 0;
    for (guint i = 0; i < n; i++) {
        double span = shares->shares[i] * width;
        /* Shades of slate, as the palette's colours stand for conditions in the preview beside it.
         */
        double shade = 0.3 + 0.5 * i / MAX(n - 1, 1);
        cairo_set_source_rgb(cr, shade - 0.04, shade + 0.01, shade + 0.1);
        cairo_rectangle(cr, round(left), 0, round(left + span) - round(left) - (span > 3), height);
        cairo_fill(cr);

        double ink = shade < 0.47;
        g_autofree char *text = describe(shares, i);
        cairo_set_source_rgb(cr, ink, ink, ink);
        if (span > 3 * TEXT_MARGIN && !draw_if_it_fits(GTK_WIDGET(area), cr, text, left, span)) {
            draw_if_it_fits(GTK_WIDGET(area), cr, shares->labels[i], left, span);
        }
        left += span;
    }
}

GtkWidget *chf_share_bar_new(void) {
    return chf_ui_styled(g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", BAR_HEIGHT,
                                      "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, "overflow",
                                      GTK_OVERFLOW_HIDDEN, "accessible-role",
                                      GTK_ACCESSIBLE_ROLE_IMG, NULL),
                         "share-bar caption");
}

void chf_share_bar_set(GtkWidget *bar, GStrv labels, const double *amounts) {
    guint n = g_strv_length(labels);
    Shares *shares = g_memdup2(&(Shares){g_strdupv(labels), g_new0(double, n)}, sizeof(Shares));
    double total = 0;
    for (guint i = 0; i < n; i++) {
        total += amounts[i] > 0 ? amounts[i] : 0;
    }
    g_autoptr(GString) summary = g_string_new(NULL);
    for (guint i = 0; i < n; i++) {
        shares->shares[i] = amounts[i] > 0 ? amounts[i] / total : 0;
        g_autofree char *text = describe(shares, i);
        g_string_append_printf(summary, "%s%s", i > 0 ? ", " : "", text);
    }
    gtk_widget_set_tooltip_text(chf_ui_named(bar, summary->str), summary->str);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(bar), draw, shares, free_shares);
}
