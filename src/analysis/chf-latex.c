#include "analysis/chf-latex.h"

#include "analysis/chf-latex-text.h"

#include <glib/gi18n.h>
#include <math.h>

/* Widths are in characters, and sizes those of LaTeX's article at 10 to 12 points. */
#define PAGE_WIDTH 70
#define PAGE_WIDTH_SET_SMALLER 80
#define JOURNAL_COLUMN_WIDTH 46
#define COLUMN_GAP 2
#define PAGE_LINES 35
#define MOST_COLUMNS 32
/* LaTeX holds only so many floats that wait for a page. */
#define MOST_WAITING_FLOATS 12

typedef struct {
    GString *source;
    guint width;
    gboolean spans_next; /* which is then empty */
    const char *note;
} Cell;

typedef struct {
    GArray *cells;     /* Cell */
    const char *title; /* of its group, or NULL */
    gboolean opens_group;
} Row;

struct ChfLatex {
    GArray *rows; /* Row; the first has the headings */
    GStringChunk *texts;
    guint n_labels, n_columns;
    ChfIntervalSet intervals;

    /* Of the group in hand. */
    const char *title;
    int decimals;
    gboolean group_is_new;

    /* The layout. */
    guint widths[MOST_COLUMNS]; /* 0 for a column that is left out */
    guint label_room;           /* if the labels are joined into one column that wraps; else 0 */
    guint width;
};

static void clear_cell(gpointer cell) {
    g_string_free(((Cell *)cell)->source, TRUE);
}

static void clear_row(gpointer row) {
    g_array_unref(((Row *)row)->cells);
}

static Row *row_at(const ChfLatex *self, guint row) {
    return &g_array_index(self->rows, Row, row);
}

static Cell *cell_at(const Row *row, guint column) {
    return &g_array_index(row->cells, Cell, column);
}

static Cell *last_cell(const ChfLatex *self) {
    const Row *row = row_at(self, self->rows->len - 1);
    return cell_at(row, row->cells->len - 1);
}

static Cell *add_cell(ChfLatex *self) {
    g_array_append_vals(row_at(self, self->rows->len - 1)->cells, &(Cell){g_string_new(NULL)}, 1);
    return last_cell(self);
}

static guint text_width(const char *text) {
    guint width = 0;
    for (; text != NULL && *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        width += 2 + g_unichar_isupper(character) + 2 * g_unichar_iswide(character);
    }
    return width / 2;
}

void chf_latex_add_text(ChfLatex *self, const char *text) {
    Cell *cell = add_cell(self);
    chf_latex_append_text(cell->source, text);
    cell->width = text_width(text);
}

void chf_latex_begin_row(ChfLatex *self, const char *const *labels) {
    Row row = {g_array_new(FALSE, FALSE, sizeof(Cell)), self->title, self->group_is_new};
    g_array_set_clear_func(row.cells, clear_cell);
    g_array_append_val(self->rows, row);
    self->group_is_new = FALSE;
    for (guint i = 0; i < self->n_labels; i++) {
        chf_latex_add_text(self, labels[i]);
    }
}

ChfLatex *chf_latex_new(const char *const *label_headings, const char *const *figure_headings) {
    ChfLatex *self = g_new0(ChfLatex, 1);
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_array_set_clear_func(self->rows, clear_row);
    self->texts = g_string_chunk_new(1024);
    self->n_labels = g_strv_length((GStrv)label_headings);
    self->n_columns = self->n_labels + g_strv_length((GStrv)figure_headings);
    g_assert(self->n_columns <= MOST_COLUMNS);
    chf_latex_begin_row(self, label_headings);
    for (; *figure_headings != NULL; figure_headings++) {
        chf_latex_add_text(self, *figure_headings);
        if (strlen(*figure_headings) == 1) {
            g_string_append_c(g_string_prepend_c(last_cell(self)->source, '$'), '$');
        }
    }
    return self;
}

void chf_latex_free(ChfLatex *self) {
    g_array_unref(self->rows);
    g_string_chunk_free(self->texts);
    g_free(self);
}

void chf_latex_begin_group(ChfLatex *self, const char *title, const ChfEstimate *estimates,
                           guint n) {
    self->title = title != NULL ? g_string_chunk_insert(self->texts, title) : NULL;
    self->decimals = chf_latex_choose_decimals(estimates, n);
    self->group_is_new = TRUE;
}

void chf_latex_add_count(ChfLatex *self, gint64 count) {
    Cell *cell = add_cell(self);
    cell->width = chf_latex_append_number(cell->source, (double)count, 0);
}

void chf_latex_add_range(ChfLatex *self, double low, double high) {
    Cell *cell = add_cell(self);
    const double ends[] = {low, high};
    for (gsize i = 0; i < G_N_ELEMENTS(ends) && !(isnan(low) && isnan(high)); i++) {
        g_string_append(cell->source, i == 0 ? "{[}" : ", ");
        if (isnan(ends[i])) {
            g_string_append(cell->source, "n/a");
        }
        cell->width +=
            1 +
            (isnan(ends[i]) ? 3 : chf_latex_append_number(cell->source, ends[i], self->decimals));
        g_string_append(cell->source, i == 1 ? "]" : "");
    }
}

/* A p on one side of 0.05 is not rounded to the other. */
void chf_latex_add_p(ChfLatex *self, double p) {
    Cell *cell = add_cell(self);
    g_string_append(cell->source, isnan(p) ? "--" : p < 0.001 ? "$<$" : "");
    cell->width = isnan(p) ? 1
                           : 1 + chf_latex_append_number(cell->source, fmax(p, 0.001),
                                                         fabs(p - 0.05) < 0.0005 ? 5 : 3);
}

void chf_latex_mark(ChfLatex *self, const char *note) {
    last_cell(self)->note = note != NULL ? g_string_chunk_insert_const(self->texts, note) : NULL;
}

void chf_latex_add_estimate(ChfLatex *self, ChfEstimate estimate) {
    const char *note = estimate.note != NULL ? _(estimate.note) : NULL;
    if (isnan(estimate.estimate)) {
        chf_latex_add_text(self, _("not available"));
        chf_latex_mark(self, note);
        last_cell(self)->spans_next = TRUE;
        add_cell(self);
        return;
    }
    Cell *cell = add_cell(self);
    cell->width = chf_latex_append_number(cell->source, estimate.estimate, self->decimals);
    if (isnan(estimate.low) && isnan(estimate.high)) {
        chf_latex_add_text(self, _("not available"));
    } else {
        chf_latex_add_range(self, estimate.low, estimate.high);
        chf_interval_set_add(&self->intervals, &estimate);
    }
    chf_latex_mark(self, note);
}

static void measure_columns(ChfLatex *self) {
    for (guint row = 1; row < self->rows->len; row++) {
        for (guint column = 0; column < self->n_columns; column++) {
            const Cell *cell = cell_at(row_at(self, row), column);
            gboolean is_spanned =
                cell->spans_next ||
                (column > 0 && cell_at(row_at(self, row), column - 1)->spans_next);
            guint heading = cell_at(row_at(self, 0), column)->width;
            guint width = is_spanned        ? MAX(heading, 1)
                          : cell->width > 0 ? MAX(heading, cell->width)
                                            : 0;
            self->widths[column] = MAX(self->widths[column], width);
        }
    }
}

static void lay_out(ChfLatex *self) {
    measure_columns(self);
    guint figures = 0;
    for (guint column = 0; column < self->n_columns; column++) {
        guint width = self->widths[column] > 0 ? self->widths[column] + COLUMN_GAP : 0;
        self->width += width;
        figures += column >= self->n_labels ? width : 0;
    }
    guint longest_title = 0;
    for (guint row = 1; row < self->rows->len; row++) {
        longest_title = MAX(longest_title, text_width(row_at(self, row)->title));
    }
    self->width = MAX(self->width, longest_title);
    if (self->width > PAGE_WIDTH) {
        self->label_room = PAGE_WIDTH_SET_SMALLER - MIN(figures, PAGE_WIDTH);
    }
}

/* Notes are lettered within each float. */
static void append_mark(GString *out, const char *note, GPtrArray *notes) {
    guint place = 0;
    if (!g_ptr_array_find(notes, note, &place)) {
        place = notes->len;
        g_ptr_array_add(notes, (gpointer)note);
    }
    g_string_append_printf(out, "\\textsuperscript{%c}", 'a' + place % 26);
}

static void append_row(const ChfLatex *self, const Row *row, GPtrArray *notes, GString *out) {
    gboolean is_first = TRUE;
    for (guint column = 0; column < self->n_columns; column++) {
        const Cell *cell = cell_at(row, column);
        if (self->widths[column] == 0) {
            continue;
        }
        gboolean joins = self->label_room > 0 && column < self->n_labels;
        g_string_append(out, is_first ? "" : joins ? ", " : " & ");
        g_string_append(out,
                        is_first && row->title != NULL && self->label_room == 0 ? "\\quad " : "");
        g_string_append(out, cell->spans_next ? "\\multicolumn{2}{c}{" : "");
        g_string_append(out, cell->source->str);
        if (cell->note != NULL) {
            append_mark(g_string_append(out, "\\rlap{"), cell->note, notes);
            g_string_append_c(out, '}');
        }
        g_string_append(out, cell->spans_next ? "}" : "");
        column += cell->spans_next;
        is_first = FALSE;
    }
    g_string_append(out, " \\\\\n");
}

/* Returns the number of columns. */
static guint open_tabular(const ChfLatex *self, GString *out) {
    gboolean wraps = self->label_room > 0;
    guint count = wraps;
    g_string_append(out, wraps
                             ? "\\footnotesize\\setlength{\\tabcolsep}{4pt}\n"
                               "\\begin{tabularx}{\\linewidth}{@{}>{\\raggedright\\hangindent=1em}X"
                             : "\\small\\setlength{\\tabcolsep}{5pt}\n\\begin{tabular}{@{}");
    for (guint column = wraps ? self->n_labels : 0; column < self->n_columns; column++) {
        if (self->widths[column] > 0) {
            g_string_append_c(out, column < self->n_labels ? 'l' : 'r');
            count++;
        }
    }
    g_string_append(out, "}\n\\toprule\n");
    return count;
}

static guint count_lines(guint width, guint room) {
    return room > 0 ? 1 + width * 4 / 3 / room : 1;
}

static guint lines_of(const ChfLatex *self, guint place) {
    const Row *row = row_at(self, place);
    guint width = 0;
    for (guint column = 0; column < self->n_labels; column++) {
        width += cell_at(row, column)->width + 1;
    }
    return count_lines(width, self->label_room) + (row->opens_group && row->title != NULL ? 2 : 0);
}

/* Where the float that begins at `first` ends: between groups, unless that leaves it half empty. */
static guint find_break(const ChfLatex *self, guint first, guint room) {
    g_autoptr(GHashTable) notes = g_hash_table_new(NULL, NULL);
    guint lines = 0;
    guint last_opening = 0;
    for (guint place = first; place < self->rows->len; place++) {
        const Row *row = row_at(self, place);
        last_opening = row->opens_group && lines * 2 > room ? place : last_opening;
        lines += lines_of(self, place);
        for (guint column = 0; column < self->n_columns; column++) {
            const char *note = cell_at(row, column)->note;
            lines += note != NULL && g_hash_table_add(notes, (gpointer)note);
        }
        if (lines > room && place > first) {
            return last_opening > 0 ? last_opening : place;
        }
    }
    return self->rows->len;
}

static void append_body(const ChfLatex *self, guint first, guint end, GPtrArray *notes,
                        GString *out) {
    guint n_columns = open_tabular(self, out);
    append_row(self, row_at(self, 0), notes, out);
    g_string_append(out, "\\midrule\n");
    for (guint place = first; place < end; place++) {
        const Row *row = row_at(self, place);
        if (row->title != NULL && (row->opens_group || place == first)) {
            g_string_append_printf(out, "%s\\multicolumn{%u}{@{}%s}{\\emph{",
                                   place > first ? "\\addlinespace\n" : "", n_columns,
                                   self->label_room > 0 ? "p{0.95\\linewidth}" : "l");
            chf_latex_append_text(out, row->title);
            g_string_append(out, "}} \\\\\n");
        }
        append_row(self, row, notes, out);
    }
    g_string_append_printf(out, "\\bottomrule\n\\end{%s}\n",
                           self->label_room > 0 ? "tabularx" : "tabular");
}

static void append_notes(const char *remarks, GPtrArray *notes, GString *out) {
    g_string_append(out, "\\par\\smallskip\n\\begin{minipage}{\\linewidth}\\footnotesize\n");
    chf_latex_append_text(out, remarks);
    for (guint i = 0; i < notes->len; i++) {
        append_mark(g_string_append(out, "\\par\n"), notes->pdata[i], notes);
        chf_latex_append_text(g_string_append(out, "\\,"), notes->pdata[i]);
    }
    g_string_append(out, "\n\\end{minipage}\n");
}

char *chf_latex_finish(ChfLatex *self, const char *name, const char *caption, const char *remarks) {
    lay_out(self);
    g_autofree char *kinds =
        self->intervals.kinds != 0 ? chf_intervals_describe(self->intervals) : NULL;
    g_autofree char *foot = kinds != NULL
                                ? g_strdup_printf(_("In brackets: %s. %s"), kinds, remarks)
                                : g_strdup(remarks);
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    g_strcanon(ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    const char *kind = self->width > JOURNAL_COLUMN_WIDTH ? "table*" : "table";
    guint taken =
        count_lines(text_width(foot), PAGE_WIDTH) + count_lines(text_width(caption), PAGE_WIDTH);
    guint room = PAGE_LINES - MIN(taken, PAGE_LINES / 2);
    GString *out = g_string_new("% Needs \\usepackage{booktabs,tabularx}.\n");
    for (guint first = 1, part = 0; first < self->rows->len; part++) {
        guint end = find_break(self, first, room);
        g_autoptr(GPtrArray) notes = g_ptr_array_new();
        g_string_append(out, part > 0 && part % MOST_WAITING_FLOATS == 0 ? "\\clearpage\n" : "");
        g_string_append_printf(out, "\\begin{%s}[tp]\n\\centering\n\\caption{", kind);
        chf_latex_append_text(out, caption);
        chf_latex_append_text(out, part > 0 ? _(" (Continued.)") : NULL);
        g_string_append_printf(out, "}\n\\label{tab:%s", ascii);
        g_string_append_printf(out, part > 0 ? "-%u}\n" : "}\n", part + 1);
        append_body(self, first, end, notes, g_string_append(out, "\\smallskip"));
        append_notes(foot, notes, out);
        g_string_append_printf(out, "\\end{%s}\n", kind);
        first = end;
    }
    if (chf_latex_needs_unicode(out->str)) {
        g_string_prepend(out, "% Has characters that pdfLaTeX lacks: use XeLaTeX or LuaLaTeX, with "
                              "ctex for Chinese.\n");
    }
    return g_string_free(out, FALSE);
}
