#include "llm/chf-prompts.h"

#include "core/chf-data.h"
#include "core/chf-llm-agent.h"
#include "core/chf-template.h"

static void add_templates(JsonObject *templates, const char *language, const char *file) {
    g_autofree char *path = g_strdup_printf("prompts/%s/%s.json", language, file);
    g_autoptr(JsonObject) more = chf_data_load(path);
    CHF_JSON_FOREACH(more, key, lines) {
        if (!json_object_has_member(templates, key)) {
            json_object_set_member(templates, key, chf_json_copy(lines));
        }
    }
}

JsonObject *chf_prompts_for_game(const ChfGame *game) {
    JsonObject *prompts = json_object_new();
    for (const ChfChoice *language = chf_languages; language->key != NULL; language++) {
        JsonObject *templates = json_object_new();
        add_templates(templates, language->key, game->key);
        for (gsize i = 0; i < G_N_ELEMENTS(game->families) && game->families[i] != NULL; i++) {
            add_templates(templates, language->key, game->families[i]->key);
        }
        add_templates(templates, language->key, "common");
        json_object_set_object_member(prompts, language->key, templates);
    }
    return prompts;
}

/* Where one agent's templates come from. */
typedef struct {
    JsonObject *edits, *stored; /* either may be NULL */
    const char *format;
    GPtrArray *templates; /* the game's ChfTemplates, if it is for a person */
    JsonArray *parts;     /* if set, the moves go here instead of into the text */
} Wording;

static void clear_wording(Wording *self) {
    g_clear_pointer(&self->templates, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wording, clear_wording)

static JsonNode *find_exactly(const Wording *wording, const char *key) {
    JsonNode *edit = wording->edits != NULL ? json_object_get_member(wording->edits, key) : NULL;
    return edit != NULL || wording->stored == NULL ? edit
                                                   : json_object_get_member(wording->stored, key);
}

static JsonNode *find_template(const Wording *wording, const char *key, const char *suffix) {
    g_autofree char *name = g_strconcat(key, suffix, ".", wording->format, NULL);
    JsonNode *for_format = find_exactly(wording, name);
    *strrchr(name, '.') = '\0';
    return for_format != NULL ? for_format : find_exactly(wording, name);
}

static void render(const Wording *wording, const ChfPhrase *phrase, const char *suffix,
                   GString *out);

/* Only for a person. */
static const ChfTemplate *describe(const Wording *wording, const ChfPhrase *phrase) {
    static const ChfTemplate plain;
    for (guint i = 0; i < wording->templates->len; i++) {
        const ChfTemplate *template = wording->templates->pdata[i];
        if (g_str_equal(template->key, phrase->key)) {
            return template;
        }
    }
    return &plain;
}

static void add_part(JsonArray *parts, const char *role, char *text) {
    JsonObject *part = json_object_new();
    json_object_set_string_member(part, "role", role);
    json_object_set_string_member(part, "content", g_strstrip(text));
    json_array_add_object_element(parts, part);
}

/* A bubble needs no bullet or indent. */
static void add_move(const Wording *wording, const ChfPhrase *move) {
    Wording plain = {wording->edits, wording->stored, wording->format, wording->templates};
    g_autoptr(GString) text = g_string_new(NULL);
    render(&plain, move, "", text);
    if (text->len == 0) {
        return;
    }
    guint n_parts = json_array_get_length(wording->parts);
    ChfVoice voice = describe(wording, move)->voice;
    g_string_replace(text, "\n  ", "\n", 0);
    char *bare = g_strstrip(text->str + (g_str_has_prefix(text->str, "- ") ? 2 : 0));
    if (voice == CHF_VOICE_SEQUEL && n_parts > 0) {
        JsonObject *last = json_array_get_object_element(wording->parts, n_parts - 1);
        g_autofree char *joined =
            g_strjoin("\n", json_object_get_string_member(last, "content"), bare, NULL);
        json_object_remove_member(last, "content");
        json_object_set_string_member(last, "content", joined);
    } else {
        add_part(wording->parts,
                 voice == CHF_VOICE_OWN     ? CHF_PART_OWN
                 : voice == CHF_VOICE_OTHER ? CHF_PART_OTHER
                                            : CHF_PART_NOTE,
                 bare);
    }
}

/* The phrase's other words head its moves. */
static void divert_moves(const Wording *wording, const ChfFact *moves, gsize start, GString *out) {
    g_autofree char *heading = g_strstrip(g_strdup(out->str + start));
    if (*heading != '\0') {
        add_part(wording->parts, CHF_PART_NOTE, heading);
    }
    for (guint i = 0; i < moves->phrases->len; i++) {
        add_move(wording, moves->phrases->pdata[i]);
    }
    g_string_truncate(out, start);
}

/* A phrase whose template was emptied takes no line. */
static void render_fact(const Wording *wording, const ChfFact *fact, GString *out) {
    if (fact->text != NULL) {
        g_string_append(out, fact->text);
        return;
    }
    gsize start = out->len;
    for (guint i = 0; i < fact->phrases->len; i++) {
        gsize before = out->len;
        gsize bare = g_string_append(out, before > start ? "\n" : "")->len;
        const ChfPhrase *phrase = fact->phrases->pdata[i];
        if (wording->templates == NULL || describe(wording, phrase)->format == NULL) {
            render(wording, phrase, "", out);
        }
        g_string_truncate(out, out->len > bare ? out->len : before);
    }
}

/* Whether the fact is a person's conversation. */
static gboolean is_diverted(const Wording *wording, const ChfFact *fact) {
    gboolean has_voice = FALSE;
    for (guint i = 0; wording->parts != NULL && fact->phrases != NULL && i < fact->phrases->len;
         i++) {
        has_voice |= describe(wording, fact->phrases->pdata[i])->voice != CHF_VOICE_NOTE;
    }
    return has_voice;
}

static const ChfFact *find_moves(const Wording *wording, const ChfPhrase *phrase) {
    for (guint i = 0; wording->parts != NULL && i < phrase->n_facts; i++) {
        const ChfFact *fact = &phrase->facts[i];
        if (is_diverted(wording, fact)) {
            return fact;
        }
    }
    return NULL;
}

/* Returns whether the line stays. A fact's text is never scanned again, so braces in a persona or a
 * message stay as they are. */
static gboolean render_line(const Wording *wording, const ChfPhrase *phrase, const char *line,
                            const char *end, GString *out) {
    gboolean has_placeholders = FALSE;
    gboolean filled = FALSE;
    for (const char *open = NULL; (open = memchr(line, '{', end - line)) != NULL;) {
        gsize length = chf_placeholder_name_length(open);
        g_string_append_len(out, line, open - line + (length == 0));
        line = open + 1;
        if (length > 0) {
            g_autofree char *name = g_strndup(line, length);
            const ChfFact *fact = chf_phrase_find(phrase, name);
            gsize before = out->len;
            if (fact != NULL && !is_diverted(wording, fact)) {
                render_fact(wording, fact, out);
            }
            has_placeholders = TRUE;
            filled |= out->len > before;
            line += length + 1;
        }
    }
    g_string_append_len(out, line, end - line);
    return filled || !has_placeholders;
}

/* `started` is whether the template has had a line that stayed. */
static void render_lines(const Wording *wording, const ChfPhrase *phrase, const char *text,
                         gboolean *started, GString *out) {
    for (const char *line = text; line != NULL;) {
        const char *end = line + strcspn(line, "\n");
        gsize start = out->len;
        g_string_append(out, *started ? "\n" : "");
        if (render_line(wording, phrase, line, end, out)) {
            *started = TRUE;
        } else {
            g_string_truncate(out, start);
        }
        line = *end != '\0' ? end + 1 : NULL;
    }
}

static void render(const Wording *wording, const ChfPhrase *phrase, const char *suffix,
                   GString *out) {
    JsonNode *template = find_template(wording, phrase->key, suffix);
    g_return_if_fail(template != NULL);

    JsonArray *lines = chf_json_as_array(template);
    gboolean started = FALSE;
    const ChfFact *moves = find_moves(wording, phrase);
    gboolean shows_moves = FALSE;
    gsize start = out->len;
    for (guint i = 0; i < (lines != NULL ? json_array_get_length(lines) : 1); i++) {
        JsonNode *text = lines != NULL ? json_array_get_element(lines, i) : template;
        render_lines(wording, phrase, chf_json_as_string(text), &started, out);
        shows_moves |=
            moves != NULL && chf_template_text_uses(chf_json_as_string(text), moves->name);
    }
    if (shows_moves) {
        divert_moves(wording, moves, start, out);
    }
}

void chf_prompts_personalise(const ChfCondition *condition, ChfQuestion *question) {
    if (chf_question_is_embedding(question)) {
        return;
    }
    const ChfLlmAgent *agent = chf_condition_group_of(condition, question->agent)->params;
    chf_phrase_set_text(question->view, "persona", agent->persona);
    chf_phrase_set_text(question->view, "strategy", agent->strategy);
    if (*agent->examples != '\0') {
        chf_phrase_set_text(chf_phrase_add(question->view, "examples", "examples"), "examples",
                            agent->examples);
    }
}

/* The bad reply is not sent back: it would cost tokens, and a runaway one could fill the window. */
static void append_reask(const Wording *wording, const char *reason, GString *user) {
    g_autoptr(ChfPhrase) reask = chf_phrase_new("reask");
    g_autofree char *key = g_strconcat("reask.", reason, NULL);
    chf_phrase_add(reask, "reason", key);
    render(wording, reask, "", g_string_append(user, "\n\n"));
}

static Wording wording_for(const ChfCondition *condition, JsonObject *prompts,
                           const ChfQuestion *question) {
    const ChfGroup *group = chf_condition_group_of(condition, question->agent);
    const ChfLlmAgent *agent = group->params;
    return (Wording){
        group->edits,
        chf_json_as_object(json_object_get_member(prompts, chf_languages[agent->language].key)),
        chf_reply_formats[agent->reply_format].key,
        group == condition->person ? chf_templates_list(condition->game) : NULL,
    };
}

char *chf_prompts_for_person(const ChfCondition *condition, JsonObject *prompts,
                             const ChfQuestion *question) {
    g_auto(Wording) wording = wording_for(condition, prompts, question);
    g_autoptr(GString) system = g_string_new(NULL);
    g_autoptr(GString) user = g_string_new(NULL);
    g_autoptr(JsonObject) request = json_object_new();
    render(&wording, question->view, ".system", system);
    wording.parts = json_array_new();
    json_object_set_array_member(request, "messages", wording.parts);
    add_part(wording.parts, CHF_PART_BRIEFING, system->str);
    render(&wording, question->view, ".user", user);
    add_part(wording.parts, CHF_PART_SITUATION, user->str);
    return chf_json_object_text(request, CHF_JSON_COMPACT);
}

char *chf_prompts_explain(const ChfCondition *condition, JsonObject *prompts,
                          const ChfQuestion *question, const char *reason) {
    g_auto(Wording) wording = wording_for(condition, prompts, question);
    g_autofree char *key = g_strconcat("reask.", reason, NULL);
    g_autoptr(ChfPhrase) phrase = chf_phrase_new(key);
    GString *words = g_string_new(NULL);
    render(&wording, phrase, "", words);
    return g_string_free(words, FALSE);
}

void chf_prompts_word(const ChfCondition *condition, JsonObject *prompts,
                      const ChfQuestion *question, const char *reason, GString *system,
                      GString *user) {
    g_auto(Wording) wording = wording_for(condition, prompts, question);
    if (chf_question_is_embedding(question)) {
        render(&wording, question->view, "", user);
        return;
    }
    render(&wording, question->view, ".system", system);
    render(&wording, question->view, ".user", user);
    if (reason != NULL) {
        append_reask(&wording, reason, user);
    }
}
