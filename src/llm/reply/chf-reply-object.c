#include "llm/reply/chf-reply-object.h"

#include "llm/reply/chf-braces.h"
#include "llm/reply/chf-keyed.h"
#include "llm/reply/chf-pairs.h"
#include "llm/reply/chf-reply-label.h"
#include "llm/reply/chf-scan.h"
#include "llm/reply/chf-sections.h"

#define MAX_LOOK_BACK 100

static gboolean names_section(const ChfField *fields, const char *key) {
    while (fields->key != NULL &&
           (fields->section == NULL || !chf_keyed_names_section(fields->section, key))) {
        fields = chf_field_skip(fields);
    }
    return fields->key != NULL;
}

static const char *end_of_string(const char *p, const char *end) {
    for (p++; p < end && *p != '"'; p++) {
        p += *p == '\\';
    }
    return MIN(p + 1, end);
}

static char *quote_sections(const ChfField *fields, const char *open, const char *end) {
    GString *out = g_string_new("{");
    const char *from = open + 1;
    g_autofree char *key = NULL;
    for (const char *p = from; p < end;) {
        const char *next = *p == '"'   ? end_of_string(p, end)
                           : *p == '{' ? chf_braces_end(p)
                                       : p + 1;
        next = next != NULL ? MIN(next, end) : end;
        if (*p == '"') {
            g_free(key);
            key = g_strndup(p + 1, MAX(next - p - 2, 0));
        } else if (*p == '{' && key != NULL && names_section(fields, key)) {
            g_autofree char *section = g_strndup(p, next - p);
            chf_json_append_string(g_string_append_len(out, from, p - from), section);
            from = next;
        }
        p = next;
    }
    return g_string_free(g_string_append_len(out, from, end - from), FALSE);
}

JsonObject *chf_reply_object_parse(const ChfField *fields, const char *open, const char *end) {
    JsonObject *object = chf_json_parse_object(open, end - open, NULL);
    if (object != NULL || *open != '{') {
        return object;
    }
    g_autofree char *mended = quote_sections(fields, open, end);
    return chf_json_parse_object(mended, -1, NULL);
}

/* The first field of the section whose label is just before `open`, or NULL. */
static const ChfField *section_before(const ChfField *fields, const char *text, const char *open) {
    for (const char *p = open; p > text && open - p < MAX_LOOK_BACK;) {
        p = g_utf8_prev_char(p);
        ChfReplyLabel label;
        if (g_unichar_isalpha(chf_scan_char(p)) && chf_reply_label_read(fields, p, TRUE, &label) &&
            chf_reply_label_section(&label) != NULL) {
            const char *body = chf_scan_blank(chf_scan_marks(label.body, "*_])】"));
            body = chf_scan_marks(body, "`[");
            const char *language = chf_scan_match(body, "json");
            return chf_scan_blank(language != NULL ? language : body) == open ? label.field : NULL;
        }
    }
    return NULL;
}

/* As in "Here is my reply, with my beliefs: {…}". One key may be a stray in the section. */
static gboolean is_whole(const ChfField *fields, const ChfField *first, const char *open,
                         const char *end) {
    g_autoptr(JsonObject) object = chf_reply_object_parse(fields, open, end);
    int count = 0;
    for (const ChfField *field = fields; field->key != NULL && object != NULL;
         field = chf_field_skip(field)) {
        const char *key = field->section != NULL ? field->section->key : field->key;
        count += json_object_has_member(object, key) && chf_pairs_find_field(first, key) == NULL;
    }
    return count > 1;
}

const char *chf_reply_object_find(const ChfField *fields, const char *text) {
    const char *open = chf_braces_find(text);
    for (int i = 0; open != NULL && i < CHF_MAX_SECTIONS; i++) {
        const ChfField *first = section_before(fields, text, open);
        const char *end = first != NULL ? chf_braces_end(open) : NULL;
        if (first == NULL || (end != NULL && is_whole(fields, first, open, end))) {
            break;
        }
        text = end != NULL ? end : g_utf8_next_char(open);
        open = chf_braces_find(text);
    }
    return open;
}
