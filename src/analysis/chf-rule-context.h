/* What a rule's value means among the other rules of a design that is still being written. */
#pragma once

#include "core/chf-param.h"

typedef struct {
    JsonObject *design;  /* with every key, though its values may be wrong */
    char *factor;        /* the one that the value is a level of, or NULL */
    JsonObject *changes; /* all that this level sets, or NULL */
} ChfRuleContext;

/* A deep copy is for another thread; any other follows later edits to the objects. */
ChfRuleContext *chf_rule_context_copy(const ChfRuleContext *self, gboolean deep);
void chf_rule_context_free(ChfRuleContext *self);

/* The names of the table or lists at `key`, in the order in which they are best shown. */
GStrv chf_rule_context_names(const ChfRuleContext *self, const char *key);

/* What `param` comes to if it is `value`, which may be NULL for what it is now; NULL if some rule
 * is wrong. */
JsonObject *chf_rule_context_in_effect(const ChfRuleContext *self, const ChfParam *param,
                                       JsonNode *value);

/* What theory predicts from that value, at every level of the other factors; NULL if nothing, or if
 * some rule is wrong. */
char *chf_rule_context_predict(const ChfRuleContext *self, const ChfParam *param, JsonNode *value);
