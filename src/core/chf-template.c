#include "core/chf-template.h"

#include "core/chf-error.h"
#include "core/chf-llm-agent.h"

#include <glib/gi18n.h>

/* Templates nest, so repeats multiply. */
#define MOST_REPEATS 10
#define MOST_NESTED_REPEATS 2

#define QUOTED_CHARACTERS 30
#define WIDE_OPENING_BRACE 0xff5b
#define WIDE_CLOSING_BRACE 0xff5d

static const ChfTemplate common_templates[] = {
    {"examples", N_("Heading of the examples"),
     (const ChfPlaceholder[]){{"examples", N_("The group’s examples, as they were written")},
                              {NULL}}},
    {"reask", N_("Re-ask"),
     (const ChfPlaceholder[]){{"reason", N_("Why the last reply could not be used"), TRUE},
                              {NULL}}},
    {"reask.truncated", N_("Re-ask: cut off")},
    {"reask.refused", N_("Re-ask: a refusal")},
    {"reask.two-objects", N_("Re-ask: several answers")},
    CHF_TEMPLATE_PER_FORMAT("reask.no-object", N_("Re-ask: not in the form asked for")),
    CHF_TEMPLATE_PER_FORMAT("reask.bad-field", N_("Re-ask: an unreadable part")),
    {NULL},
};

static void add_list(GPtrArray *templates, const ChfTemplate *list) {
    for (; list != NULL && list->key != NULL; list++) {
        g_ptr_array_add(templates, (gpointer)list);
    }
}

GPtrArray *chf_templates_list(const ChfGame *game) {
    GPtrArray *templates = g_ptr_array_new();
    add_list(templates, game->templates);
    for (gsize i = 0; i < G_N_ELEMENTS(game->families) && game->families[i] != NULL; i++) {
        add_list(templates, game->families[i]->templates);
    }
    add_list(templates, common_templates);
    return templates;
}

char *chf_template_title(const ChfTemplate *self) {
    int format = chf_choices_find(chf_reply_formats, self->format);
    return format < 0
               ? g_strdup(_(self->title))
               : g_strdup_printf("%s (%s)", _(self->title), _(chf_reply_formats[format].label));
}

gboolean chf_template_is_message(const ChfTemplate *self) {
    return g_str_has_suffix(self->key, ".system") || g_str_has_suffix(self->key, ".user");
}

gsize chf_placeholder_name_length(const char *brace) {
    gsize length = *brace == '{' ? strspn(brace + 1, G_CSET_a_2_z "_") : 0;
    return length > 0 && brace[length + 1] == '}' ? length : 0;
}

static guint count_uses(const char *text, const char *name) {
    g_autofree char *placeholder = g_strconcat("{", name, "}", NULL);
    guint count = 0;
    for (; (text = strstr(text, placeholder)) != NULL; text++) {
        count++;
    }
    return count;
}

gboolean chf_template_text_uses(const char *text, const char *name) {
    return count_uses(text, name) > 0;
}

char *chf_template_text(JsonNode *lines) {
    JsonArray *list = chf_json_as_array(lines);
    if (list == NULL) {
        return g_strdup(chf_json_as_string(lines));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < json_array_get_length(list); i++) {
        const char *line = chf_json_as_string(json_array_get_element(list, i));
        if (line == NULL) {
            return NULL;
        }
        g_string_append(g_string_append(text, i > 0 ? "\n" : ""), line);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static gboolean is_opening_brace(const char *at) {
    return *at == '{' || g_utf8_get_char(at) == WIDE_OPENING_BRACE;
}

static gboolean is_closing_brace(const char *at) {
    return *at == '}' || g_utf8_get_char(at) == WIDE_CLOSING_BRACE;
}

/* A brace before a word is meant as a placeholder; one before a quote, as in JSON, is not. */
static gboolean opens_a_word(const char *brace) {
    const char *next = g_utf8_next_char(brace);
    next = is_opening_brace(next) ? g_utf8_next_char(next) : next;
    next += strspn(next, " ");
    return *next == '_' || g_unichar_isalnum(g_utf8_get_char(next));
}

static gboolean is_allowed(const ChfTemplate *self, const char *brace) {
    gsize length = chf_placeholder_name_length(brace);
    for (const ChfPlaceholder *each = self->placeholders; each != NULL && each->name; each++) {
        if (strlen(each->name) == length && strncmp(each->name, brace + 1, length) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean refuse_placeholder(const ChfTemplate *self, const char *brace, const char *path,
                                   GError **error) {
    const char *end = brace;
    gboolean closed = FALSE;
    for (int i = 0;
         i < QUOTED_CHARACTERS && strchr("\n", *end) == NULL && (!closed || is_closing_brace(end));
         i++) {
        closed = is_closing_brace(end);
        end = g_utf8_next_char(end);
    }
    g_autofree char *written = g_strndup(brace, end - brace);
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const ChfPlaceholder *each = self->placeholders; each != NULL && each->name; each++) {
        g_string_append_printf(allowed, "%s{%s}", allowed->len > 0 ? ", " : "", each->name);
    }
    return chf_refuse_key(error, path,
                          _("“%s” is not a placeholder of this template, which has %s"), written,
                          allowed->len > 0 ? allowed->str : _("none"));
}

gboolean chf_template_check(const ChfTemplate *self, const char *text, const char *path,
                            GError **error) {
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        if (is_opening_brace(at) && opens_a_word(at) && !is_allowed(self, at)) {
            return refuse_placeholder(self, at, path, error);
        }
    }
    for (const ChfPlaceholder *each = self->placeholders; each != NULL && each->name; each++) {
        guint most = each->nested ? MOST_NESTED_REPEATS : MOST_REPEATS;
        if (count_uses(text, each->name) > most) {
            return chf_refuse_key(error, path, _("the placeholder {%s} can stand at most %u times"),
                                  each->name, most);
        }
    }
    return !chf_template_is_message(self) || text[strspn(text, " \t\r\n")] != '\0' ||
           chf_refuse_key(error, path, _("a message cannot be empty"));
}
