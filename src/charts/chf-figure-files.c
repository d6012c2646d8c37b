/* A figure on disk, with its data and caption beside it. The user names only the figure, so the
 * other two replace nothing but what an earlier export left there. */
#include "charts/chf-figure-csv.h"
#include "core/chf-error.h"
#include "core/chf-whole-file.h"

#include <glib/gi18n.h>

#define CSV_SUFFIX ".plotted.csv"
#define CAPTION_SUFFIX ".caption.txt"

static char *name_beside(const char *path, const char *suffix) {
    const char *dot = strrchr(path, '.');
    g_autofree char *stem = g_strndup(path, dot != NULL ? (gsize)(dot - path) : strlen(path));
    return g_strconcat(stem, suffix, NULL);
}

/* The last line holds a digest of the first, which shows whether the file has been edited. */
static char *sign(const char *caption) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, caption, -1);
    return g_strdup_printf("%s\n\n[Chaffer draft %.8s]\n", caption, digest);
}

static gboolean is_our_caption(const char *path) {
    g_autofree char *text = NULL;
    const char *end = g_file_get_contents(path, &text, NULL, NULL) ? g_strrstr(text, "\n\n") : NULL;
    g_autofree char *caption = end != NULL ? g_strndup(text, end - text) : NULL;
    g_autofree char *expected = caption != NULL ? sign(caption) : NULL;
    return expected != NULL && g_str_equal(expected, text);
}

static gboolean is_our_csv(const char *path) {
    char start[sizeof("\uFEFF" CHF_FIGURE_CSV_HEADER "\r\n")] = "";
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, NULL);
    return stream != NULL &&
           g_input_stream_read_all(G_INPUT_STREAM(stream), start, sizeof start - 1, NULL, NULL,
                                   NULL) &&
           strstr(start, CHF_FIGURE_CSV_HEADER "\r\n") != NULL;
}

char *chf_figure_find_obstacle(const char *path) {
    g_autofree char *csv = name_beside(path, CSV_SUFFIX);
    g_autofree char *caption = name_beside(path, CAPTION_SUFFIX);
    if (g_file_test(csv, G_FILE_TEST_EXISTS) && !is_our_csv(csv))
        return g_steal_pointer(&csv);
    if (g_file_test(caption, G_FILE_TEST_EXISTS) && !is_our_caption(caption))
        return g_steal_pointer(&caption);
    return NULL;
}

static gboolean check_way_is_clear(const char *path, GError **error) {
    g_autofree char *obstacle = chf_figure_find_obstacle(path);
    g_autofree char *name = obstacle != NULL ? g_filename_display_name(obstacle) : NULL;
    return obstacle == NULL ||
           chf_refuse(error,
                      _("%s is in the way, and is not as an export left it. Move it, give the "
                        "figure another name, or have it replaced"),
                      name);
}

/* Takes `given`. A path that leads nowhere is the user's mistake; a full disk is not. */
static gboolean write_whole(const char *path, GBytes *given, GError **error) {
    g_autoptr(GBytes) contents = given;
    g_autoptr(GError) failure = NULL;
    if (g_file_set_contents(path, g_bytes_get_data(contents, NULL),
                            (gssize)g_bytes_get_size(contents), &failure))
        return TRUE;
    g_autofree char *name = g_filename_display_name(path);
    if (failure->code == G_FILE_ERROR_NOENT || failure->code == G_FILE_ERROR_NOTDIR)
        return chf_refuse(error, _("the folder of %s does not exist"), name);
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

typedef struct {
    const ChfFigure *figure;
    gboolean for_excel;
} Table;

static gboolean write_table(GOutputStream *stream, gpointer data, GError **error) {
    const Table *table = data;
    return chf_figure_csv_write(table->figure, table->for_excel, stream, error);
}

static gboolean write_beside(const ChfFigure *figure, const char *path, gboolean for_excel,
                             GError **error) {
    g_autofree char *csv_path = name_beside(path, CSV_SUFFIX);
    g_autofree char *caption_path = name_beside(path, CAPTION_SUFFIX);
    g_autofree char *caption = chf_figure_caption(figure);
    g_autofree char *text = sign(caption);
    return chf_whole_file_write(csv_path, write_table, &(Table){figure, for_excel}, error) &&
           write_whole(caption_path, g_bytes_new(text, strlen(text)), error);
}

gboolean chf_figure_write(const ChfFigure *figure, const char *path, ChfFigureFlags flags,
                          GError **error) {
    if (!chf_figure_check(path, &figure->size, error) ||
        !((flags & (CHF_FIGURE_ALONE | CHF_FIGURE_REPLACE)) || check_way_is_clear(path, error)))
        return FALSE;
    GBytes *image = chf_figure_render(figure, chf_figure_format_of(path), error);
    return image != NULL && write_whole(path, image, error) &&
           ((flags & CHF_FIGURE_ALONE) ||
            write_beside(figure, path, flags & CHF_FIGURE_FOR_EXCEL, error));
}

gboolean chf_figure_save(ChfPlot *plot, const char *path, const ChfFigureSize *size,
                         GError **error) {
    return chf_figure_write(&(ChfFigure){&plot, 1, *size}, path, CHF_FIGURE_ALONE, error);
}
