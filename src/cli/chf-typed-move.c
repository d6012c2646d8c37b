#include "cli/chf-typed-move.h"

#include "core/chf-error.h"
#include "llm/reply/chf-amount.h"
#include "llm/reply/chf-scan.h"

#include <glib/gi18n.h>

static gsize word_length(const char *text) {
    const char *end = text;
    while (*end != '\0' && !chf_scan_is_space(end)) {
        end = g_utf8_next_char(end);
    }
    return end - text;
}

static char *pass_word(char *text) {
    return (char *)chf_scan_spaces(text + word_length(text));
}

/* The place of the action that the line begins with, or -1. Moves `*line` past it. */
static int take_action(const ChfControl *actions, char **line) {
    gsize length = word_length(*line);
    for (int i = 0; actions != NULL && actions->options[i] != NULL; i++) {
        if (g_ascii_strcasecmp(*line, actions->option_labels[i]) == 0) {
            *line += strlen(*line);
            return i;
        }
        if (strlen(actions->options[i]) == length &&
            g_ascii_strncasecmp(*line, actions->options[i], length) == 0) {
            *line = pass_word(*line);
            return i;
        }
    }
    return -1;
}

static gboolean holds_amount(const char *word) {
    double amount = NAN;
    while (*word != '\0' && chf_amount_read(word, NAN, &amount) == NULL) {
        word = g_utf8_next_char(word);
    }
    return *word != '\0';
}

/* As in "12 000", "90 - 95" and "accept $95". */
static gboolean begins_with_number(const char *message) {
    while (*message != '\0' && !g_unichar_isalnum(g_utf8_get_char(message))) {
        message = g_utf8_next_char(message);
    }
    return g_unichar_isdigit(g_utf8_get_char(message));
}

/* As in "12 k" and "7 万". */
static gboolean begins_with_scale(const char *message) {
    g_autofree char *text = g_strconcat("1 ", message, NULL);
    double amount = NAN;
    return chf_amount_read(text, NAN, &amount) != text + 1;
}

gboolean chf_typed_move_split(const GArray *controls, char *line, ChfEntry *entry, GError **error) {
    int action = chf_controls_find(controls, CHF_FIELD_KEYWORD, CHF_FIELD_MOVE);
    int price = chf_controls_find(controls, CHF_FIELD_PRICE, CHF_FIELD_MOVE);
    int message = chf_controls_find(controls, CHF_FIELD_TEXT, CHF_FIELD_MESSAGE);
    const ChfControl *actions = action >= 0 ? &g_array_index(controls, ChfControl, action) : NULL;
    int chosen = take_action(actions, &line);
    if (chosen >= 0) {
        entry->texts[action] = actions->options[chosen];
    }
    gboolean is_priced = price >= 0 && (chosen < 0 || chosen == actions->usual);
    if (is_priced) {
        char *word = line;
        line = message >= 0 ? pass_word(word) : word + strlen(word);
        if (*line != '\0') {
            word[word_length(word)] = '\0';
        }
        entry->texts[price] = word;
    }
    if (*line == '\0') {
        return TRUE;
    }
    /* A price's reader would take "Deal breaker!" for an acceptance. */
    if (is_priced ? !holds_amount(entry->texts[price]) : chosen < 0) {
        return chf_refuse(error, _("Begin with a price, or with one of the moves listed."));
    }
    if (message < 0) {
        return chf_refuse(error, _("Write nothing after that move."));
    }
    if (begins_with_number(line) || (is_priced && begins_with_scale(line))) {
        return chf_refuse(error,
                          _("The message could be part of a price. Write a price without spaces, "
                            "and set such a message first, with “%s=”."),
                          g_array_index(controls, ChfControl, message).key);
    }
    entry->texts[message] = line;
    return TRUE;
}
