#include "charts/chf-figure.h"

#include "charts/chf-figure-sheet.h"
#include "core/chf-error.h"

#include <cairo-pdf.h>
#include <cairo-ps.h>
#include <cairo-svg.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>

#define MOST_MEGAPIXELS 200
#define LONGEST_SIDE 32767 /* cairo's limit, in pixels */

const ChfChoice chf_figure_formats[] = {[CHF_FIGURE_PNG] = {"png", N_("PNG")},
                                        [CHF_FIGURE_PDF] = {"pdf", N_("PDF")},
                                        [CHF_FIGURE_SVG] = {"svg", N_("SVG")},
                                        [CHF_FIGURE_EPS] = {"eps", N_("EPS")},
                                        {NULL}};

int chf_figure_format_of(const char *path) {
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot != NULL ? dot + 1 : "", -1);
    return chf_choices_find(chf_figure_formats, extension);
}

/* A PNG records a whole number of dots per inch. */
static int to_pixels(double mm, double dpi) {
    return (int)lround(mm / CHF_MM_PER_INCH * round(dpi));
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

static gboolean check_size(const ChfFigureSize *size, ChfFigureFormat format, GError **error) {
    if (!is_within(size->width_mm, CHF_FIGURE_LEAST_MM, CHF_FIGURE_MOST_MM))
        return chf_refuse(error, _("The width of a figure must be from %d to %d mm"),
                          CHF_FIGURE_LEAST_MM, CHF_FIGURE_MOST_MM);
    if (size->height_mm != 0 &&
        !is_within(size->height_mm, CHF_FIGURE_LEAST_MM, CHF_FIGURE_MOST_MM))
        return chf_refuse(error, _("The height of a figure must be from %d to %d mm"),
                          CHF_FIGURE_LEAST_MM, CHF_FIGURE_MOST_MM);
    if (!is_within(size->dpi, CHF_FIGURE_LEAST_DPI, CHF_FIGURE_MOST_DPI))
        return chf_refuse(error, _("The resolution of a figure must be from %d to %d dpi"),
                          CHF_FIGURE_LEAST_DPI, CHF_FIGURE_MOST_DPI);
    if (!is_within(size->font_pt, CHF_FIGURE_LEAST_PT, CHF_FIGURE_MOST_PT))
        return chf_refuse(error, _("The font size of a figure must be from %d to %d pt"),
                          CHF_FIGURE_LEAST_PT, CHF_FIGURE_MOST_PT);
    return format != CHF_FIGURE_PNG || check_pixels(size, error);
}

gboolean chf_figure_check(const char *path, const ChfFigureSize *size, GError **error) {
    int format = chf_figure_format_of(path);
    if (format >= 0)
        return check_size(size, format, error);
    g_autofree char *name = g_filename_display_name(path);
    return chf_refuse(error, _("The name of a figure must end in .png, .pdf, .svg or .eps: “%s”"),
                      name);
}

gboolean chf_figure_check_whole(const ChfFigure *figure, ChfFigureFormat format, GError **error) {
    if (!is_within(figure->n_plots, 1, CHF_FIGURE_MOST_PLOTS))
        return chf_refuse(error, _("A figure has from 1 to %d charts"), CHF_FIGURE_MOST_PLOTS);
    if (!check_size(&figure->size, format, error))
        return FALSE;
    ChfFigureSize size = figure->size;
    size.height_mm = chf_figure_height(figure);
    ChfSheet sheet = chf_sheet_make(figure);
    return check_size(&size, format, error) && chf_sheet_check(&sheet, figure, error);
}

static gboolean check_status(cairo_status_t status, GError **error) {
    if (status != CAIRO_STATUS_SUCCESS)
        g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE, _("The figure could not be drawn: %s"),
                    cairo_status_to_string(status));
    return status == CAIRO_STATUS_SUCCESS;
}

static gboolean paint(const ChfFigure *figure, const ChfSheet *sheet, cairo_surface_t *surface,
                      double units_per_point, GError **error) {
    cairo_t *cr = cairo_create(surface);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_scale(cr, units_per_point, units_per_point);
    chf_sheet_paint(sheet, figure, cr);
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
static gboolean render_png(const ChfFigure *figure, GString *contents, GError **error) {
    const ChfFigureSize *size = &figure->size;
    ChfSheet sheet = chf_sheet_make(figure);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, to_pixels(size->width_mm, size->dpi),
                                   to_pixels(chf_figure_height(figure), size->dpi));
    gboolean done = paint(figure, &sheet, surface, round(size->dpi) / CHF_POINTS_PER_INCH, error);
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

static cairo_surface_t *new_vector_surface(ChfFigureFormat format, const ChfSheet *sheet,
                                           GString *contents) {
    cairo_surface_t *surface = (format == CHF_FIGURE_PDF   ? cairo_pdf_surface_create_for_stream
                                : format == CHF_FIGURE_SVG ? cairo_svg_surface_create_for_stream
                                                           : cairo_ps_surface_create_for_stream)(
        append_vector, contents, sheet->width, sheet->height);
    if (format == CHF_FIGURE_PDF)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    else if (format == CHF_FIGURE_SVG)
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    else
        cairo_ps_surface_set_eps(surface, TRUE);
    return surface;
}

/* So that the same figure is the same bytes. */
static void remove_date(GString *postscript) {
    const char *line = strstr(postscript->str, "%%CreationDate:");
    if (line != NULL)
        g_string_erase(postscript, line - postscript->str, (gssize)strcspn(line, "\n") + 1);
}

static gboolean renumber(const GMatchInfo *match, GString *result, gpointer numbers) {
    g_autofree char *start = g_match_info_fetch(match, 1);
    char *name = g_match_info_fetch(match, 2);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name));
    number = number > 0 ? number : g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, name, GUINT_TO_POINTER(number));
    g_string_append_printf(result, "%spart%u", start, number);
    return FALSE;
}

/* Likewise: cairo numbers an SVG's parts by all the surfaces that the program has made. */
static void rename_parts(GString *svg) {
    g_autoptr(GRegex) names =
        g_regex_new("(id=\"|#)((?:surface|image|source-)\\d+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *renamed =
        g_regex_replace_eval(names, svg->str, -1, 0, 0, renumber, numbers, NULL);
    g_string_assign(svg, renamed);
}

static gboolean render_vector(const ChfFigure *figure, ChfFigureFormat format, GString *contents,
                              GError **error) {
    ChfSheet sheet = chf_sheet_make(figure);
    cairo_surface_t *surface = new_vector_surface(format, &sheet, contents);
    gboolean done = paint(figure, &sheet, surface, 1, error);
    cairo_surface_finish(surface);
    done = done && check_status(cairo_surface_status(surface), error);
    cairo_surface_destroy(surface);
    if (format == CHF_FIGURE_EPS)
        remove_date(contents);
    else if (format == CHF_FIGURE_SVG)
        rename_parts(contents);
    return done;
}

GBytes *chf_figure_render(const ChfFigure *figure, ChfFigureFormat format, GError **error) {
    g_autoptr(GString) contents = g_string_new(NULL);
    gboolean rendered = chf_figure_check_whole(figure, format, error) &&
                        (format == CHF_FIGURE_PNG ? render_png(figure, contents, error)
                                                  : render_vector(figure, format, contents, error));
    return rendered ? g_string_free_to_bytes(g_steal_pointer(&contents)) : NULL;
}
