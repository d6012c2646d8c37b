/* A plot's panels, in a grid on shared axes. */
#pragma once

#include "charts/chf-pane.h"

/* A ChfFrame for each panel, all with the same scales. `whole` takes on their looks. */
GArray *chf_panels_make_frames(ChfFrame *whole, const ChfCanvas *canvas);

/* Whether all the panels would be large enough to read. */
gboolean chf_panels_fit(const ChfFrame *whole, const ChfBox *room);

typedef struct {
    GArray *headings;
    ChfText remark, x_label, y_label;
} ChfPanelTexts;

/* Adds a ChfPane to `panes` for each of the frames that is drawn. */
ChfPanelTexts chf_panels_place(const ChfFrame *whole, GArray *frames, ChfBox room,
                               GPtrArray *panes);
void chf_panel_texts_clear(ChfPanelTexts *self);
void chf_panel_texts_paint(const ChfPanelTexts *self, gboolean dark, cairo_t *cr);
