#include "paper/chf-cluster.h"

#include "core/chf-data.h"
#include "core/chf-error.h"
#include "core/chf-shard.h"
#include "paper/chf-folder.h"
#include "store/chf-journal.h"
#include "store/chf-spend.h"

#include <glib/gi18n.h>

#define BASE_MEBIBYTES 1024

typedef struct {
    gint64 shards, cores, hours;
} Settings;

const ChfParam chf_cluster_params[] = {
    {"shards", N_("Shards"), N_("Each is a task of the job array, with a file of its own"),
     CHF_PARAM_INTEGER, 0, "8", 1, CHF_MAX_SHARDS, 1, .offset = offsetof(Settings, shards)},
    {"cores", N_("Cores"), N_("For each shard"), CHF_PARAM_INTEGER, 0, "1", 1, 1024, 1,
     .offset = offsetof(Settings, cores)},
    {"hours", N_("Hours"), N_("A shard pauses before this limit, and can be submitted again"),
     CHF_PARAM_INTEGER, 0, "4", 1, 1000, 1, .offset = offsetof(Settings, hours)},
    {NULL},
};

static gboolean check_unbought(ChfProject *project, const char *name, GError **error) {
    g_autoptr(ChfExperiment) stored = chf_experiment_load_by_name(project, name, NULL);
    g_autoptr(GPtrArray) answers =
        stored != NULL ? chf_journal_last_answers(project, stored, error) : NULL;
    return stored == NULL ||
           (answers != NULL && chf_design_check_not_imported(stored->design, error) &&
            (answers->len == 0 ||
             chf_refuse(error,
                        _("“%s” has replies from models already, which a cluster would buy again; "
                          "resume it here, or export a duplicate"),
                        name)));
}

ChfDesign *chf_cluster_design(ChfProject *project, gint64 id, JsonObject *json, GError **error) {
    g_autoptr(ChfDesign) design = chf_design_new(json, error);
    ChfSpend spend;
    if (design == NULL || !check_unbought(project, design->name, error) ||
        !chf_spend_read(project, id, &spend, error)) {
        return NULL;
    }
    double left = design->budget_usd - spend.usd - spend.unsure_usd;
    if (!(left < design->budget_usd)) {
        return g_steal_pointer(&design);
    }
    if (left <= 0) {
        chf_refuse(error, _("pilots have used up the spending cap; raise it first"));
        return NULL;
    }
    g_autoptr(JsonObject) reduced = chf_json_copy_object(json);
    chf_json_put(reduced, "budget_usd", chf_json_new_number(left));
    return chf_design_new(reduced, error);
}

/* A shard makes one call at a time at least, so no more may run than a server takes calls. */
static char *limit_at_once(const ChfDesign *design, gint64 shards) {
    g_autoptr(GPtrArray) models = chf_design_models(design);
    gint64 most = shards;
    for (guint i = 0; i < models->len; i++) {
        most = MIN(most, ((const ChfModel *)models->pdata[i])->max_in_flight);
    }
    return most < shards ? g_strdup_printf("%%%ld", (long)most) : g_strdup("");
}

static gint64 count_mebibytes(const ChfDesign *design, gint64 cores) {
    double largest = 0;
    for (guint i = 0; design->game->run_bytes != NULL && i < design->conditions->len; i++) {
        largest = fmax(largest, design->game->run_bytes(design->conditions->pdata[i]));
    }
    return BASE_MEBIBYTES + (gint64)((double)cores * largest / (1 << 20));
}

static void fill(GString *script, const char *blank, gint64 number) {
    g_autofree char *text = g_strdup_printf("%ld", (long)number);
    g_string_replace(script, blank, text, 0);
}

/* Only numbers go into a script, and no text of the user's. */
static gboolean write_script(const ChfFolder *folder, const char *name, const ChfDesign *design,
                             const Settings *settings, GError **error) {
    g_autofree char *source = g_strconcat("cluster/", name, NULL);
    g_autofree char *text = chf_data_text(source);
    g_autoptr(GString) script = g_string_new(text);
    g_autofree char *at_once = limit_at_once(design, settings->shards);
    g_string_replace(script, "@AT_ONCE@", at_once, 0);
    fill(script, "@SHARDS@", settings->shards);
    fill(script, "@CORES@", settings->cores);
    fill(script, "@HOURS@", settings->hours);
    fill(script, "@MEBIBYTES@", count_mebibytes(design, settings->cores));
    g_autofree char *path = chf_folder_place(folder, name);
    return g_file_set_contents_full(path, script->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0777,
                                    error);
}

/* A design holds its networks, twins and policies, which may make it too large to be read back. */
static gboolean write_design(const ChfFolder *folder, const ChfDesign *design, GError **error) {
    g_autofree char *path = chf_folder_place(folder, "design.json");
    g_autofree char *text = chf_json_object_text(design->json, CHF_JSON_PRETTY);
    g_autoptr(JsonObject) reread =
        g_file_set_contents(path, text, -1, error) ? chf_design_read_file(path, error) : NULL;
    g_prefix_error(error, "design.json: ");
    return reread != NULL;
}

gboolean chf_cluster_export(const ChfDesign *design, JsonObject *given, const char *path,
                            GError **error) {
    g_autoptr(JsonObject) resolved = json_object_new();
    if (!chf_params_resolve(chf_cluster_params, given, "", resolved, error) ||
        !chf_shard_check_design(design, error)) {
        return FALSE;
    }
    Settings settings = {0};
    chf_params_read(chf_cluster_params, resolved, &settings);
    settings.shards = MIN(settings.shards, chf_design_count_runs(design));
    ChfFolder folder = {0};
    g_auto(GStrv) scripts = chf_data_list("cluster");
    gboolean written =
        chf_folder_begin(&folder, path, error) && write_design(&folder, design, error);
    for (char **name = scripts; written && *name != NULL; name++) {
        written = write_script(&folder, *name, design, &settings, error);
    }
    written = written && chf_folder_finish(&folder, error);
    chf_folder_clear(&folder);
    return written;
}
