#include "core/chf-question.h"

#include "core/chf-number.h"

#include <glib/gi18n.h>
#include <math.h>

#define FACTS_AT_A_TIME 4

const ChfChoice chf_statuses[] = {
    [CHF_STATUS_OK] = {"ok", N_("Valid")},
    [CHF_STATUS_TRUNCATED] = {"truncated", N_("Truncated")},
    [CHF_STATUS_REFUSED] = {"refused", N_("Refused")},
    [CHF_STATUS_UNREADABLE] = {"unreadable", N_("Unreadable")},
    [CHF_STATUS_ILLEGAL] = {"illegal", N_("Illegal")},
    [CHF_STATUS_TRANSPORT_ERROR] = {"transport-error", N_("Transport error")},
    {NULL},
};

/* Every call makes dozens of these, so each is few allocations. */
ChfPhrase *chf_phrase_new(const char *key) {
    gsize size = strlen(key) + 1;
    ChfPhrase *phrase = g_malloc(sizeof(ChfPhrase) + size);
    phrase->facts = NULL;
    phrase->n_facts = 0;
    memcpy(phrase->key, key, size);
    return phrase;
}

void chf_phrase_free(ChfPhrase *phrase) {
    for (guint i = 0; i < phrase->n_facts; i++) {
        g_free(phrase->facts[i].text);
        g_clear_pointer(&phrase->facts[i].phrases, g_ptr_array_unref);
    }
    g_free(phrase->facts);
    g_free(phrase);
}

static void add_fact(ChfPhrase *phrase, ChfFact fact) {
    if (phrase->n_facts % FACTS_AT_A_TIME == 0) {
        phrase->facts = g_renew(ChfFact, phrase->facts, phrase->n_facts + FACTS_AT_A_TIME);
    }
    phrase->facts[phrase->n_facts++] = fact;
}

static void take_text(ChfPhrase *phrase, const char *name, char *text) {
    add_fact(phrase, (ChfFact){.name = name, .text = text});
}

void chf_phrase_set_text(ChfPhrase *phrase, const char *name, const char *text) {
    if (text != NULL && *text != '\0') {
        take_text(phrase, name, g_strdup(text));
    }
}

void chf_phrase_set_number(ChfPhrase *phrase, const char *name, double value) {
    take_text(phrase, name, chf_number_text(value));
}

void chf_phrase_set_quoted(ChfPhrase *phrase, const char *name, const char *text) {
    if (text != NULL && *text != '\0') {
        GString *quoted = g_string_sized_new(strlen(text) + 2);
        chf_json_append_string(quoted, text);
        take_text(phrase, name, g_string_free(quoted, FALSE));
    }
}

const ChfFact *chf_phrase_find(const ChfPhrase *phrase, const char *name) {
    for (guint i = 0; i < phrase->n_facts; i++) {
        const ChfFact *fact = &phrase->facts[i];
        if (g_str_equal(fact->name, name)) {
            return fact;
        }
    }
    return NULL;
}

ChfPhrase *chf_phrase_add(ChfPhrase *phrase, const char *name, const char *key) {
    const ChfFact *list = chf_phrase_find(phrase, name);
    GPtrArray *phrases = list != NULL ? list->phrases : NULL;
    if (phrases == NULL) {
        phrases = g_ptr_array_new_with_free_func((GDestroyNotify)chf_phrase_free);
        add_fact(phrase, (ChfFact){.name = name, .phrases = phrases});
    }
    ChfPhrase *child = chf_phrase_new(key);
    g_ptr_array_add(phrases, child);
    return child;
}

ChfQuestion *chf_question_new(gint64 step, guint agent, const char *purpose, const char *view_key,
                              const ChfField *fields) {
    ChfQuestion question = {step,
                            agent,
                            purpose,
                            chf_phrase_new(view_key),
                            fields,
                            NULL,
                            NAN,
                            .temperature = NAN,
                            .most = INFINITY};
    return g_memdup2(&question, sizeof question);
}

ChfQuestion *chf_question_new_embedding(gint64 step, guint agent, const char *view_key) {
    static const ChfField fields[] = {{"vector", CHF_FIELD_VECTOR}, {NULL}};
    return chf_question_new(step, agent, CHF_PURPOSE_EMBED, view_key, fields);
}

ChfField *chf_question_own_fields(ChfQuestion *question) {
    gsize count = 0;
    while (question->fields[count].key != NULL) {
        count++;
    }
    ChfField *copy = g_memdup2(question->fields, (count + 1) * sizeof *copy);
    g_free(question->own_fields);
    question->fields = question->own_fields = copy;
    return copy;
}

void chf_question_free(ChfQuestion *question) {
    g_free(question->own_fields);
    g_free(question->limits);
    chf_phrase_free(question->view);
    g_strfreev(question->options);
    g_free(question);
}

const ChfField *chf_field_skip(const ChfField *field) {
    const ChfField *next = field + 1;
    while (field->section != NULL && next->key != NULL && next->section == field->section) {
        next++;
    }
    return next;
}

JsonObject *chf_fields_to_json(const ChfField *fields, const ChfValue *values) {
    JsonObject *root = json_object_new();
    for (int i = 0; fields[i].key != NULL; i++) {
        if (values[i].text == NULL && isnan(values[i].number)) {
            continue;
        }
        const ChfFieldSection *section = fields[i].section;
        if (section != NULL && !json_object_has_member(root, section->key)) {
            json_object_set_object_member(root, section->key, json_object_new());
        }
        json_object_set_member(section != NULL ? json_object_get_object_member(root, section->key)
                                               : root,
                               fields[i].key,
                               values[i].text != NULL ? chf_json_new_string(values[i].text)
                                                      : chf_json_new_number(values[i].number));
    }
    return root;
}
