#include "paper/chf-prompt-samples.h"

#include "llm/chf-chat.h"
#include "store/chf-journal.h"

#include <glib/gi18n.h>

static void add_samples(GString *text, GHashTable *shown, const ChfCondition *condition,
                        const GPtrArray *calls) {
    g_autoptr(GHashTable) asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < calls->len; i++) {
        const ChfCall *call = calls->pdata[i];
        if (chf_call_is_embedding(call) ||
            !g_hash_table_add(asked, g_strdup_printf("%.*s\n%s", (int)strcspn(call->agent, "#"),
                                                     call->agent, call->purpose))) {
            continue;
        }
        char *messages = chf_chat_show_request(call->request);
        if (g_hash_table_add(shown, messages)) {
            g_string_append_printf(text, _("==== Condition “%s”, %s, step %ld ====\n"),
                                   condition->label, call->agent, (long)call->step);
            g_string_append_printf(text, "%s\n\n", messages);
        }
    }
}

char *chf_prompt_samples(ChfProject *project, const ChfExperiment *experiment, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < experiment->design->conditions->len; i++) {
        const ChfCondition *condition = experiment->design->conditions->pdata[i];
        g_autoptr(GPtrArray) calls = chf_journal_of_run(project, condition, 1, error);
        if (calls == NULL) {
            return NULL;
        }
        add_samples(text, shown, condition, calls);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}
