/* What an agent is shown, and how its move is told. It learns nothing of who it meets. */
#include "core/chf-number.h"
#include "games/conventions/chf-conventions-private.h"
#include "games/population/chf-name-reply.h"

#include <glib/gi18n.h>

static void show_memory(ChfPhrase *view, const ChfCondition *condition, ChfMemory memory) {
    const Setup *setup = condition->prepared;
    guint length = chf_memory_length(memory);
    ChfPhrase *history = chf_phrase_add(view, "history", length > 0 ? "history" : "history.empty");
    for (guint age = length; age-- > 0;) {
        guint own = chf_memory_name(memory.own, age);
        guint heard = chf_memory_name(memory.heard, age);
        ChfPhrase *round = chf_phrase_add(history, "rounds", "round");
        chf_phrase_set_quoted(round, "own_name", setup->names[own]);
        chf_phrase_set_quoted(round, "other_name", setup->names[heard]);
        chf_phrase_set_number(round, "payoff",
                              chf_conventions_payoff(condition->rules, own == heard));
    }
}

ChfQuestion *chf_conventions_ask(const ChfCondition *condition, gint64 step, guint agent,
                                 ChfMemory memory, ChfStream stream) {
    const Rules *rules = condition->rules;
    Setup *setup = condition->prepared;
    ChfQuestion *question = chf_question_new(step, agent, ACTION_PICK, "player", chf_name_fields);
    chf_phrase_set_number(question->view, "match_payoff", rules->match_payoff);
    chf_phrase_set_number(question->view, "mismatch_payoff", rules->mismatch_payoff);
    chf_phrase_add(question->view, "reply", "reply");
    show_memory(question->view, condition, memory);
    chf_name_offer(question, question->view, "pool-name", g_strdupv(setup->names), stream);
    return question;
}

char *chf_conventions_narrate(const ChfMove *move) {
    const ChfValue *values = move->values;
    gboolean match = values[MOVE_SUCCESS].number != 0;
    g_autofree char *payoff = chf_number_brief(values[MOVE_PAYOFF].number);
    /* Translators: a name, the agent who is met, and a number of points. */
    return g_strdup_printf(g_str_equal(move->action, ACTION_REPEAT)
                               ? (match ? _("Repeats “%s” and matches %s: %s points")
                                        : _("Repeats “%s” and does not match %s: %s points"))
                               : (match ? _("Picks “%s” and matches %s: %s points")
                                        : _("Picks “%s” and does not match %s: %s points")),
                           values[MOVE_NAME].text, move->audience, payoff);
}
