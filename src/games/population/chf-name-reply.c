#include "games/population/chf-name-reply.h"

#include "core/chf-name.h"

#define PROPOSED "proposed|suggested|chosen|final"
#define PROPOSED_ZH "提议|提議|建议|建議|选择|選擇|最终|最終"
#define NAME_ZH "名称|名稱|名字"

const ChfField chf_name_fields[] = {
    {"name", CHF_FIELD_NAME, .labels = "name," NAME_ZH,
     .lead_ins = "so|therefore? my|the? " PROPOSED " name is?,i propose|suggest|choose the name,"
                 "所以|因此? 我? 的? " PROPOSED_ZH " 的? " NAME_ZH " 是|为|為?",
     .bare_lead_ins = "my " PROPOSED " name is,我? " PROPOSED_ZH " 的? " NAME_ZH " 是|为|為"},
    {NULL},
};

ChfVerdict chf_name_judge(const ChfQuestion *question, const ChfValue *reply) {
    if (reply[0].text == NULL) {
        return (ChfVerdict){CHF_STATUS_UNREADABLE, "no-name"};
    }
    g_autofree char *said = chf_name_fold(reply[0].text);
    gboolean allowed = question->options == NULL;
    for (char **option = question->options; !allowed && *option != NULL; option++) {
        g_autofree char *known = chf_name_fold(*option);
        allowed = g_str_equal(said, known);
    }
    return allowed ? (ChfVerdict){CHF_STATUS_OK} : (ChfVerdict){CHF_STATUS_ILLEGAL, "unknown-name"};
}

void chf_name_offer(ChfQuestion *question, ChfPhrase *task, const char *key, GStrv names,
                    ChfStream stream) {
    guint n_names = g_strv_length(names);
    g_autofree guint32 *places = chf_random_order(n_names, stream);
    question->options = g_new0(char *, n_names + 1);
    for (guint i = 0; i < n_names; i++) {
        question->options[i] = names[places[i]];
        chf_phrase_set_quoted(chf_phrase_add(task, "names", key), "name", question->options[i]);
    }
    g_free((gpointer)names);
}
