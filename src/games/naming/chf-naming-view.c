#include "games/naming/chf-naming-view.h"

#include "games/population/chf-name-reply.h"

#define WEIGHT_PARTS 100

static const ChfField verdict_fields[] = {{"answer", CHF_FIELD_VERDICT}, {NULL}};

/* The default is worded by a template, so that each language has its own description. */
static void show_object(ChfPhrase *phrase, const Rules *rules, guint number) {
    const char *object = json_array_get_string_element(rules->objects, number);
    g_autofree char *listed = g_strconcat("[\"", object, "\"]", NULL);
    if (g_str_equal(listed, chf_params_find(chf_naming_rules, "objects")->fallback)) {
        chf_phrase_add(phrase, "object", "object.default");
    } else {
        chf_phrase_set_text(phrase, "object", object);
    }
}

static void show_rules(ChfPhrase *view, const Crowd *crowd) {
    const Rules *rules = crowd->rules;
    gboolean keeps = rules->on_success == SUCCESS_KEEP;
    chf_phrase_add(view, "rules",
                   rules->ask == ASK_SPEAKER ? (keeps ? "rules.keep" : "rules.collapse")
                                             : (keeps ? "rules.verdict-keep" : "rules.verdict"));
    if (rules->memory == MEMORY_WEIGHTED) {
        chf_phrase_add(view, "rules", "rules.fading");
    }
    if (crowd->n_objects > 1) {
        chf_phrase_add(view, "rules", "rules.objects");
    }
}

static void show_topic(ChfPhrase *phrase, const Crowd *crowd, guint object) {
    if (crowd->n_objects > 1) {
        show_object(chf_phrase_add(phrase, "about", "about"), crowd->rules, object);
    }
}

static void show_name(ChfPhrase *phrase, const Crowd *crowd, guint32 name) {
    chf_phrase_set_quoted(phrase, "name", chf_lexicon_spell(crowd->lexicon, name));
}

static const char *template_of(const Recollection *meeting) {
    return meeting->spoke ? (meeting->success ? "met.said-success" : "met.said-failure")
                          : (meeting->success ? "met.heard-success" : "met.heard-failure");
}

static void show_meeting(ChfPhrase *phrase, const Crowd *crowd, const Recollection *meeting) {
    show_name(phrase, crowd, meeting->name);
    show_topic(phrase, crowd, meeting->object);
}

static void show_history(ChfPhrase *view, const Crowd *crowd, const GPtrArray *shown) {
    ChfPhrase *history = shown->len > 0 ? chf_phrase_add(view, "task", "history") : NULL;
    for (guint i = 0; i < shown->len; i++) {
        show_meeting(chf_phrase_add(history, "meetings", template_of(shown->pdata[i])), crowd,
                     shown->pdata[i]);
    }
}

/* Lists the agent's names in a shuffled order, and returns them. */
static GStrv show_names(ChfPhrase *phrase, Side side, gint64 sample) {
    const Crowd *crowd = side.crowd;
    const ChfInventories *inventories = &crowd->objects[side.exchange->object];
    guint32 agent = chf_side_agent(side);
    guint32 size = inventories->holders[agent].size;
    ChfStream stream = chf_stream_branch(crowd->name_draws, side.exchange->meeting.step);
    stream = side.listens ? chf_stream_named(stream, "listener") : stream;
    stream = sample > 0 ? chf_stream_branch(stream, sample) : stream;

    gboolean weighed = !side.listens && chf_naming_picks_by_weight(crowd->rules);
    g_autofree guint32 *places = chf_random_order(size, stream);
    GStrv listed = g_new0(char *, size + 1);
    for (guint32 i = 0; i < size; i++) {
        guint32 place = places[i];
        guint32 name = chf_inventories_row(inventories, agent)[place];
        ChfPhrase *item = chf_phrase_add(phrase, "names", weighed ? "weighed-name" : "known-name");
        show_name(item, crowd, name);
        if (weighed) {
            double weight = chf_inventories_weights(inventories, agent)[place];
            chf_phrase_set_number(item, "weight", round(weight * WEIGHT_PARTS) / WEIGHT_PARTS);
        }
        listed[i] = g_strdup(chf_lexicon_spell(crowd->lexicon, name));
    }
    return listed;
}

ChfQuestion *chf_naming_ask(Side side, const GPtrArray *shown, gint64 sample) {
    const Exchange *exchange = side.exchange;
    guint32 agent = chf_side_agent(side);
    const char *purpose = side.listens ? "verdict" : exchange->invented ? "invent" : "choose";
    ChfQuestion *question = chf_question_new(exchange->meeting.step, agent, purpose,
                                             side.listens ? "listener" : "speaker",
                                             side.listens ? verdict_fields : chf_name_fields);
    question->sample = sample;
    question->temperature = chf_crowd_temperature(side.crowd, agent);
    show_object(question->view, side.crowd->rules, exchange->object);
    show_rules(question->view, side.crowd);
    chf_phrase_add(question->view, "reply", side.listens ? "verdict-reply" : "reply");
    show_history(question->view, side.crowd, shown);

    gboolean knows_none = side.listens && exchange->listener_names == 0;
    ChfPhrase *task =
        chf_phrase_add(question->view, "task", knows_none ? "verdict-first" : purpose);
    g_auto(GStrv) names = show_names(task, side, sample);
    if (side.listens) {
        show_name(task, side.crowd, exchange->name);
    } else if (!exchange->invented) {
        question->options = g_steal_pointer(&names);
    }
    return question;
}

ChfQuestion *chf_naming_ask_vector(Side side, const Recollection *earlier, gint64 sample) {
    const char *key = earlier != NULL ? template_of(earlier)
                      : side.listens  ? "now.hearing"
                                      : "now.speaking";
    ChfQuestion *question =
        chf_question_new_embedding(side.exchange->meeting.step, chf_side_agent(side), key);
    question->sample = sample;
    if (earlier != NULL) {
        show_meeting(question->view, side.crowd, earlier);
        return question;
    }
    show_topic(question->view, side.crowd, side.exchange->object);
    if (side.listens) {
        show_name(question->view, side.crowd, side.exchange->name);
    } else {
        g_strfreev(show_names(question->view, side, 0));
    }
    return question;
}

ChfVerdict chf_naming_judge(const ChfQuestion *question, const ChfValue *reply) {
    if (question->fields != verdict_fields) {
        return chf_name_judge(question, reply);
    }
    return reply[0].text != NULL ? (ChfVerdict){CHF_STATUS_OK}
                                 : (ChfVerdict){CHF_STATUS_UNREADABLE, "no-verdict"};
}
