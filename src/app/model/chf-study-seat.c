/* A study's seat, through which a person plays while it runs. */
#include "app/model/chf-study-private.h"
#include "core/chf-error.h"
#include "core/chf-person.h"

#include <glib/gi18n.h>

/* Takes the scene, which may be NULL. */
static void set_scene(ChfStudy *self, ChfScene *scene) {
    g_clear_pointer(&self->scene, chf_scene_unref);
    self->scene = scene;
}

static void look(ChfStudy *self) {
    g_autoptr(ChfScene) scene = self->seat != NULL ? chf_seat_look(self->seat) : NULL;
    if (scene != NULL && scene != self->left_scene) {
        set_scene(self, g_steal_pointer(&scene));
    }
}

static gboolean on_new_scene(gpointer study) {
    look(study);
    g_signal_emit_by_name(study, "progressed");
    return G_SOURCE_REMOVE;
}

/* On any thread. The job that runs the study keeps it alive. */
static void on_change(gpointer study) {
    g_idle_add_full(G_PRIORITY_DEFAULT, on_new_scene, g_object_ref(study), g_object_unref);
}

void chf_study_open_seat(ChfStudy *self) {
    if (chf_people_count(self->experiment->design->conditions) > 0) {
        self->seat = chf_seat_new(on_change, self);
    }
}

void chf_study_close_seat(ChfStudy *self) {
    look(self);
    g_clear_pointer(&self->seat, chf_seat_free);
    self->left_scene = NULL;
}

void chf_study_recall_scene(ChfStudy *self, ChfScene *scene) {
    if (self->seat == NULL && (self->scene == NULL || self->scene->state != CHF_SCENE_OVER ||
                               self->scene->experiment != self->experiment)) {
        set_scene(self, scene != NULL ? chf_scene_ref(scene) : NULL);
    }
}

gboolean chf_study_answer(ChfStudy *self, const ChfScene *scene, ChfEntry *entry, GError **error) {
    entry->blamed = -1;
    return self->seat != NULL ? chf_seat_answer(self->seat, scene, entry, error)
                              : chf_refuse(error, _("The game is paused."));
}

void chf_study_go_on(ChfStudy *self, const ChfScene *scene) {
    if (!scene->has_next) {
        self->left_scene = self->seat != NULL ? scene : NULL;
        set_scene(self, NULL);
        g_signal_emit_by_name(self, "progressed");
    } else if (self->seat != NULL) {
        chf_seat_go_on(self->seat, scene);
    } else {
        chf_study_run(self, CHF_CONSENT_NONE);
    }
}
