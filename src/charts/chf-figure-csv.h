/* A row for each mark of a figure. */
#pragma once

#include "charts/chf-figure.h"

#include <gio/gio.h>

#define CHF_FIGURE_CSV_HEADER                                                                      \
    "panel,facet,mark,series,key,x_label,y_label,x_category,y_category,x,x_low,x_high,y,y_low,y_"  \
    "high,value,value_low,value_high,start,end,n,replication,note"

gboolean chf_figure_csv_write(const ChfFigure *figure, gboolean for_excel, GOutputStream *stream,
                              GError **error);
