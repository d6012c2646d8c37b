#include "charts/chf-figure.h"

#include "charts/chf-drawing.h"
#include "core/chf-error.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>
#include <math.h>

#define FONT_POINTS 8
#define POINTS_PER_INCH 72
#define MM_PER_INCH 25.4

#define MOST_MEGAPIXELS 200
#define LONGEST_SIDE 32767 /* cairo's limit, in pixels */

typedef enum { FORMAT_PNG, FORMAT_PDF, FORMAT_SVG, FORMAT_UNKNOWN } Format;

static Format format_of(const char *path) {
    static const char *const extensions[] = {
        [FORMAT_PNG] = ".png", [FORMAT_PDF] = ".pdf", [FORMAT_SVG] = ".svg"};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    Format format = FORMAT_PNG;
    while (format < FORMAT_UNKNOWN && !g_str_has_suffix(lower, extensions[format]))
        format++;
    return format;
}

static double to_points(double mm) {
    return mm / MM_PER_INCH * POINTS_PER_INCH;
}

/* A PNG records a whole number of dots per inch. */
static int to_pixels(double mm, double dpi) {
    return (int)lround(mm / MM_PER_INCH * round(dpi));
}

static gboolean is_within(double value, double least, double most) {
    return value >= least && value <= most;
}

static gboolean check_pixels(const ChfFigureSize *size, GError **error) {
    int width = to_pixels(size->width_mm, size->dpi);
    int height = to_pixels(size->height_mm, size->dpi);
    if (MAX(width, height) <= LONGEST_SIDE && (double)width * height <= MOST_MEGAPIXELS * 1e6)
        return TRUE;
    return chf_refuse(error,
                      _("A PNG of %d × %d pixels is too large: the limits are %d megapixels and %d "
                        "pixels a side. Lower the size or the resolution, or save a PDF or SVG"),
                      width, height, MOST_MEGAPIXELS, LONGEST_SIDE);
}

gboolean chf_figure_check(const char *path, const ChfFigureSize *size, GError **error) {
    Format format = format_of(path);
    if (format == FORMAT_UNKNOWN) {
        g_autofree char *name = g_filename_display_name(path);
        return chf_refuse(error, _("The name of a figure must end in .png, .pdf or .svg: “%s”"),
                          name);
    }
    if (!is_within(size->width_mm, CHF_FIGURE_LEAST_MM, CHF_FIGURE_MOST_MM))
        return chf_refuse(error, _("The width of a figure must be from %d to %d mm"),
                          CHF_FIGURE_LEAST_MM, CHF_FIGURE_MOST_MM);
    if (!is_within(size->height_mm, CHF_FIGURE_LEAST_MM, CHF_FIGURE_MOST_MM))
        return chf_refuse(error, _("The height of a figure must be from %d to %d mm"),
                          CHF_FIGURE_LEAST_MM, CHF_FIGURE_MOST_MM);
    if (!is_within(size->dpi, CHF_FIGURE_LEAST_DPI, CHF_FIGURE_MOST_DPI))
        return chf_refuse(error, _("The resolution of a figure must be from %d to %d dpi"),
                          CHF_FIGURE_LEAST_DPI, CHF_FIGURE_MOST_DPI);
    return format != FORMAT_PNG || check_pixels(size, error);
}

static gboolean check_status(cairo_status_t status, GError **error) {
    if (status != CAIRO_STATUS_SUCCESS)
        g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE, _("The figure could not be drawn: %s"),
                    cairo_status_to_string(status));
    return status == CAIRO_STATUS_SUCCESS;
}

static gboolean paint(ChfPlot *plot, const ChfFigureSize *size, cairo_surface_t *surface,
                      double units_per_point, GError **error) {
    ChfCanvas canvas = {to_points(size->width_mm), to_points(size->height_mm), FONT_POINTS};
    g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &canvas);
    cairo_t *cr = cairo_create(surface);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_scale(cr, units_per_point, units_per_point);
    chf_drawing_paint(drawing, cr);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    return check_status(status, error);
}

/* Repacks cairo's pixels in place, which spoils the surface but halves the memory needed. */
static GdkPixbuf *convert_to_pixbuf(cairo_surface_t *surface) {
    cairo_surface_flush(surface);
    guchar *data = cairo_image_surface_get_data(surface);
    int width = cairo_image_surface_get_width(surface);
    int height = cairo_image_surface_get_height(surface);
    for (gsize i = 0; i < (gsize)width * height; i++) {
        guint32 pixel = ((const guint32 *)data)[i];
        data[3 * i] = (guchar)(pixel >> 16);
        data[3 * i + 1] = (guchar)(pixel >> 8);
        data[3 * i + 2] = (guchar)pixel;
    }
    return gdk_pixbuf_new_from_data(data, GDK_COLORSPACE_RGB, FALSE, 8, width, height, 3 * width,
                                    NULL, NULL);
}

static gboolean append_png(const char *data, gsize length, GError **error, gpointer contents) {
    g_string_append_len(contents, data, (gssize)length);
    return TRUE;
}

/* Cairo's own PNG writer does not record the resolution. */
static gboolean render_png(ChfPlot *plot, const ChfFigureSize *size, GString *contents,
                           GError **error) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, to_pixels(size->width_mm, size->dpi),
                                   to_pixels(size->height_mm, size->dpi));
    gboolean done = paint(plot, size, surface, round(size->dpi) / POINTS_PER_INCH, error);
    if (done) {
        g_autoptr(GdkPixbuf) pixbuf = convert_to_pixbuf(surface);
        g_autofree char *dpi = g_strdup_printf("%ld", lround(size->dpi));
        done = gdk_pixbuf_save_to_callback(pixbuf, append_png, contents, "png", error, "x-dpi", dpi,
                                           "y-dpi", dpi, NULL);
    }
    cairo_surface_destroy(surface);
    return done;
}

static cairo_status_t append_vector(void *contents, const unsigned char *data, unsigned length) {
    g_string_append_len(contents, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static gboolean render_vector(ChfPlot *plot, Format format, const ChfFigureSize *size,
                              GString *contents, GError **error) {
    double width = to_points(size->width_mm);
    double height = to_points(size->height_mm);
    cairo_surface_t *surface;
    if (format == FORMAT_PDF) {
        surface = cairo_pdf_surface_create_for_stream(append_vector, contents, width, height);
    } else {
        surface = cairo_svg_surface_create_for_stream(append_vector, contents, width, height);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    }
    gboolean done = paint(plot, size, surface, 1, error);
    cairo_surface_finish(surface);
    done = done && check_status(cairo_surface_status(surface), error);
    cairo_surface_destroy(surface);
    return done;
}

/* A path that leads nowhere is the user's mistake; a full disk is not. */
static gboolean fail_to_write(const char *path, const GError *failure, GError **error) {
    g_autofree char *name = g_filename_display_name(path);
    if (failure->code == G_FILE_ERROR_NOENT || failure->code == G_FILE_ERROR_NOTDIR) {
        return chf_refuse(error, _("the folder of %s does not exist"), name);
    }
    g_propagate_error(error, g_error_copy(failure));
    return FALSE;
}

gboolean chf_figure_save(ChfPlot *plot, const char *path, const ChfFigureSize *size,
                         GError **error) {
    if (!chf_figure_check(path, size, error))
        return FALSE;

    Format format = format_of(path);
    g_autoptr(GString) contents = g_string_new(NULL);
    gboolean rendered = format == FORMAT_PNG ? render_png(plot, size, contents, error)
                                             : render_vector(plot, format, size, contents, error);
    g_autoptr(GError) failure = NULL;
    return rendered && (g_file_set_contents(path, contents->str, (gssize)contents->len, &failure) ||
                        fail_to_write(path, failure, error));
}
