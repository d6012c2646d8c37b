#include "charts/chf-category-names.h"

#include "charts/chf-labels.h"

/* In font sizes. */
#define FONT 0.9
#define LEAST_FONT 0.5
#define LEAST_LEVEL_FONT 0.75
#define LEAST_WHOLE_FONT 0.65
#define GAP 0.4
#define GAP_BETWEEN_PHRASES 0.9 /* or they would read as one */

#define FONT_STEPS 4
#define OVERDRAFT 1.5 /* of the depth, rather than shorten a name */

static GArray *fit(char **names, guint stride, ChfTextStyle style) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; names[i] != NULL; i++) {
        g_ptr_array_add(labels, names[i]);
        if (i % stride == 0)
            g_array_append_val(chosen, i);
    }
    return chf_labels_fit(labels, chosen, style);
}

/* In font sizes: what cannot be wrapped without breaking a word. Chinese wraps anywhere, but is
 * hard to read at fewer than four characters to a line. */
static double measure_longest_word(char **names) {
    double longest = 0;
    for (char **name = names; *name != NULL; name++) {
        g_auto(GStrv) words = g_strsplit_set(*name, " -", -1);
        for (char **word = words; *word != NULL; word++) {
            ChfText text = chf_text_make(*word, (ChfTextStyle){.size = 1});
            gboolean wide = text.string != NULL && g_unichar_iswide(g_utf8_get_char(text.string));
            longest = fmax(longest, wide ? fmin(text.width, 4) : text.width);
            chf_text_clear(&text);
        }
    }
    return longest;
}

static gboolean all_fit(char **names, const ChfTextStyle *style) {
    gboolean fit = TRUE;
    for (char **name = names; *name != NULL && fit; name++) {
        g_autofree char *valid = g_utf8_make_valid(*name, -1);
        fit = chf_text_fits(valid, style);
    }
    return fit;
}

/* Names are shortened only once a smaller font and more depth have both failed. */
static ChfTextStyle choose_row_style(char **names, double slot, double depth, double em) {
    /* Rows of single lines need less than a paragraph's leading. */
    double largest = fmin(FONT * em, fmax(LEAST_FONT * em, slot / 1.1));
    double smallest = fmin(largest, LEAST_WHOLE_FONT * em);
    double word = measure_longest_word(names);
    ChfTextStyle style = {0};
    for (int attempt = 0; attempt < 2 * FONT_STEPS; attempt++) {
        int step = attempt % FONT_STEPS;
        style.size = largest + (smallest - largest) * step / (FONT_STEPS - 1);
        style.max_width = fmax(depth * (attempt < FONT_STEPS ? 1 : OVERDRAFT), em);
        style.max_lines = (int)fmin(slot / (CHF_LINE_HEIGHT * style.size), 3);
        /* Wrapped names need a gap, to show where one ends. */
        style.max_lines -=
            style.max_lines > 1 && slot < (style.max_lines * CHF_LINE_HEIGHT + 0.15) * style.size;
        if (word * style.size <= style.max_width && all_fit(names, &style))
            break;
    }
    return style;
}

static gboolean try_level(ChfCategoryNames *self, char **names, double slot, double em) {
    gboolean has_phrases = FALSE;
    for (char **name = names; *name != NULL; name++)
        has_phrases |= strchr(*name, ' ') != NULL;
    double width = slot - GAP * em;
    if (width < em / 2)
        return FALSE;
    double size = fmin(FONT * em, width / measure_longest_word(names));
    if (size < LEAST_LEVEL_FONT * em)
        return FALSE;
    if (has_phrases)
        width = fmax(slot - GAP_BETWEEN_PHRASES * em, size * measure_longest_word(names));
    ChfTextStyle style = {.size = size, .centred = TRUE, .max_width = width, .max_lines = 3};
    if (!all_fit(names, &style))
        return FALSE;
    g_autoptr(GArray) texts = fit(names, 1, style);
    double depth = 0;
    for (guint i = 0; names[i] != NULL; i++) {
        const ChfText *text = &g_array_index(texts, ChfText, i);
        gboolean is_one_line = text->height < 1.5 * CHF_LINE_HEIGHT * size;
        if (is_one_line && strchr(names[i], ' ') != NULL &&
            text->width > slot - GAP_BETWEEN_PHRASES * em)
            return FALSE;
        depth = fmax(depth, text->height);
    }
    self->texts = g_steal_pointer(&texts);
    self->depth = depth;
    return TRUE;
}

ChfCategoryNames chf_category_names_make(char **all, const ChfScale *scale, gboolean level,
                                         double length, double most_depth, double em) {
    ChfCategoryNames self = {.stride = 1};
    if (all == NULL || *all == NULL) {
        self.texts = chf_text_array_new();
        return self;
    }
    guint count = (guint)(scale->high - scale->low);
    g_autofree char **names = g_new0(char *, count + 1);
    memcpy(names, all + (gsize)ceil(scale->low), count * sizeof *names);
    double slot = fmax(length, em) / count;
    if (level && try_level(&self, names, slot, em))
        return self;

    self.stride = (guint)ceil(LEAST_FONT * em / slot);
    self.texts = fit(names, self.stride, choose_row_style(names, slot, most_depth, em));
    self.upwards = level;
    for (guint i = 0; i < self.texts->len; i++)
        self.depth = fmax(self.depth, g_array_index(self.texts, ChfText, i).width);
    return self;
}

void chf_category_names_clear(ChfCategoryNames *self) {
    g_clear_pointer(&self->texts, g_array_unref);
}

void chf_category_names_place(ChfCategoryNames *self, const ChfScale *scale, gboolean level,
                              double edge) {
    for (guint i = 0; i < self->texts->len; i++) {
        ChfText *text = &g_array_index(self->texts, ChfText, i);
        double middle = chf_scale_map(scale, ceil(scale->low) + i * self->stride);
        if (level) {
            text->x = middle - (self->upwards ? text->height : text->width) / 2;
            text->y = edge + (self->upwards ? text->width : 0);
        } else {
            text->x = edge - text->width;
            text->y = middle - text->height / 2;
        }
    }
}

void chf_category_names_paint(const ChfCategoryNames *self, cairo_t *cr) {
    for (guint i = 0; i < self->texts->len; i++)
        (self->upwards ? chf_text_paint_upwards
                       : chf_text_paint)(&g_array_index(self->texts, ChfText, i), cr);
}
