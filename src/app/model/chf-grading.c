#include "app/model/chf-grading.h"

#include "app/model/chf-job.h"
#include "app/model/chf-library.h"
#include "app/model/chf-pass-draft.h"

#define SAVE_MILLISECONDS 200

G_DEFINE_FINAL_TYPE(ChfGrading, chf_grading, G_TYPE_OBJECT)

const char *chf_grading_name(const ChfGrading *self) {
    return self->pass != NULL ? self->pass->name
                              : json_object_get_string_member(self->draft, "name");
}

gboolean chf_grading_has_judge(const ChfGrading *self) {
    return self->pass != NULL && self->pass->scorer == CHF_SCORER_JUDGE;
}

gboolean chf_grading_is_saving(const ChfGrading *self) {
    return self->save_source != 0 || self->saves_under_way > 0;
}

static void take_pass(ChfGrading *self, ChfPass *pass) {
    g_clear_pointer(&self->pass, chf_pass_unref);
    self->pass = pass;
    g_clear_pointer(&self->agreement, g_free);
    chf_grading_doubt(self);
}

typedef struct {
    gint64 *id;
    ChfExperiment *subject;
    JsonObject *draft;
    void (*then)(ChfGrading *self);
    ChfPass *saved;
} Save;

static gboolean save_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Save *save = job;
    g_autoptr(ChfPass) wanted = chf_pass_new(save->subject, save->draft, error);
    save->saved = wanted != NULL ? chf_pass_save(project, wanted, *save->id, error) : NULL;
    if (save->saved != NULL) {
        *save->id = save->saved->id;
    }
    return save->saved != NULL;
}

static void save_done(gpointer owner, gpointer job, const GError *error) {
    ChfGrading *self = owner;
    Save *save = job;
    self->saves_under_way--;
    g_clear_error(&self->mistake);
    if (error != NULL) {
        self->mistake = g_error_copy(error);
        self->counted |= self->pass == NULL;
    } else {
        take_pass(self, g_steal_pointer(&save->saved));
    }
    if (save->then != NULL) {
        save->then(self);
    }
    g_signal_emit_by_name(self, "changed");
}

static void save_clear(gpointer job) {
    Save *save = job;
    chf_experiment_unref(save->subject);
    json_object_unref(save->draft);
    g_clear_pointer(&save->saved, chf_pass_unref);
}

void chf_grading_save(ChfGrading *self, void (*then)(ChfGrading *self)) {
    static const ChfJobType type = {save_work, save_done, save_clear, sizeof(Save),
                                    .in_order = TRUE};
    g_clear_handle_id(&self->save_source, g_source_remove);
    self->saves_under_way++;
    self->edited_while_running = FALSE;
    chf_job_start(&type, self->path, self, NULL,
                  &(Save){&self->id, chf_experiment_ref(self->subject),
                          chf_json_copy_object(self->draft), then});
}

static void on_save_time(gpointer data) {
    CHF_GRADING(data)->save_source = 0;
    chf_grading_save(data, NULL);
}

void chf_grading_touch(ChfGrading *self) {
    chf_pass_draft_adopt_model(self->draft, self->library);
    /* The run has claimed the pass, so an edit to its model waits for it. */
    self->edited_while_running = self->pause != NULL;
    if (self->save_source == 0 && self->pause == NULL) {
        self->save_source = g_timeout_add_once(SAVE_MILLISECONDS, on_save_time, self);
    }
    g_signal_emit_by_name(self, "changed");
}

void chf_grading_reshape(ChfGrading *self) {
    self->shape++;
    chf_grading_touch(self);
}

static void show_pass(ChfGrading *self) {
    g_clear_pointer(&self->draft, json_object_unref);
    g_clear_error(&self->mistake);
    self->draft = chf_json_copy_object(self->pass->json);
    chf_library_absorb(self->library, self->draft);
    self->shape++;
}

void chf_grading_revert(ChfGrading *self) {
    g_clear_handle_id(&self->save_source, g_source_remove);
    show_pass(self);
    g_signal_emit_by_name(self, "changed");
}

static gboolean read_alike(const ChfPass *a, const ChfPass *b) {
    g_autofree char *first = chf_json_object_text(a->json, CHF_JSON_COMPACT);
    g_autofree char *second = chf_json_object_text(b->json, CHF_JSON_COMPACT);
    return g_str_equal(first, second);
}

/* A level gets its id when the pass is next saved, which another program may have done. */
static gboolean have_same_ids(const ChfPass *a, const ChfPass *b) {
    GPtrArray *first = a->scoring->design->conditions;
    GPtrArray *second = b->scoring->design->conditions;
    gboolean same = a->subject == b->subject;
    for (guint i = 0; same && i < first->len; i++) {
        same = ((ChfCondition *)first->pdata[i])->id == ((ChfCondition *)second->pdata[i])->id;
    }
    return same;
}

void chf_grading_follow(ChfGrading *self, ChfPass *stored) {
    g_clear_pointer(&self->subject, chf_experiment_unref);
    self->subject = chf_experiment_ref(stored->subject);
    gboolean alike = read_alike(self->pass, stored);
    if (self->pause != NULL || chf_grading_is_saving(self) ||
        (alike && have_same_ids(self->pass, stored))) {
        chf_grading_poll(self);
        return;
    }
    take_pass(self, chf_pass_ref(stored));
    if (!alike && self->mistake == NULL) {
        show_pass(self);
    }
}

void chf_grading_close(ChfGrading *self) {
    if (self->save_source != 0) {
        chf_grading_save(self, NULL);
    }
    chf_grading_pause(self);
}

static ChfGrading *new_empty(const char *path, JsonArray *library, ChfExperiment *subject) {
    ChfGrading *self = g_object_new(CHF_TYPE_GRADING, NULL);
    self->path = g_strdup(path);
    self->library = json_array_ref(library);
    self->subject = chf_experiment_ref(subject);
    return self;
}

ChfGrading *chf_grading_new(const char *path, JsonArray *library, ChfExperiment *subject,
                            JsonObject *draft) {
    ChfGrading *self = new_empty(path, library, subject);
    self->draft = draft;
    chf_pass_draft_adopt_model(draft, library);
    chf_grading_save(self, NULL);
    return self;
}

ChfGrading *chf_grading_new_stored(const char *path, JsonArray *library, ChfPass *pass) {
    ChfGrading *self = new_empty(path, library, pass->subject);
    self->id = pass->id;
    take_pass(self, chf_pass_ref(pass));
    show_pass(self);
    return self;
}

static void chf_grading_finalize(GObject *object) {
    ChfGrading *self = CHF_GRADING(object);
    g_clear_handle_id(&self->save_source, g_source_remove);
    chf_grading_drop_readings(self);
    g_clear_pointer(&self->pass, chf_pass_unref);
    g_clear_error(&self->mistake);
    chf_stop_clear(&self->stop);
    chf_experiment_unref(self->subject);
    json_object_unref(self->draft);
    json_array_unref(self->library);
    g_free(self->path);
    G_OBJECT_CLASS(chf_grading_parent_class)->finalize(object);
}

static void chf_grading_class_init(ChfGradingClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_grading_finalize;
    g_signal_new("changed", CHF_TYPE_GRADING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("failed", CHF_TYPE_GRADING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void chf_grading_init(ChfGrading *self) {
}
