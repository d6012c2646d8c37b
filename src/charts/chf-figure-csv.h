#pragma once

/* The first line of chf_figure_csv(), without its line end. */
#define CHF_FIGURE_CSV_HEADER                                                                      \
    "panel,facet,mark,series,x_label,y_label,x_category,y_category,x,x_low,x_high,y,y_low,y_high," \
    "value,value_low,value_high,start,end,n,replication,note"

#define CHF_FIGURE_CSV_MARK "\xef\xbb\xbf"
