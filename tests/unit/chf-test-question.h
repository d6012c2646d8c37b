#pragma once

#include "chf-test-design.h"
#include "llm/reply/chf-reply.h"

static inline ChfVerdict chf_test_judge_verdict(const ChfQuestion *question,
                                                const ChfValue *reply) {
    return reply[0].text != NULL ? (ChfVerdict){CHF_STATUS_OK}
                                 : (ChfVerdict){CHF_STATUS_UNREADABLE, "no-verdict"};
}

/* "yes" or "no", or else the status of a reply that is neither. */
static inline const char *chf_test_read_verdict(const char *text) {
    static const ChfField fields[] = {{"answer", CHF_FIELD_VERDICT}, {NULL}};
    static const ChfGame game = {.judge = chf_test_judge_verdict};
    g_auto(ChfReply) reply = {0};
    ChfStatus status = chf_reply_read(&reply, &game, &(ChfQuestion){.fields = fields}, text).status;
    return status == CHF_STATUS_OK ? g_intern_string(reply.values[0].text)
                                   : chf_statuses[status].key;
}

/* The first question that a game puts to a model. It may borrow from its design and its
 * state, which are kept. */
static inline ChfQuestion *chf_test_first_question(const char *game) {
    g_autofree char *text =
        g_strdup_printf("{'game': '%s', 'models': {'unused': {}}, "
                        "'agents': {'seller': {'kind': 'llm'}, 'buyer': {'kind': 'llm'}}}",
                        game);
    static GSList *kept;
    ChfDesign *design = chf_test_design(text);
    g_autoptr(GPtrArray) questions =
        g_ptr_array_new_with_free_func((GDestroyNotify)chf_question_free);
    gpointer state = design->game->state_new(design->conditions->pdata[0]);
    design->game->start(state, 1, NULL);
    g_assert_cmpint(design->game->advance(state, questions), ==, CHF_PROGRESS_WAITING);
    kept = g_slist_prepend(g_slist_prepend(kept, design), state);
    return g_ptr_array_steal_index(questions, 0);
}
