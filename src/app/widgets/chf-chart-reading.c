/* The ring around a mark that is pointed at, and the box with its values. */
#include "app/widgets/chf-chart-view-private.h"

#include <adwaita.h>

#define RING_RADIUS 6

void chf_chart_snapshot_reading(GtkWidget *widget, const ChfHit *hit, GtkSnapshot *snapshot) {
    static const GdkRGBA ink = {1, 1, 1, 1};
    static const GdkRGBA ground = {0.1F, 0.1F, 0.1F, 0.9F};
    const float pad = 6;
    float width = (float)gtk_widget_get_width(widget);
    float x = (float)hit->x;
    float y = (float)hit->y;
    GskRoundedRect shape;
    gsk_rounded_rect_init_from_rect(
        &shape,
        &GRAPHENE_RECT_INIT(x - RING_RADIUS, y - RING_RADIUS, 2 * RING_RADIUS, 2 * RING_RADIUS),
        RING_RADIUS);
    GdkRGBA ring = adw_style_manager_get_dark(adw_style_manager_get_default()) ? ink : ground;
    gtk_snapshot_append_border(snapshot, &shape, (float[]){2, 2, 2, 2},
                               (GdkRGBA[]){ring, ring, ring, ring});

    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, hit->text);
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
