#include "charts/chf-picture.h"

cairo_surface_t *chf_picture_paint(ChfPlot *plot, const char *const *hidden, ChfZoom *zoom,
                                   const ChfCanvas *canvas, int scale, ChfDrawing **drawing) {
    ChfRestyle hiding = CHF_RESTYLE_NONE;
    hiding.hidden = hidden;
    g_autoptr(ChfPlot) whole = chf_plot_restyle(plot, &hiding);
    g_autoptr(ChfPlot) zoomed =
        chf_plot_restyle(whole, &(ChfRestyle){.x = zoom->x.shown, .y = zoom->y.shown});
    *drawing = chf_drawing_new(zoomed, canvas);
    chf_zoom_fit(zoom, whole, *drawing);

    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)canvas->width * scale, (int)canvas->height * scale);
    cairo_surface_set_device_scale(image, scale, scale);
    cairo_t *cr = cairo_create(image);
    chf_drawing_paint(*drawing, cr);
    cairo_destroy(cr);
    cairo_surface_flush(image);
    return image;
}
