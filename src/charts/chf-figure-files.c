/* A figure on disk, with its data and caption beside it. The user names only the figure, so the
 * other two replace nothing but what an earlier export left there. */
#include "charts/chf-figure-csv.h"
#include "core/chf-error.h"
#include "core/chf-whole-file.h"

#include <glib/gi18n.h>

#define CSV_SUFFIX ".plotted.csv"
#define CAPTION_SUFFIX ".caption.txt"
#define SIGNATURE_END "]\n"
#define DIGITS 8

static char *name_beside(const char *path, const char *suffix) {
    const char *dot = strrchr(path, '.');
    g_autofree char *stem = g_strndup(path, dot != NULL ? (gsize)(dot - path) : strlen(path));
    return g_strconcat(stem, suffix, NULL);
}

static char *digest_file(const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) bytes = file != NULL ? g_mapped_file_get_bytes(file) : g_bytes_new("", 0);
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

/* The caption's last line has digests of its text and of the CSV, which show whether either has
 * been edited. This is the file up to the second. */
static char *sign(const char *caption) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, caption, -1);
    return g_strdup_printf("%s\n\n[Chaffer draft %.*s, data ", caption, DIGITS, digest);
}

/* The CSV's digest; NULL unless the caption is as an export left it. */
static char *read_signature(const char *path) {
    g_autofree char *text = NULL;
    const char *end = g_file_get_contents(path, &text, NULL, NULL) ? g_strrstr(text, "\n\n") : NULL;
    g_autofree char *caption = end != NULL ? g_strndup(text, end - text) : NULL;
    g_autofree char *start = caption != NULL ? sign(caption) : NULL;
    return start != NULL && g_str_has_prefix(text, start) &&
                   strlen(text) == strlen(start) + DIGITS + strlen(SIGNATURE_END)
               ? g_strndup(text + strlen(start), DIGITS)
               : NULL;
}

char *chf_figure_find_obstacle(const char *path) {
    g_autofree char *csv = name_beside(path, CSV_SUFFIX);
    g_autofree char *caption = name_beside(path, CAPTION_SUFFIX);
    g_autofree char *expected = read_signature(caption);
    if (expected == NULL && g_file_test(caption, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&caption);
    if (!g_file_test(csv, G_FILE_TEST_EXISTS))
        return NULL;
    g_autofree char *digest = digest_file(csv);
    return expected != NULL && g_str_has_prefix(digest, expected) ? NULL : g_steal_pointer(&csv);
}

static gboolean check_way_is_clear(const char *path, GError **error) {
    g_autofree char *obstacle = chf_figure_find_obstacle(path);
    g_autofree char *name = obstacle != NULL ? g_filename_display_name(obstacle) : NULL;
    return obstacle == NULL ||
           chf_refuse(error,
                      _("%s is in the way, and may have been edited. Move it, give the "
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
    if (!chf_whole_file_write(csv_path, write_table, &(Table){figure, for_excel}, error))
        return FALSE;
    g_autofree char *caption = chf_figure_caption(figure);
    g_autofree char *start = sign(caption);
    g_autofree char *digest = digest_file(csv_path);
    char *text = g_strdup_printf("%s%.*s" SIGNATURE_END, start, DIGITS, digest);
    return write_whole(caption_path, g_bytes_new_take(text, strlen(text)), error);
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
