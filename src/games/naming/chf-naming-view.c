/* What a speaker is shown, and how its move is told. */
#include "games/naming/chf-naming-private.h"
#include "games/naming/chf-naming.h"

#include <glib/gi18n.h>

/* The default is worded by a template, so that each language has its own description. */
static void show_object(ChfPhrase *view, const Rules *rules) {
    const char *object = json_array_get_string_element(rules->objects, 0);
    g_autofree char *listed = g_strconcat("[\"", object, "\"]", NULL);
    if (g_str_equal(listed, chf_params_find(chf_naming_game.rules, "objects")->fallback)) {
        chf_phrase_add(view, "object", "object.default");
    } else {
        chf_phrase_set_text(view, "object", object);
    }
}

ChfQuestion *chf_naming_ask(const Rules *rules, gint64 step, guint speaker, GStrv known,
                            ChfStream stream) {
    guint n_known = g_strv_length(known);
    ChfQuestion *question = chf_question_new(step, speaker, n_known > 0 ? "choose" : "invent",
                                             "speaker", chf_name_fields);
    show_object(question->view, rules);
    chf_phrase_add(question->view, "reply", "reply");
    ChfPhrase *task = chf_phrase_add(question->view, "task", question->purpose);
    if (n_known == 0) {
        g_strfreev(known);
        return question;
    }
    /* Models favour what comes first. */
    for (guint i = 0; i < n_known; i++) {
        guint pick = i + chf_random_below(chf_random_at(stream, i), n_known - i);
        char *name = known[pick];
        known[pick] = known[i];
        known[i] = name;
        chf_phrase_set_quoted(chf_phrase_add(task, "names", "known-name"), "name", name);
    }
    question->options = known;
    return question;
}

char *chf_naming_narrate(const ChfMove *move) {
    gboolean invents = g_str_equal(move->action, "invent");
    gboolean known = move->values[MOVE_SUCCESS].number != 0;
    /* Translators: a name, then the agent who hears it. */
    return g_strdup_printf(invents
                               ? (known ? _("Invents “%s”; %s knows it, and both keep only that")
                                        : _("Invents “%s”; %s learns it"))
                               : (known ? _("Says “%s”; %s knows it, and both keep only that")
                                        : _("Says “%s”; %s learns it")),
                           move->values[MOVE_NAME].text, move->audience);
}
