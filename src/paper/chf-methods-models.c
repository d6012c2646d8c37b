/* Which models answered, when, and how they were sampled, from the journal. */
#include "analysis/chf-prose.h"
#include "core/chf-provider.h"
#include "paper/chf-methods-private.h"

#include <glib/gi18n.h>

typedef struct {
    GPtrArray *keys, *values; /* a list of alternatives for each key */
    gboolean has_seed, has_schema;
} Sampling;

static void gather(Sampling *sampling, JsonObject *request) {
    /* The context's size grows with a long prompt, and changes no reply. */
    static const char *const not_sampling[] = {"model",       "messages", "system", "stream",
                                               "n",           "truncate", "shift",  "num_ctx",
                                               "temperature", NULL};
    static const char *const schemas[] = {"response_format", "format", NULL};
    CHF_JSON_FOREACH(request, key, value) {
        guint place = sampling->keys->len;
        if (g_str_equal(key, "seed")) {
            sampling->has_seed = TRUE;
        } else if (g_strv_contains(schemas, key)) {
            sampling->has_schema = TRUE;
        } else if (g_strv_contains((const char *[]){"options", "output_config", NULL}, key) &&
                   JSON_NODE_HOLDS_OBJECT(value)) {
            gather(sampling, json_node_get_object(value));
        } else if (!g_strv_contains(not_sampling, key)) {
            if (!g_ptr_array_find_with_equal_func(sampling->keys, key, g_str_equal, &place)) {
                g_ptr_array_add(sampling->keys, g_strdup(key));
                g_ptr_array_add(sampling->values, chf_alternatives_new());
            }
            chf_alternatives_add(sampling->values->pdata[place], chf_json_display(value));
        }
    }
}

static void say_sampling(GString *text, GPtrArray *requests) {
    g_autoptr(GPtrArray) keys = chf_alternatives_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Sampling sampling = {keys, values};
    for (guint i = 0; i < requests->len; i++) {
        g_autoptr(JsonObject) request = chf_json_parse_object(requests->pdata[i], -1, NULL);
        if (request != NULL) {
            gather(&sampling, request);
        }
    }
    g_autoptr(GPtrArray) settings = chf_alternatives_new();
    for (guint i = 0; i < keys->len; i++) {
        g_autofree char *listed = chf_alternatives_join(values->pdata[i]);
        g_ptr_array_add(settings, g_strdup_printf("%s = %s", (char *)keys->pdata[i], listed));
    }
    g_autofree char *listed = chf_prose_join(settings, _("; "), G_MAXUINT);
    chf_prose_say(text,
                  sampling.has_seed
                      ? _("Besides the temperature and a seed for each call, its requests set %s, "
                          "and left the rest to the server.")
                      : _("Besides the temperature, its requests set %s, and left the rest to the "
                          "server; they carried no seed."),
                  listed);
    if (sampling.has_schema) {
        chf_prose_say(text, "%s",
                      _("Where JSON was asked for, the server was told to enforce it."));
    }
}

static char *describe_days(const ChfService *service) {
    return service->first_day == NULL ? g_strdup(_("on days that are not recorded"))
           : service->first_day == service->last_day
               ? g_strdup_printf(_("on %s"), service->first_day)
               : g_strdup_printf(_("from %s to %s"), service->first_day, service->last_day);
}

gboolean chf_methods_say_models(GString *text, ChfProject *project, const ChfExperiment *experiment,
                                const ChfHistory *history, GError **error) {
    for (guint i = 0; i < history->services->len; i++) {
        const ChfService *service = &g_array_index(history->services, ChfService, i);
        g_autofree char *days = describe_days(service);
        g_autofree char *returned =
            service->returned != NULL
                ? g_strdup_printf(_("which the server named “%s”"), service->returned)
                : g_strdup(_("which the server did not name"));
        chf_prose_say(text,
                      service->embeds
                          ? ngettext("The model “%s”, %s, gave %'ld embedding %s (interface: %s).",
                                     "The model “%s”, %s, gave %'ld embeddings %s (interface: %s).",
                                     (gulong)service->calls)
                          : ngettext("The model “%s”, %s, answered %'ld call %s (interface: %s).",
                                     "The model “%s”, %s, answered %'ld calls %s (interface: %s).",
                                     (gulong)service->calls),
                      service->requested, returned, (long)service->calls, days,
                      _(chf_apis[service->api].label));
        if (!service->embeds) {
            g_autoptr(GPtrArray) requests =
                chf_history_first_requests(project, experiment, service, error);
            if (requests == NULL) {
                return FALSE;
            }
            say_sampling(text, requests);
        }
    }
    return TRUE;
}
