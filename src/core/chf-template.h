/* The templates of a game's prompts: what each is called, and which placeholders it may hold. */
#pragma once

#include "core/chf-game.h"

/* Lists of these and of ChfTemplate end with a NULL name or key. Words are marked with N_(). */
typedef struct {
    const char *name, *help;
    gboolean nested; /* stands for other templates */
} ChfPlaceholder;

/* Whose words a phrase is, in the conversation that a person is shown. */
typedef enum {
    CHF_VOICE_NOTE, /* nobody's */
    CHF_VOICE_OWN,
    CHF_VOICE_OTHER,
    CHF_VOICE_SEQUEL, /* it goes on from the phrase before; for templates only */
} ChfVoice;

struct ChfTemplate {
    const char *key, *title;
    const ChfPlaceholder *placeholders; /* the facts that its phrase can have; may be NULL */
    const char *role;                   /* the only role that is sent it, or NULL */
    const char *format;                 /* the only reply format that it serves, or NULL */
    ChfVoice voice;
};

/* clang-format off */
#define CHF_TEMPLATE_PER_FORMAT(key, title) \
    {key, title, .format = "json"}, \
    {key ".fields", title, .format = "fields"}, \
    {key ".line", title, .format = "line"}

/* What chf_prompts_personalise() adds to every view. */
#define CHF_AGENT_PLACEHOLDERS \
    {"persona", N_("The group’s persona, if it has one")}, \
    {"strategy", N_("The group’s strategy hint, if it has one")}, \
    {"examples", N_("The group’s examples under their heading, if it has any"), TRUE}
/* clang-format on */

/* The game's own ChfTemplates, its families', and those that all games have. The array borrows
 * them.
 */
GPtrArray *chf_templates_list(const ChfGame *game);

/* Translated, and with its reply format. */
char *chf_template_title(const ChfTemplate *self);

/* Whether it is a whole system or user message, rather than a part of one. */
gboolean chf_template_is_message(const ChfTemplate *self);

/* The length of the name in a placeholder that begins at `brace`; 0 if none does. */
gsize chf_placeholder_name_length(const char *brace);

/* Whether `text` holds the placeholder. */
gboolean chf_template_text_uses(const char *text, const char *name);

/* A list of lines as one text, or a copy of a text; NULL for anything else. */
char *chf_template_text(JsonNode *lines);

/* Refuses a text with a placeholder that the template lacks, or with something like one. */
gboolean chf_template_check(const ChfTemplate *self, const char *text, const char *path,
                            GError **error);
