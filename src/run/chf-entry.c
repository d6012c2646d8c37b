#include "run/chf-entry.h"

#include "core/chf-error.h"
#include "core/chf-llm-agent.h"
#include "core/chf-number.h"
#include "llm/chf-prompts.h"
#include "llm/reply/chf-field.h"
#include "llm/reply/chf-reply.h"

#include <glib/gi18n.h>

#define SUM_TOLERANCE 0.0100001

static char *label_of(const char *key) {
    char *label = g_strdelimit(g_strdup(key), "_-", ' ');
    label[0] = g_ascii_toupper(label[0]);
    return label;
}

/* A name that the user gave, as the briefing has it. */
static char *name_of(const char *name, const char *alias, gboolean in_english) {
    return in_english || alias == NULL ? g_strdup(name) : g_strdup_printf("%s（%s）", alias, name);
}

/* The usual action names a price. Any other that goes with a price takes the standing one. */
static char *label_action(const ChfQuestion *question, const ChfField *field, const char *key) {
    const ChfKeyword *keyword = chf_field_keyword(field, key);
    if (keyword == NULL || keyword->label == NULL) {
        return label_of(key);
    }
    g_autofree char *price =
        keyword != field->keywords && keyword->takes_price && !isnan(question->standing)
            ? chf_number_text(question->standing)
            : NULL;
    return g_strjoin(" ", _(keyword->label), price, NULL);
}

static char *label_field(const ChfField *field) {
    return field->role == CHF_FIELD_THOUGHT   ? g_strdup(_("Private note"))
           : field->role == CHF_FIELD_MESSAGE ? g_strdup(_("Message"))
           : field->keyword_field != NULL     ? g_strdup(_("Price"))
                                              : label_of(field->key);
}

static void list_options(ChfControl *control, const ChfQuestion *question, const ChfField *field,
                         gboolean in_english) {
    GPtrArray *keys = g_ptr_array_new();
    GPtrArray *labels = g_ptr_array_new();
    for (const ChfOption *each = field->options; each != NULL && each->key != NULL; each++) {
        g_ptr_array_add(keys, g_strdup(each->key));
        g_ptr_array_add(labels, name_of(each->key, each->alias, in_english));
    }
    for (char **each = question->options;
         field->type == CHF_FIELD_KEYWORD && each != NULL && *each != NULL; each++) {
        if (field->keywords != NULL && g_str_equal(*each, field->keywords->key)) {
            control->usual = (int)keys->len;
        }
        g_ptr_array_add(keys, g_strdup(*each));
        g_ptr_array_add(labels, label_action(question, field, *each));
    }
    g_ptr_array_add(keys, NULL);
    g_ptr_array_add(labels, NULL);
    control->options = (GStrv)g_ptr_array_free(keys, FALSE);
    control->option_labels = (GStrv)g_ptr_array_free(labels, FALSE);
}

static void clear_control(gpointer data) {
    ChfControl *control = data;
    g_free(control->key);
    g_free(control->label);
    g_free(control->section);
    g_strfreev(control->options);
    g_strfreev(control->option_labels);
}

static gboolean takes_bare_price(const ChfGame *game, const ChfQuestion *question) {
    ChfValue values[CHF_MAX_FIELDS];
    for (int i = 0; question->fields[i].key != NULL; i++) {
        const ChfField *field = &question->fields[i];
        values[i] = (ChfValue){field->keyword_field != NULL ? question->least + 1 : NAN,
                               field->options != NULL ? field->options->key : NULL};
    }
    return game->judge(question, values).status != CHF_STATUS_UNREADABLE;
}

GArray *chf_controls_new(const ChfCondition *condition, const ChfQuestion *question) {
    gboolean in_english = ((const ChfLlmAgent *)condition->person->params)->language == 0;
    GArray *controls = g_array_new(FALSE, FALSE, sizeof(ChfControl));
    g_array_set_clear_func(controls, clear_control);
    for (const ChfField *field = question->fields; field->key != NULL; field++) {
        ChfControl control = {.type = field->type, .role = field->role, .usual = -1};
        if (field->section != NULL) {
            control.key = g_strconcat(field->section->key, ".", field->key, NULL);
            control.label =
                g_strdelimit(name_of(field->key, field->aliases[0], in_english), "_", ' ');
            control.section = label_of(field->section->key);
        } else {
            control.key = g_strdup(field->key);
            control.label = label_field(field);
        }
        list_options(&control, question, field, in_english);
        control.usual_is_implied =
            control.usual >= 0 && takes_bare_price(condition->game, question);
        control.is_private = field->role == CHF_FIELD_THOUGHT ||
                             (field->role == CHF_FIELD_REPORT &&
                              (field->section == NULL || !field->section->is_public));
        g_array_append_val(controls, control);
    }
    return controls;
}

int chf_controls_find(const GArray *controls, ChfFieldType type, ChfFieldRole role) {
    for (guint i = 0; i < controls->len; i++) {
        const ChfControl *control = &g_array_index(controls, ChfControl, i);
        if (control->type == type && control->role == role) {
            return (int)i;
        }
    }
    return -1;
}

typedef struct {
    ChfEntry *entry;
    const ChfGame *game;
    const ChfQuestion *question;
    const ChfControl *controls;
    int n_controls, action; /* the second is the keyword's place, or -1 */
} Form;

static const char *ask_for(ChfFieldType type) {
    return type == CHF_FIELD_PRICE ? _("Write one number, with a point before at most two "
                                       "decimals, and nothing between the thousands.")
           : type == CHF_FIELD_PROBABILITY
               ? _("Write a probability, as a fraction or a percentage.")
               : _("That is not one of the choices.");
}

/* A person's words are taken as they are: no reasoning or label can hide in a field of their own.
 */
static gboolean read_field(const Form *form, int index, ChfValue *values, GError **error) {
    const char *given = form->entry->texts[index];
    g_autofree char *text = g_strstrip(g_utf8_make_valid(given != NULL ? given : "", -1));
    ChfFieldType type = form->controls[index].type;
    form->entry->blamed = index;
    if (g_utf8_strlen(text, -1) > CHF_ENTRY_MAX_CHARACTERS) {
        return chf_refuse(error, _("Keep it to %d characters."), CHF_ENTRY_MAX_CHARACTERS);
    }
    if (type == CHF_FIELD_TEXT) {
        values[index].text = *text != '\0' ? g_steal_pointer(&text) : NULL;
        return TRUE;
    }
    return (chf_field_read_text(form->question, index, text, TRUE, values) == NULL &&
            !chf_field_is_spoilt(values[index])) ||
           chf_refuse(error, "%s", ask_for(type));
}

/* A game would drop probabilities that do not add up, without a word. */
static gboolean total_section(const Form *form, int first, int end, ChfValue *values,
                              GError **error) {
    double sum = 0;
    gboolean any = FALSE;
    for (int i = first; i < end; i++) {
        any |= !isnan(values[i].number);
        sum += fmax(values[i].number, 0);
    }
    if (any && fabs(sum - 1) > SUM_TOLERANCE && fabs(sum / 100 - 1) > SUM_TOLERANCE) {
        form->entry->blamed = first;
        return chf_refuse(error, _("The probabilities must add up to 1, or to 100%%."));
    }
    for (int i = first; any && i < end; i++) {
        values[i].number = fmax(values[i].number, 0) / (sum > 2 ? 100 : 1);
    }
    return TRUE;
}

static gboolean is_term(const Form *form, int index) {
    return form->controls[index].role == CHF_FIELD_MOVE && index != form->action;
}

/* Without `terms`, the price and the like are left out. */
static gboolean read_fields(const Form *form, gboolean terms, ChfReply *reply, GError **error) {
    const ChfField *fields = form->question->fields;
    chf_reply_clear(reply);
    chf_reply_init(reply);
    for (int i = 0; i < form->n_controls; i++) {
        if ((terms || !is_term(form, i)) && !read_field(form, i, reply->values, error)) {
            return FALSE;
        }
    }
    for (const ChfField *field = fields; field->key != NULL; field = chf_field_skip(field)) {
        if (field->type == CHF_FIELD_PROBABILITY && field->section != NULL &&
            !total_section(form, (int)(field - fields), (int)(chf_field_skip(field) - fields),
                           reply->values, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static void name_usual_action(const Form *form, ChfValue *values) {
    const ChfControl *action = form->action >= 0 ? &form->controls[form->action] : NULL;
    if (action != NULL && action->usual >= 0 && values[form->action].text == NULL) {
        values[form->action].text = g_strdup(action->options[action->usual]);
    }
}

/* A price that was left in its field is no part of accepting or walking away. */
static gboolean read_move(const Form *form, ChfReply *reply, GError **error) {
    const char *chosen = form->action >= 0 ? form->entry->texts[form->action] : NULL;
    const ChfKeyword *usual = chosen != NULL ? form->question->fields[form->action].keywords : NULL;
    if (chosen != NULL && (usual == NULL || !g_str_equal(chosen, usual->key))) {
        if (!read_fields(form, FALSE, reply, error)) {
            return FALSE;
        }
        if (form->game->judge(form->question, reply->values).status == CHF_STATUS_OK) {
            return TRUE;
        }
    }
    return read_fields(form, TRUE, reply, error);
}

static char *describe_range(const ChfQuestion *question) {
    g_autofree char *least = chf_number_text(question->least);
    g_autofree char *most = isfinite(question->most) ? chf_number_text(question->most) : NULL;
    return most != NULL ? g_strdup_printf(_("The price must be from %s to %s."), least, most)
                        : g_strdup_printf(_("The price must be at least %s."), least);
}

/* Blames the term that an illegal move most likely fails by, and gives a plainer reason than the
 * game's if there is one. */
static char *find_slip(const Form *form, const ChfValue *values) {
    const ChfQuestion *question = form->question;
    const ChfControl *actions = form->action >= 0 ? &form->controls[form->action] : NULL;
    const char *action = actions != NULL ? values[form->action].text : NULL;
    form->entry->blamed = -1;
    if (actions != NULL && action == NULL && !actions->usual_is_implied) {
        return g_strdup(_("Choose a move: a price alone is not one here."));
    }
    if (action != NULL && !g_strv_contains((const char *const *)actions->options, action)) {
        return g_strdup(_("That move is not open to you now."));
    }
    for (int i = 0; i < form->n_controls; i++) {
        const ChfControl *control = &form->controls[i];
        double price = values[i].number;
        if (is_term(form, i) && control->type == CHF_FIELD_CHOICE && values[i].text == NULL) {
            form->entry->blamed = i;
            return g_strdup_printf(_("Choose an option for “%s”."), control->label);
        }
        if (is_term(form, i) && control->type == CHF_FIELD_PRICE) {
            form->entry->blamed = i;
            if ((price < question->least && question->least > 0) || price > question->most) {
                return describe_range(question);
            }
        }
    }
    return NULL;
}

static char *put_in_words(const Form *form, const ChfValue *values) {
    GString *words = g_string_new(NULL);
    g_autoptr(GString) more = g_string_new(NULL);
    if (form->action >= 0 && values[form->action].text != NULL) {
        g_autofree char *action = label_action(
            form->question, &form->question->fields[form->action], values[form->action].text);
        g_string_append(words, action);
    }
    for (int i = 0; i < form->n_controls; i++) {
        const ChfControl *control = &form->controls[i];
        g_autofree char *text =
            isnan(values[i].number) ? g_strdup(values[i].text) : chf_number_text(values[i].number);
        if (text != NULL && is_term(form, i) && control->type == CHF_FIELD_PRICE) {
            g_string_append(g_string_append(words, words->len > 0 ? " " : ""), text);
        } else if (text != NULL && control->role == CHF_FIELD_MESSAGE) {
            g_string_append_printf(g_string_append_c(more, '\n'), _("“%s”"), text);
        } else if (text != NULL && is_term(form, i)) {
            g_string_append_printf(g_string_append_c(more, '\n'), _("%s: %s"), control->label,
                                   text);
        }
    }
    return g_strstrip(g_string_free(g_string_append(words, more->str), FALSE));
}

gboolean chf_entry_read(ChfEntry *entry, const ChfCondition *condition, JsonObject *prompts,
                        ChfCall *call, GError **error) {
    const ChfQuestion *question = call->question;
    g_autoptr(GArray) controls = chf_controls_new(condition, question);
    Form form = {entry,
                 condition->game,
                 question,
                 (const ChfControl *)controls->data,
                 (int)controls->len,
                 chf_controls_find(controls, CHF_FIELD_KEYWORD, CHF_FIELD_MOVE)};
    g_auto(ChfReply) reply = {0};
    if (!read_move(&form, &reply, error)) {
        return FALSE;
    }
    ChfVerdict verdict = condition->game->judge(question, reply.values);
    if (verdict.status != CHF_STATUS_OK) {
        g_autofree char *why = find_slip(&form, reply.values);
        why = why != NULL ? why : chf_prompts_explain(condition, prompts, question, verdict.reason);
        return chf_refuse(error, "%s", why);
    }
    name_usual_action(&form, reply.values);
    g_autoptr(JsonObject) reading = chf_fields_to_json(question->fields, reply.values);
    call->status = CHF_STATUS_OK;
    call->reading = chf_json_object_text(reading, CHF_JSON_COMPACT);
    call->reply = g_strdup(call->reading);
    call->response = put_in_words(&form, reply.values);
    return TRUE;
}
