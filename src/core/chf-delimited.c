#include "core/chf-delimited.h"

#include "core/chf-error.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

/* How much of a file decides its separator and its header. */
#define SAMPLE_ROWS 60
#define SAMPLE_BYTES (1 << 20)
#define MOST_HEADINGS_LISTED 40

typedef struct {
    guint line, first_cell, width;
} Row;

struct ChfDelimited {
    char *text;    /* the cells, each ended by a NUL */
    GArray *cells; /* guint: places in `text` */
    GArray *rows;  /* Row */
    Row header;
    char separator;
};

typedef struct {
    char *at;
    guint line;
    char separator;
} Cursor;

static void clear(gpointer data) {
    ChfDelimited *self = data;
    g_array_unref(self->rows);
    g_array_unref(self->cells);
    g_free(self->text);
}

ChfDelimited *chf_delimited_ref(ChfDelimited *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_delimited_unref(ChfDelimited *self) {
    g_atomic_rc_box_release_full(self, clear);
}

/* Takes `text`. */
static ChfDelimited *new_unsplit(char *text, char separator) {
    ChfDelimited *self = g_atomic_rc_box_new0(ChfDelimited);
    self->text = text;
    self->cells = g_array_new(FALSE, FALSE, sizeof(guint));
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    self->separator = separator;
    return self;
}

static const Row *row_at(const ChfDelimited *self, guint row) {
    return &g_array_index(self->rows, Row, row);
}

static const char *cell_of(const ChfDelimited *self, const Row *row, guint column) {
    return column < row->width
               ? self->text + g_array_index(self->cells, guint, row->first_cell + column)
               : "";
}

static gboolean ends_line(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static gboolean ends_cell(const Cursor *cursor) {
    char next = *cursor->at;
    return next == cursor->separator || next == '\n' || next == '\r' || next == '\0';
}

/* Files that were joined end to end have byte-order marks inside them. */
static gboolean is_blank(const char *at) {
    gunichar character = g_utf8_get_char(at);
    return character < 0x80 ? g_ascii_isspace(*at)
                            : g_unichar_isspace(character) || character == 0xFEFF;
}

/* Moves the quoted text to where its opening quote was, and returns its end. */
static char *unquote(Cursor *cursor, GError **error) {
    char *end = cursor->at++;
    guint first_line = cursor->line;
    for (; *cursor->at != '\0' && (*cursor->at != '"' || cursor->at[1] == '"'); cursor->at++) {
        cursor->at += *cursor->at == '"' || (*cursor->at == '\r' && cursor->at[1] == '\n');
        cursor->line += ends_line(cursor->at);
        *end++ = *cursor->at;
    }
    gboolean closed = *cursor->at == '"';
    cursor->at += closed;
    /* A stray quote would swallow the rows up to the next one, which then closes no cell. */
    if (!closed || (cursor->line > first_line && !ends_cell(cursor))) {
        chf_refuse(error, _("line %u: a quotation mark is opened and not closed"), first_line);
        return NULL;
    }
    return end;
}

/* Reads a cell in place, and sets `last` if its row ends with it. */
static char *read_cell(Cursor *cursor, gboolean *last, GError **error) {
    while (*cursor->at == ' ' || (!ends_cell(cursor) && is_blank(cursor->at))) {
        cursor->at = g_utf8_next_char(cursor->at);
    }
    char *start = cursor->at;
    char *end = *start == '"' ? unquote(cursor, error) : start;
    if (end == NULL) {
        return NULL;
    }
    while (!ends_cell(cursor)) {
        *end++ = *cursor->at++;
    }
    *last = *cursor->at != cursor->separator;
    cursor->at += *cursor->at == '\r' && cursor->at[1] == '\n';
    cursor->at += *cursor->at != '\0';
    cursor->line += *last;
    while (start < end && is_blank(start)) {
        start = g_utf8_next_char(start);
    }
    while (start < end && is_blank(g_utf8_prev_char(end))) {
        end = g_utf8_prev_char(end);
    }
    *end = '\0';
    return start;
}

static gboolean split(ChfDelimited *self, guint most_rows, GError **error) {
    Cursor cursor = {self->text, 1, self->separator};
    while (*cursor.at != '\0' && self->rows->len < most_rows) {
        Row row = {cursor.line, self->cells->len, 0};
        for (gboolean last = FALSE; !last;) {
            const char *cell = read_cell(&cursor, &last, error);
            if (cell == NULL) {
                return FALSE;
            }
            if (self->cells->len == CHF_DELIMITED_MAX_CELLS) {
                return chf_refuse(error, _("the file can have at most 50,000,000 cells"));
            }
            guint place = (guint)(cell - self->text);
            g_array_append_val(self->cells, place);
            row.width = *cell != '\0' ? self->cells->len - row.first_cell : row.width;
        }
        g_array_set_size(self->cells, row.first_cell + row.width);
        if (row.width > 0) {
            g_array_append_val(self->rows, row);
        }
    }
    return TRUE;
}

static gboolean is_comment(const ChfDelimited *self, guint row) {
    return *cell_of(self, row_at(self, row), 0) == '#';
}

/* The commonest width, above 1, of the first rows. Sets `count` to how many have it. */
static guint usual_width(const ChfDelimited *self, guint *count) {
    guint n_rows = MIN(self->rows->len, SAMPLE_ROWS);
    guint usual = 1;
    *count = 0;
    for (guint i = 0; i < n_rows; i++) {
        guint width = row_at(self, i)->width;
        guint alike = 0;
        for (guint j = 0; j < n_rows && width > 1; j++) {
            alike += row_at(self, j)->width == width && !is_comment(self, j);
        }
        if (alike > *count) {
            *count = alike;
            usual = width;
        }
    }
    return usual;
}

/* How many of the first rows a separator splits at all. */
static guint try_separator(const char *text, char separator, guint *alike) {
    g_autoptr(ChfDelimited) sample =
        new_unsplit(g_utf8_make_valid(text, (gssize)strnlen(text, SAMPLE_BYTES)), separator);
    split(sample, SAMPLE_ROWS, NULL);
    usual_width(sample, alike);
    guint n_split = 0;
    for (guint i = 0; i < sample->rows->len; i++) {
        n_split += row_at(sample, i)->width > 1 && !is_comment(sample, i);
    }
    return n_split;
}

/* The one that splits the most rows, and most evenly. A tie goes against the comma, which may be a
 * decimal one. Spaces separate only where nothing else does. */
static char guess_separator(const char *text) {
    char best = ' ';
    guint best_score = 0;
    for (const char *separator = "\t;,|"; *separator != '\0'; separator++) {
        guint alike = 0;
        guint score = try_separator(text, *separator, &alike) * SAMPLE_ROWS;
        if (score + alike > best_score) {
            best_score = score + alike;
            best = *separator;
        }
    }
    return best;
}

/* Excel's "sep=;" names the separator, and is no row. */
static char take_named_separator(char *text) {
    char *line = text + (g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0);
    size_t length = strcspn(line, "\r\n");
    gsize quoted = *line == '"';
    if (length != strlen("sep=;") + 2 * quoted ||
        g_ascii_strncasecmp(line + quoted, "sep=", 4) != 0) {
        return '\0';
    }
    char separator = line[quoted + 4];
    memset(line, ' ', separator > 0 ? length : 0);
    return MAX(separator, '\0');
}

static guint count_filled(const ChfDelimited *self, const Row *row) {
    guint filled = 0;
    for (guint column = 0; column < row->width; column++) {
        filled += *cell_of(self, row, column) != '\0';
    }
    return filled;
}

static gboolean has_whole_number(const ChfDelimited *self, const Row *row) {
    gboolean found = FALSE;
    for (guint column = 0; column < row->width; column++) {
        const char *cell = cell_of(self, row, column);
        found |= *cell != '\0' && cell[strspn(cell, "0123456789")] == '\0';
    }
    return found;
}

/* The first row that is as wide as most are, and more than half as full as any. Where that one is
 * data, the row above is a header that is too short, and is to be named as such. */
static guint find_header(const ChfDelimited *self) {
    guint n_rows = MIN(self->rows->len, SAMPLE_ROWS);
    guint alike = 0;
    guint width = usual_width(self, &alike);
    guint fullest = 0;
    for (guint i = 0; i < n_rows; i++) {
        fullest = MAX(fullest, count_filled(self, row_at(self, i)));
    }
    for (guint i = 0; i < n_rows; i++) {
        if (row_at(self, i)->width >= width && count_filled(self, row_at(self, i)) * 2 > fullest) {
            gboolean is_data = i > 0 && has_whole_number(self, row_at(self, i)) &&
                               count_filled(self, row_at(self, i - 1)) * 2 > fullest;
            return is_data ? i - 1 : i;
        }
    }
    return 0;
}

static gboolean take_header(ChfDelimited *self, GError **error) {
    guint header = find_header(self);
    self->header = *row_at(self, header);
    g_array_remove_range(self->rows, 0, header + 1);
    for (guint i = 0; i < self->rows->len; i++) {
        if (row_at(self, i)->width > self->header.width) {
            return chf_delimited_refuse(
                self, i, error, _("there are %u cells, but the header on line %u has only %u"),
                row_at(self, i)->width, self->header.line, self->header.width);
        }
    }
    return self->rows->len > 0 || chf_refuse(error, _("there are no rows below the header"));
}

static char *decode(const char *bytes, gsize length, GError **error) {
    gboolean wide =
        length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
    gsize read = 0;
    gsize written = 0;
    g_autofree char *text =
        g_convert(bytes, (gssize)length, "UTF-8", wide ? "UTF-16" : "UTF-8", &read, &written, NULL);
    if (text != NULL && read == length && g_utf8_validate_len(text, written, NULL)) {
        return g_steal_pointer(&text);
    }
    guint line = 1;
    for (gsize i = 0; i < read && (wide || bytes[i] != '\0'); i++) {
        line += bytes[i] == '\n';
    }
    chf_refuse(error, _("line %u: this is not UTF-8 text; save the file as “CSV UTF-8”"), line);
    return NULL;
}

static gboolean check_length(gsize length, GError **error) {
    return length <= CHF_DELIMITED_MAX_BYTES ||
           chf_refuse(error, _("the file can be at most 256 MiB"));
}

/* Takes `text`, which is NULL after an error. */
static ChfDelimited *parse_text(char *text, ChfDelimitedLayout layout, GError **error) {
    if (text == NULL) {
        return NULL;
    }
    g_autoptr(ChfDelimited) self = new_unsplit(text, take_named_separator(text));
    if (self->separator == '\0') {
        self->separator = guess_separator(text);
    }
    gboolean read = split(self, G_MAXUINT, error) &&
                    (self->rows->len > 0 || chf_refuse(error, _("the file is empty"))) &&
                    (layout == CHF_DELIMITED_PLAIN || take_header(self, error));
    return read ? g_steal_pointer(&self) : NULL;
}

ChfDelimited *chf_delimited_parse(const char *bytes, gsize length, ChfDelimitedLayout layout,
                                  GError **error) {
    return parse_text(check_length(length, error) ? decode(length > 0 ? bytes : "", length, error)
                                                  : NULL,
                      layout, error);
}

char *chf_delimited_read_text(const char *path, GError **error) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, &failure);
    /* A pipe has no size to ask for, and pages that are never written take no memory. */
    g_autofree char *bytes = g_malloc(CHF_DELIMITED_MAX_BYTES + 1);
    gsize length = 0;
    if (stream == NULL ||
        !g_input_stream_read_all(G_INPUT_STREAM(stream), bytes, CHF_DELIMITED_MAX_BYTES + 1,
                                 &length, NULL, &failure)) {
        chf_refuse(error, "%s", failure->message);
        return NULL;
    }
    return check_length(length, error) ? decode(bytes, length, error) : NULL;
}

ChfDelimited *chf_delimited_load(const char *path, ChfDelimitedLayout layout, GError **error) {
    return parse_text(chf_delimited_read_text(path, error), layout, error);
}

char chf_delimited_separator(const ChfDelimited *self) {
    return self->separator;
}

guint chf_delimited_n_rows(const ChfDelimited *self) {
    return self->rows->len;
}

guint chf_delimited_line(const ChfDelimited *self, guint row) {
    return row_at(self, row)->line;
}

guint chf_delimited_width(const ChfDelimited *self, guint row) {
    return row_at(self, row)->width;
}

const char *chf_delimited_cell(const ChfDelimited *self, guint row, guint column) {
    return cell_of(self, row_at(self, row), column);
}

gboolean chf_delimited_refuse(const ChfDelimited *self, guint row, GError **error,
                              const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return chf_refuse(error, _("line %u: %s"), row_at(self, row)->line, cause);
}

guint chf_delimited_n_columns(const ChfDelimited *self) {
    return self->header.width;
}

const char *chf_delimited_heading(const ChfDelimited *self, guint column) {
    return cell_of(self, &self->header, column);
}

static char *fold_heading(const char *heading) {
    g_autofree char *valid = g_utf8_make_valid(heading, -1);
    g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    GString *folded = g_string_new(NULL);
    for (const char *at = normal; *at != '\0'; at = g_utf8_next_char(at)) {
        if (g_unichar_isalnum(g_utf8_get_char(at))) {
            g_string_append_unichar(folded, g_unichar_tolower(g_utf8_get_char(at)));
        }
    }
    return g_string_free(folded, FALSE);
}

/* Returns how many columns have the heading, and sets `found` to one of them. */
static guint count_headed(const ChfDelimited *self, const char *heading, gboolean exactly,
                          int *found) {
    g_autofree char *wanted = exactly ? g_strdup(heading) : fold_heading(heading);
    guint count = 0;
    for (guint column = 0; column < self->header.width && *wanted != '\0'; column++) {
        const char *own = chf_delimited_heading(self, column);
        g_autofree char *compared = exactly ? g_strdup(own) : fold_heading(own);
        if (g_str_equal(compared, wanted)) {
            *found = (int)column;
            count++;
        }
    }
    return count;
}

int chf_delimited_find(const ChfDelimited *self, const char *heading, GError **error) {
    int found = -1;
    guint count = count_headed(self, heading, TRUE, &found);
    count = count > 0 ? count : count_headed(self, heading, FALSE, &found);
    if (count > 1) {
        chf_refuse(error, _("line %u: %u columns are called “%s”"), self->header.line, count,
                   heading);
    } else if (count == 0) {
        g_autoptr(GString) list = g_string_new(NULL);
        for (guint i = 0; i < MIN(self->header.width, MOST_HEADINGS_LISTED); i++) {
            g_string_append_printf(list, "%s“%s”", i > 0 ? ", " : "",
                                   chf_delimited_heading(self, i));
        }
        chf_refuse(error, _("line %u: there is no column called “%s”; the header has %s%s"),
                   self->header.line, heading, list->str,
                   self->header.width > MOST_HEADINGS_LISTED ? ", …" : "");
    }
    return count == 1 ? found : -1;
}

static char *fold_label(const char *label) {
    g_autofree char *normal = g_utf8_normalize(label, -1, G_NORMALIZE_NFKC);
    g_autofree char *lower = g_utf8_casefold(normal, -1);
    GString *folded = g_string_new(lower);
    g_string_replace(folded, " ", "", 0);
    return g_string_free(folded, FALSE);
}

gboolean chf_delimited_check_spellings(const ChfDelimited *self, guint column, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint row = 0; row < self->rows->len; row++) {
        const char *label = chf_delimited_cell(self, row, column);
        if (!g_hash_table_add(seen, (gpointer)label)) {
            continue;
        }
        g_autofree char *folded = fold_label(label);
        const Row *first = g_hash_table_lookup(firsts, folded);
        if (first != NULL) {
            return chf_delimited_refuse(self, row, error,
                                        _("“%s” in the column “%s” differs from “%s” on line %u "
                                          "only in case or spaces; spell them alike, or further "
                                          "apart"),
                                        label, chf_delimited_heading(self, column),
                                        cell_of(self, first, column), first->line);
        }
        g_hash_table_insert(firsts, g_steal_pointer(&folded), (gpointer)row_at(self, row));
    }
    return TRUE;
}
