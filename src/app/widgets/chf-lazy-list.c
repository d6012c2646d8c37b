#include "app/widgets/chf-lazy-list.h"

/* A view makes and measures about this many rows, however few it shows. */
#define ROWS_OF_A_VIEW 200
#define ROWS_PER_FRAME 25
#define FRAME_MILLISECONDS 25

#define CHF_TYPE_LAZY_LIST (chf_lazy_list_get_type())
G_DECLARE_FINAL_TYPE(ChfLazyList, chf_lazy_list, CHF, LAZY_LIST, GObject)

struct _ChfLazyList {
    GObject parent_instance;
    guint length, whole_length;
};

static GType get_item_type(GListModel *list) {
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *list) {
    return CHF_LAZY_LIST(list)->length;
}

static gpointer get_item(GListModel *list, guint position) {
    return position < get_n_items(list) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void init_list_model(GListModelInterface *iface) {
    iface->get_item_type = get_item_type;
    iface->get_n_items = get_n_items;
    iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(ChfLazyList, chf_lazy_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_list_model))

static void chf_lazy_list_class_init(ChfLazyListClass *klass) {
}

static void chf_lazy_list_init(ChfLazyList *self) {
}

GListModel *chf_lazy_list_new(guint n) {
    ChfLazyList *self = g_object_new(CHF_TYPE_LAZY_LIST, NULL);
    self->length = self->whole_length = n;
    return G_LIST_MODEL(self);
}

/* In two steps, or GTK would search all the new items for the ones that it had. */
void chf_lazy_list_reset(GListModel *list, guint n) {
    ChfLazyList *self = CHF_LAZY_LIST(list);
    guint before = self->length;
    self->length = 0;
    g_list_model_items_changed(list, 0, before, 0);
    self->length = self->whole_length = n;
    g_list_model_items_changed(list, 0, 0, n);
}

void chf_lazy_list_reach(GListModel *list, guint position) {
    ChfLazyList *self = CHF_LAZY_LIST(list);
    guint before = self->length;
    if (position >= before) {
        self->length =
            position < ROWS_OF_A_VIEW ? MIN(position + 1, self->whole_length) : self->whole_length;
        g_list_model_items_changed(list, before, 0, self->length - before);
    }
}

static gboolean grow(gpointer list) {
    ChfLazyList *self = list;
    chf_lazy_list_reach(list, self->length + ROWS_PER_FRAME - 1);
    return self->length < self->whole_length;
}

void chf_lazy_list_reset_gently(GListModel *list, guint n) {
    chf_lazy_list_reset(list, MIN(n, ROWS_PER_FRAME));
    CHF_LAZY_LIST(list)->whole_length = n;
    g_timeout_add_full(G_PRIORITY_LOW, FRAME_MILLISECONDS, grow, g_object_ref(list),
                       g_object_unref);
}

typedef struct {
    ChfRowFunc make;
    gpointer data;
    GDestroyNotify destroy;
    GHashTable *bound; /* of GtkListItem */
} Rows;

static void free_rows(gpointer data) {
    Rows *rows = data;
    if (rows->destroy != NULL) {
        rows->destroy(rows->data);
    }
    g_hash_table_unref(rows->bound);
    g_free(rows);
}

static void fill(GtkListItem *item, gpointer unused, Rows *rows) {
    gtk_list_item_set_child(item, rows->make(gtk_list_item_get_position(item), rows->data));
}

static void on_bind(GtkListItemFactory *factory, GtkListItem *item, Rows *rows) {
    g_hash_table_add(rows->bound, item);
    fill(item, NULL, rows);
}

static void on_unbind(GtkListItemFactory *factory, GtkListItem *item, Rows *rows) {
    g_hash_table_remove(rows->bound, item);
    gtk_list_item_set_child(item, NULL);
}

GtkListItemFactory *chf_row_factory_new(ChfRowFunc make, gpointer data, GDestroyNotify destroy) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    Rows *rows =
        g_memdup2(&(Rows){make, data, destroy, g_hash_table_new(NULL, NULL)}, sizeof(Rows));
    g_object_set_data_full(G_OBJECT(factory), "chf-rows", rows, free_rows);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), rows);
    g_signal_connect(factory, "unbind", G_CALLBACK(on_unbind), rows);
    return factory;
}

void chf_row_factory_refresh(GtkListItemFactory *factory) {
    Rows *rows = g_object_get_data(G_OBJECT(factory), "chf-rows");
    g_hash_table_foreach(rows->bound, (GHFunc)fill, rows);
}

GListModel *chf_lazy_list_attach(GtkListView *view, gboolean selectable, ChfRowFunc make,
                                 gpointer data) {
    GListModel *list = chf_lazy_list_new(0);
    g_autoptr(GtkListItemFactory) factory = chf_row_factory_new(make, data, NULL);
    g_autoptr(GtkSelectionModel) selection =
        selectable ? GTK_SELECTION_MODEL(gtk_single_selection_new(list))
                   : GTK_SELECTION_MODEL(gtk_no_selection_new(list));
    gtk_list_view_set_factory(view, factory);
    gtk_list_view_set_model(view, selection);
    return list;
}
