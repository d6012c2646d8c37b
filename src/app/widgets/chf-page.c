#include "app/widgets/chf-page.h"

typedef struct {
    ChfStudy *study;
    guint changes;
    guint refresh_source;
} ChfPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(ChfPage, chf_page, ADW_TYPE_BIN)

/* In the order of ChfChange's bits. */
static const char *const study_signals[] = {"edited",   "reshaped", "checked", "progressed",
                                            "reported", "piloted",  "graded"};

static gboolean refresh(gpointer data) {
    ChfPage *self = data;
    ChfPagePrivate *priv = chf_page_get_instance_private(self);
    guint changes = priv->changes;
    priv->refresh_source = 0;
    if (priv->study != NULL && gtk_widget_get_mapped(GTK_WIDGET(self))) {
        priv->changes = 0;
        CHF_PAGE_GET_CLASS(self)->refresh(self, priv->study, changes);
    }
    return G_SOURCE_REMOVE;
}

/* Later, as the change may come from a widget that the refresh replaces; but before the next frame.
 */
static void schedule(ChfPage *self) {
    ChfPagePrivate *priv = chf_page_get_instance_private(self);
    if (priv->refresh_source == 0 && priv->changes != 0) {
        priv->refresh_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
    }
}

static void on_study_signal(ChfStudy *study, ChfPage *self) {
    ChfPagePrivate *priv = chf_page_get_instance_private(self);
    const char *name = g_signal_name(g_signal_get_invocation_hint(study)->signal_id);
    for (guint i = 0; i < G_N_ELEMENTS(study_signals); i++) {
        priv->changes |= (guint)g_str_equal(name, study_signals[i]) << i;
    }
    schedule(self);
}

void chf_page_set_study(ChfPage *self, ChfStudy *study) {
    ChfPagePrivate *priv = chf_page_get_instance_private(self);
    if (priv->study == study) {
        return;
    }
    if (priv->study != NULL) {
        g_signal_handlers_disconnect_by_data(priv->study, self);
        if (CHF_PAGE_GET_CLASS(self)->reset != NULL) {
            CHF_PAGE_GET_CLASS(self)->reset(self);
        }
    }
    g_set_object(&priv->study, study);
    for (guint i = 0; study != NULL && i < G_N_ELEMENTS(study_signals); i++) {
        g_signal_connect(study, study_signals[i], G_CALLBACK(on_study_signal), self);
    }
    priv->changes = study != NULL ? G_MAXUINT : 0;
    schedule(self);
}

ChfStudy *chf_page_get_study(gpointer page) {
    return ((ChfPagePrivate *)chf_page_get_instance_private(CHF_PAGE(page)))->study;
}

ChfStudy *chf_page_find_study(gpointer widget) {
    return chf_page_get_study(gtk_widget_get_ancestor(widget, CHF_TYPE_PAGE));
}

/* AdwViewStack leaves its other pages in sight of screen readers. */
static void on_mapped_or_unmapped(ChfPage *self) {
    gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_HIDDEN,
                                !gtk_widget_get_mapped(GTK_WIDGET(self)), -1);
    schedule(self);
}

static void chf_page_dispose(GObject *object) {
    ChfPagePrivate *priv = chf_page_get_instance_private(CHF_PAGE(object));
    chf_page_set_study(CHF_PAGE(object), NULL);
    g_clear_handle_id(&priv->refresh_source, g_source_remove);
    G_OBJECT_CLASS(chf_page_parent_class)->dispose(object);
}

static void chf_page_class_init(ChfPageClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = chf_page_dispose;
}

static void chf_page_init(ChfPage *self) {
    g_signal_connect_after(self, "map", G_CALLBACK(on_mapped_or_unmapped), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(on_mapped_or_unmapped), NULL);
}
