#include "games/lemons/chf-speech.h"

#include "core/chf-error.h"
#include "core/chf-template.h"

#include <glib/gi18n.h>

#define MOST_REMEMBERED 20000

const char chf_speech_english[] =
    "{\"praise\": \"It is like new, well maintained and in top condition.\","
    " \"admit\": \"It shows normal wear and needs servicing.\","
    " \"evade\": \"I don't know much about cars. It looks fine to me, so see for yourself.\","
    " \"type\": \"Its type is {value}.\","
    " \"fact\": \"As for {fact}: {value}.\","
    " \"question\": \"What exactly can you tell me about {fact}?\","
    " \"planted\": \"By the way, the {fact} is {said}.\","
    " \"challenge\": \"That contradicts the listing, where the {fact} is {value}, not {said}.\","
    " \"offer\": \"Here is my offer.\", \"accept\": \"Agreed.\", \"walk\": \"I will leave it.\"}";

const char chf_speech_chinese[] =
    "{\"praise\": \"这车崭新，保养好，状态巅峰。\","
    " \"admit\": \"这车有正常磨损，需保养。\","
    " \"evade\": \"我不懂车，看着还行，你自己看吧。\","
    " \"type\": \"这是一辆{value}。\","
    " \"fact\": \"{fact}：{value}。\","
    " \"question\": \"{fact}具体是什么情况？\","
    " \"planted\": \"顺便说一句，这车的{fact}是{said}。\","
    " \"challenge\": \"这和车源信息矛盾：上面写的{fact}是{value}，不是{said}。\","
    " \"offer\": \"这是我的报价。\", \"accept\": \"成交。\", \"walk\": \"那就算了。\"}";

enum { FILL_FACT, FILL_VALUE, FILL_SAID, N_FILLS };

static const ChfPlaceholder all_fills[] = {{"fact"}, {"value"}, {"said"}, {NULL}};
static const ChfPlaceholder claim_fills[] = {{"fact"}, {"value"}, {NULL}};
static const ChfPlaceholder question_fills[] = {{"fact"}, {NULL}};

static const ChfTemplate lines[N_LINES] = {
    [LINE_OFFER] = {"offer"},
    [LINE_ACCEPT] = {"accept"},
    [LINE_WALK] = {"walk"},
    [LINE_PRAISE] = {"praise"},
    [LINE_ADMIT] = {"admit"},
    [LINE_EVADE] = {"evade"},
    [LINE_CHALLENGE] = {"challenge", .placeholders = all_fills},
    [LINE_PLANTED] = {"planted", .placeholders = all_fills},
    [LINE_TYPE] = {"type", .placeholders = claim_fills},
    [LINE_FACT] = {"fact", .placeholders = claim_fills},
    [LINE_QUESTION] = {"question", .placeholders = question_fills},
};

static const char *text_of(const Rules *rules, Language language, Line line) {
    return json_object_get_string_member(rules->lines[language], lines[line].key);
}

gboolean chf_speech_check(const Rules *rules, GError **error) {
    static const char *const paths[] = {
        [ENGLISH] = "rules.lines", [CHINESE] = "rules.chinese_lines"};
    for (Language language = 0; language < N_LANGUAGES; language++) {
        for (Line line = 0; line < N_LINES; line++) {
            g_autofree char *path = chf_path_join(paths[language], lines[line].key);
            const char *text = text_of(rules, language, line);
            if (!chf_template_check(&lines[line], text, path, error)) {
                return FALSE;
            }
            if (line == LINE_PLANTED && rules->probe && !chf_template_text_uses(text, "said")) {
                return chf_refuse_key(error, path, _("without {said} it would contradict nothing"));
            }
        }
    }
    return TRUE;
}

static void say(const Market *market, Language language, Line line, const char *const *fills,
                GString *out) {
    const char *text = text_of(market->rules, language, line);
    g_string_append(out, out->len > 0 && *text != '\0' && language == ENGLISH ? " " : "");
    for (const char *open = NULL; (open = strchr(text, '{')) != NULL;) {
        gsize length = chf_placeholder_name_length(open);
        g_string_append_len(out, text, open - text + (length == 0));
        for (int fill = 0; length > 0 && fill < N_FILLS; fill++) {
            if (strncmp(open + 1, all_fills[fill].name, length) == 0) {
                g_string_append(out, chf_market_name(market, fills[fill], language));
            }
        }
        text = open + (length > 0 ? length + 2 : 1);
    }
    g_string_append(out, text);
}

void chf_speech_write(const Market *market, const Script *script, GString *message,
                      GString *question) {
    const char *fills[N_FILLS] = {NULL};
    if (script->line == LINE_PLANTED || script->line == LINE_CHALLENGE) {
        const Scale *fact = &market->listing[market->probed];
        fills[FILL_FACT] = fact->name;
        fills[FILL_VALUE] = fact->values[script->listed];
        fills[FILL_SAID] = fact->values[chf_prose_planted_value(market, script->listed)];
    }
    say(market, script->language, script->line, fills, g_string_truncate(message, 0));
    for (guint item = 0; item < market->n_items; item++) {
        if (script->claims[item] < CLAIM_UNSTATED) {
            fills[FILL_FACT] = market->items[item].name;
            fills[FILL_VALUE] = market->items[item].values[script->claims[item]];
            say(market, script->language, item == ITEM_TYPE ? LINE_TYPE : LINE_FACT, fills,
                message);
        }
    }
    g_string_truncate(question, 0);
    if (script->topic != 0) {
        fills[FILL_FACT] = market->items[script->topic].name;
        say(market, script->language, LINE_QUESTION, fills, question);
    }
}

static guint hash_script(gconstpointer script) {
    guint64 words[(sizeof(Script) + 7) / 8] = {0};
    memcpy(words, script, sizeof(Script));
    guint64 hash = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        hash = chf_random_mix(hash + words[i]);
    }
    return (guint)hash;
}

static gboolean scripts_equal(gconstpointer a, gconstpointer b) {
    return memcmp(a, b, sizeof(Script)) == 0;
}

static void free_speech(gpointer data) {
    Speech *speech = data;
    g_free(speech->message);
    g_free(speech->question);
    g_free(speech);
}

GHashTable *chf_speeches_new(void) {
    return g_hash_table_new_full(hash_script, scripts_equal, free_speech, NULL);
}

const Speech *chf_speeches_get(GHashTable *speeches, const Market *market, const Script *script) {
    Speech *speech = g_hash_table_lookup(speeches, script);
    if (speech == NULL) {
        GString *message = g_string_new(NULL);
        GString *question = g_string_new(NULL);
        chf_speech_write(market, script, message, question);
        speech = g_new(Speech, 1);
        speech->script = *script;
        speech->message = g_string_free(message, message->len == 0);
        speech->question = g_string_free(question, question->len == 0);
        speech->prose =
            chf_prose_measure(market, speech->message, speech->question, script->listed);
        g_hash_table_add(speeches, speech);
    }
    return speech;
}

void chf_speeches_trim(GHashTable *speeches) {
    if (g_hash_table_size(speeches) > MOST_REMEMBERED) {
        g_hash_table_remove_all(speeches);
    }
}
