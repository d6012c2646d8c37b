/* Writes a plot to a file whose extension picks the format: .png, .pdf or .svg. */
#pragma once

#include "charts/chf-plot.h"

typedef struct {
    double width_mm, height_mm;
    double dpi;
} ChfFigureSize;

/* Below the least size, 8 pt labels leave no room for the data. */
#define CHF_FIGURE_LEAST_MM 40
#define CHF_FIGURE_MOST_MM 1000
#define CHF_FIGURE_LEAST_DPI 50
#define CHF_FIGURE_MOST_DPI 2400

#define CHF_FIGURE_SIZE_DEFAULT ((ChfFigureSize){.width_mm = 160, .height_mm = 110, .dpi = 300})

/* Refuses an unknown extension or a size past the limits, before any work is done. */
gboolean chf_figure_check(const char *path, const ChfFigureSize *size, GError **error);

/* The file is written whole or not at all. */
gboolean chf_figure_save(ChfPlot *plot, const char *path, const ChfFigureSize *size,
                         GError **error);
