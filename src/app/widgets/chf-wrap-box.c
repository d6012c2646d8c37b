#include "app/widgets/chf-wrap-box.h"

#define GAP 4

struct _ChfWrapBox {
    GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE(ChfWrapBox, chf_wrap_box, GTK_TYPE_WIDGET)

/* Returns the height that the children take at this width. */
static int lay_out(GtkWidget *box, int width, gboolean allocating) {
    gboolean mirrored = gtk_widget_get_direction(box) == GTK_TEXT_DIR_RTL;
    GtkAllocation place = {0};
    int bottom = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(box); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        if (!gtk_widget_should_layout(child)) {
            continue;
        }
        int least = 0;
        gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least, &place.width, NULL, NULL);
        place.width = MAX(least, MIN(place.width, width));
        gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, place.width, NULL, &place.height, NULL,
                           NULL);
        if (place.x > 0 && place.x + place.width > width) {
            place.x = 0;
            place.y = bottom + GAP;
        }
        if (allocating) {
            GtkAllocation shown = place;
            gboolean ends_line = gtk_widget_get_next_sibling(child) == NULL &&
                                 gtk_widget_get_halign(child) == GTK_ALIGN_END;
            shown.width = ends_line ? MAX(place.width, width - place.x) : place.width;
            shown.x = mirrored ? width - place.x - shown.width : place.x;
            gtk_widget_size_allocate(child, &shown, -1);
        }
        place.x += place.width + GAP;
        bottom = MAX(bottom, place.y + place.height);
    }
    return bottom;
}

static void measure(GtkWidget *box, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
    if (orientation == GTK_ORIENTATION_VERTICAL) {
        *minimum = *natural = lay_out(box, for_size >= 0 ? for_size : G_MAXINT / 2, FALSE);
        return;
    }
    *minimum = *natural = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(box); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        int least = 0;
        int wanted = 0;
        gtk_widget_measure(child, orientation, -1, &least, &wanted, NULL, NULL);
        *minimum = MAX(*minimum, least);
        *natural += wanted + GAP;
    }
}

static void size_allocate(GtkWidget *box, int width, int height, int baseline) {
    lay_out(box, width, TRUE);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *box) {
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void chf_wrap_box_dispose(GObject *object) {
    for (GtkWidget *child = NULL;
         (child = gtk_widget_get_first_child(GTK_WIDGET(object))) != NULL;) {
        gtk_widget_unparent(child);
    }
    G_OBJECT_CLASS(chf_wrap_box_parent_class)->dispose(object);
}

static void chf_wrap_box_class_init(ChfWrapBoxClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = chf_wrap_box_dispose;
    GTK_WIDGET_CLASS(klass)->measure = measure;
    GTK_WIDGET_CLASS(klass)->size_allocate = size_allocate;
    GTK_WIDGET_CLASS(klass)->get_request_mode = get_request_mode;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void chf_wrap_box_init(ChfWrapBox *self) {
}

GtkWidget *chf_wrap_box_new(void) {
    return g_object_new(CHF_TYPE_WRAP_BOX, "hexpand", TRUE, NULL);
}

GtkWidget *chf_wrap_box_add(GtkWidget *box, GtkWidget *child) {
    gtk_widget_set_parent(child, box);
    return child;
}
