#include "scoring/chf-verdicts.h"

#include "core/chf-error.h"
#include "scoring/chf-scoring-game.h"

#include <glib/gi18n.h>

gboolean chf_verdicts_check(const ChfPass *pass, JsonObject *labels, GError **error) {
    gboolean sound = labels != NULL;
    if (sound) {
        CHF_JSON_FOREACH(labels, key, node) {
            sound &= chf_label_read(pass->rubric, key, node, &(guint){0}, &(int){0});
        }
    }
    if (!sound) {
        g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE, _("the labels of “%s” are damaged"),
                    pass->name);
    }
    return sound;
}

typedef struct {
    const ChfPass *pass;
    ChfVerdictsFunc func;
    gpointer data;
} Reading;

static gboolean decode(const ChfOutcome *outcome, gpointer data, GError **error) {
    const Reading *reading = data;
    const char *text = outcome->values[CHF_SCORING_VERDICTS].text;
    g_autoptr(JsonObject) labels = text != NULL ? chf_json_parse_object(text, -1, NULL) : NULL;
    return chf_verdicts_check(reading->pass, labels, error) &&
           reading->func(outcome, labels, reading->data, error);
}

gboolean chf_verdicts_read(ChfProject *project, const ChfPass *pass, guint cell,
                           ChfRange replications, ChfVerdictsFunc func, gpointer data,
                           GError **error) {
    return pass->id == 0 ||
           chf_runs_read(project, pass->scoring->design->conditions->pdata[cell], replications,
                         CHF_READ_COLUMNS, decode, &(Reading){pass, func, data}, error);
}

ChfSheet *chf_verdicts_blank_sheet(ChfProject *project, const ChfPass *pass, guint cell,
                                   gint64 replication, GError **error) {
    const ChfExperiment *subject = pass->subject;
    return chf_experiment_check_playable(pass->scoring, error)
               ? chf_sheet_load(project, subject, subject->design->conditions->pdata[cell],
                                replication, pass->rubric, error)
               : NULL;
}

static gboolean fill_sheet(const ChfOutcome *scoring, JsonObject *labels, gpointer sheet,
                           GError **error) {
    return chf_sheet_read_labels(sheet, labels, error);
}

ChfSheet *chf_verdicts_of_run(ChfProject *project, const ChfPass *pass, guint cell,
                              gint64 replication, GError **error) {
    g_autoptr(ChfSheet) sheet = chf_verdicts_blank_sheet(project, pass, cell, replication, error);
    gboolean read = sheet != NULL &&
                    chf_verdicts_read(project, pass, cell, (ChfRange){replication, replication},
                                      fill_sheet, sheet, error);
    return read ? g_steal_pointer(&sheet) : NULL;
}
