/* One question of a rubric. Its text is borrowed from the rubric. */
#pragma once

#include "core/chf-game.h"

#define CHF_ITEM_MAX_LABELS 11

/* In place of a label. */
#define CHF_UNSCORED (-1)  /* the scorer gave no usable verdict; or the person has given no code */
#define CHF_NOT_ASKED (-2) /* the scorer leaves the item out, or has not reached the run */

typedef enum { CHF_UNIT_RUN, CHF_UNIT_MESSAGE, CHF_UNIT_STATEMENT } ChfUnit;

extern const ChfChoice chf_units[];

/* Holds for a run whose column is there, and meets each bound that is given. */
typedef struct {
    int column; /* -1: it holds for every run */
    double above, below;
    const char *is;
} ChfRunTest;

typedef struct {
    int label;   /* may be CHF_UNSCORED */
    GStrv words; /* or NULL */
    double at_least, at_most;
    ChfRunTest only_if;
} ChfKeywordRule;

typedef struct {
    const char *key, *title, *question;
    int unit; /* ChfUnit */
    int role; /* a place in the game's `roles`, or -1 for everybody */
    ChfRunTest only_if;

    guint n_labels;
    char *labels[CHF_ITEM_MAX_LABELS + 1];      /* ends with NULL; a scale's are its numbers */
    const char *meanings[CHF_ITEM_MAX_LABELS];  /* each may be NULL */
    ChfOption options[CHF_ITEM_MAX_LABELS + 1]; /* the labels, for the reader of replies */
    gboolean is_scale;
    double lowest; /* the number of a scale's first label; they rise by 1 */

    GArray *rules; /* ChfKeywordRule; NULL where the keyword scorer leaves the item out */
} ChfItem;

gboolean chf_item_check_key(const char *key, const char *path, GError **error);

/* Fills a zeroed item, and `resolved` with what it borrows from. */
gboolean chf_item_read(ChfItem *self, const char *key, JsonNode *given, const ChfGame *game,
                       GHashTable *word_lists, JsonObject *resolved, GError **error);
void chf_item_clear(ChfItem *self);

/* The place of the label that a text or a number names, as a person may type it, or CHF_UNSCORED.
 */
int chf_item_find_label(const ChfItem *self, JsonNode *label);

gboolean chf_run_test_holds(const ChfRunTest *test, const ChfValue *run);

/* The label of the first keyword rule that fits. */
int chf_item_label_by_keywords(const ChfItem *self, const char *text, const ChfValue *run);
