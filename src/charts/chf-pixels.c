#include "charts/chf-pixels.h"

#include <glib.h>
#include <math.h>

#define PRINT_PIXELS_PER_POINT (300.0 / 72)

static gboolean is_vector(cairo_t *cr) {
    cairo_surface_type_t type = cairo_surface_get_type(cairo_get_target(cr));
    return type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_SVG ||
           type == CAIRO_SURFACE_TYPE_PS;
}

static double device_scale(cairo_t *cr) {
    double x;
    double y;
    cairo_surface_get_device_scale(cairo_get_target(cr), &x, &y);
    return fmax(x, y);
}

double chf_pixels_per_unit(cairo_t *cr) {
    double x = 1;
    double y = 0;
    cairo_user_to_device_distance(cr, &x, &y);
    return hypot(x, y) * (is_vector(cr) ? PRINT_PIXELS_PER_POINT : device_scale(cr));
}

void chf_pixels_snap(cairo_t *cr, double *x, double *y) {
    if (is_vector(cr))
        return;
    double scale = device_scale(cr);
    cairo_user_to_device(cr, x, y);
    *x = round(*x * scale) / scale;
    *y = round(*y * scale) / scale;
    cairo_device_to_user(cr, x, y);
}

void chf_pixels_rule(cairo_t *cr, double x, double y, double width, double height,
                     double thickness) {
    if (!is_vector(cr)) {
        double density = chf_pixels_per_unit(cr);
        thickness = fmax(1, round(thickness * density)) / density;
    }
    double left = x - thickness / 2;
    double top = y - thickness / 2;
    double right = left + width;
    double bottom = top + height;
    chf_pixels_snap(cr, &left, &top);
    chf_pixels_snap(cr, &right, &bottom);
    cairo_rectangle(cr, left, top, right - left + thickness, bottom - top + thickness);
    cairo_fill(cr);
}
