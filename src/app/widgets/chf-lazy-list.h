/* Lists that cost nothing for the rows that are not shown. */
#pragma once

#include <gtk/gtk.h>

/* `n` plain GObjects: a row knows itself by its position. */
GListModel *chf_lazy_list_new(guint n);

/* Gives the list another length and has every row made again. */
void chf_lazy_list_reset(GListModel *list, guint n);

/* Likewise, but the rows come over a few frames, so that none takes long. */
void chf_lazy_list_reset_gently(GListModel *list, guint n);
/* Brings them up to `position` at once. */
void chf_lazy_list_reach(GListModel *list, guint position);

typedef GtkWidget *(*ChfRowFunc)(guint position, gpointer data);

/* A factory whose rows `make` builds from their positions. */
GtkListItemFactory *chf_row_factory_new(ChfRowFunc make, gpointer data, GDestroyNotify destroy);

/* Gives a view an empty lazy list, which the view owns, and such a factory. A view that can select
 * gets a GtkSingleSelection. */
GListModel *chf_lazy_list_attach(GtkListView *view, gboolean selectable, ChfRowFunc make,
                                 gpointer data);

/* Makes the rows that exist again, without moving the view. */
void chf_row_factory_refresh(GtkListItemFactory *factory);
