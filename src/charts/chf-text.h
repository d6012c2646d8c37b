/* Plain text, measured and wrapped. It holds no Pango object, so it may move between threads. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* The height of a line, in font sizes. It is fixed, as fallback fonts would make rows uneven. */
#define CHF_LINE_HEIGHT 1.25

typedef struct {
    double size;
    gboolean bold;
    gboolean centred;    /* each line, within the widest */
    double max_width;    /* 0: never wrapped or shortened */
    int max_lines;       /* at least one is shown */
    gboolean cut_middle; /* where the ellipsis goes, if not at the end */
} ChfTextStyle;

typedef struct {
    char *string; /* as shown; NULL for no text, which takes no room */
    ChfTextStyle style;
    gboolean shortened;
    double width, height;
    double x, y; /* the top left corner, for the owner to set */
} ChfText;

/* `string` may be NULL. */
ChfText chf_text_make(const char *string, ChfTextStyle style);
/* Whether valid UTF-8 would be shown whole. */
gboolean chf_text_fits(const char *string, const ChfTextStyle *style);
void chf_text_clear(ChfText *text);
void chf_text_paint(const ChfText *text, cairo_t *cr);
void chf_text_paint_struck(const ChfText *text, cairo_t *cr);

/* A rim around its letters, to be painted first, which keeps them clear of what lies beneath. */
void chf_text_paint_halo(const ChfText *text, cairo_t *cr);

/* Paints text that reads upwards, from `x`, `y` as its bottom left corner. */
void chf_text_paint_upwards(const ChfText *text, cairo_t *cr);

/* An array of ChfText that clears its elements. */
GArray *chf_text_array_new(void);
void chf_text_array_paint(const GArray *texts, cairo_t *cr);

/* The place of the text that covers `x`, `y`, counting `indent` to its left; or -1. */
int chf_text_array_find(const GArray *texts, double x, double y, double indent);
