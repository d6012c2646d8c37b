/* A setting, described once for the form, the reader, validation and sweeps. */
#pragma once

#include "core/chf-json.h"

#define CHF_TEXT_MAX_BYTES 20000
#define CHF_WEIGHTS_MAX 1000

typedef struct ChfCondition ChfCondition;
typedef struct ChfGroup ChfGroup;

/* Each comment gives the C type that the value is read into. Pointers borrow from the JSON. */
typedef enum {
    CHF_PARAM_INTEGER,      /* gint64; 0 for null */
    CHF_PARAM_NUMBER,       /* double; NAN for null */
    CHF_PARAM_BOOLEAN,      /* gboolean */
    CHF_PARAM_CHOICE,       /* int, the place in `choices` */
    CHF_PARAM_TEXT,         /* const char * */
    CHF_PARAM_TEXTS,        /* JsonArray * of 1 to `max` texts */
    CHF_PARAM_MODEL,        /* const char *, a key of the design's models */
    CHF_PARAM_PROMPT_SET,   /* const char *, a key of the design's prompts, or "standard" */
    CHF_PARAM_DISTRIBUTION, /* ChfDistribution */
    CHF_PARAM_WEIGHTS,      /* JsonObject *, from names to positive numbers */
    CHF_PARAM_OBJECT,       /* JsonObject * */
    CHF_PARAM_TWIN,         /* JsonObject *; see chf-twin.h */
    CHF_PARAM_POLICY,       /* JsonObject *; see chf-policy-set.h */
    CHF_PARAM_BELIEF_MODEL, /* JsonObject *; see chf-belief-json.h */
    CHF_PARAM_NETWORK,      /* JsonObject *; see chf-network-param.h */
    /* These are JsonObject * too, with `min` to `max` names. The order of names means nothing. */
    CHF_PARAM_TABLE,    /* from names to rows, each with a value for all of `columns` */
    CHF_PARAM_LISTS,    /* from names to lists of different names */
    CHF_PARAM_SHARES,   /* from the names of the table `base` to shares that sum to 1 */
    CHF_PARAM_CHANCES,  /* from the names of the table `base`, and then those of the lists `lists`,
                           to the shares of a list's items. It holds only what was changed */
    CHF_PARAM_GLOSSARY, /* from names to texts; the default's are added to those given. If `min` is
                           `max`, it can have no others */
} ChfParamType;

typedef enum {
    CHF_PARAM_OPTIONAL = 1 << 0, /* may be null */
    CHF_PARAM_FOLDED = 1 << 1,   /* the form keeps it out of the way */
    CHF_PARAM_FIXED = 1 << 2,    /* cannot be varied */
    CHF_PARAM_UNFROZEN = 1 << 3, /* no part of the treatment: may change after there are results */
    CHF_PARAM_PROSE = 1 << 4,    /* text that may run to many lines */
    CHF_PARAM_ABRIDGED = 1 << 5, /* cut short in a condition's label, where it is long */
} ChfParamFlags;

/* Lists of these and of ChfParam end with an entry whose key is NULL. Labels, help and reasons are
 * marked with N_() and translated where they are shown. */
typedef struct {
    const char *key, *label;
} ChfChoice;

typedef struct ChfParam ChfParam;

struct ChfParam {
    const char *key, *label, *help;
    ChfParamType type;
    ChfParamFlags flags;
    const char *fallback; /* the default, as JSON */
    double min, max;
    double step; /* for the form, and for the sweep that it suggests */
    const ChfChoice *choices;
    const char *base; /* the key that a distribution may be a multiple of, or see the type */
    gsize offset;
    /* Why the setting can have no effect in a condition, or NULL. `group` is its owner, if any. */
    const char *(*why_idle)(const ChfCondition *condition, const ChfGroup *group);
    const ChfParam *columns;
    const char *lists;
    const char *section; /* the heading under which the form puts a rule, or NULL */
    /* What the value comes to in a condition, where it leaves something out: every name, in the
     * order in which they are best shown. */
    JsonObject *(*in_effect)(const ChfCondition *condition);
    /* What theory predicts from it in a condition, as a translated sentence, or NULL. */
    char *(*predict)(const ChfCondition *condition);
};

const ChfParam *chf_params_find(const ChfParam *params, const char *key);
int chf_choices_find(const ChfChoice *choices, const char *key);

gboolean chf_param_check(const ChfParam *param, JsonNode *value, const char *path, GError **error);

/* Says that the value at `path` must be `expected`, and returns FALSE. */
gboolean chf_param_refuse(JsonNode *value, const char *expected, const char *path, GError **error);

/* The object in `value`; refuses anything else. */
JsonObject *chf_param_object(JsonNode *value, const char *path, GError **error);

/* Whether it holds the whole of something that was fitted, which goes by its `name`. */
static inline gboolean chf_param_is_fitted(const ChfParam *param) {
    return param->type == CHF_PARAM_TWIN || param->type == CHF_PARAM_POLICY ||
           param->type == CHF_PARAM_BELIEF_MODEL;
}

/* Copies each parameter's value from `given`, or else its default, into `resolved`. */
gboolean chf_params_resolve(const ChfParam *params, JsonObject *given, const char *path,
                            JsonObject *resolved, GError **error);

/* Refuses a key of `given` that `resolved` lacks, listing the keys there are. */
gboolean chf_params_check_unknown(JsonObject *given, JsonObject *resolved, const char *path,
                                  GError **error);

/* Fills a struct from values that chf_params_resolve() has passed. */
void chf_params_read(const ChfParam *params, JsonObject *resolved, gpointer target);

/* `path` may be empty. */
char *chf_path_join(const char *path, const char *key);
