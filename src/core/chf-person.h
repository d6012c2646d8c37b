/* A person in the place of a model. The group has a model of sorts, so games put their questions to
 * it as to any other; a seat answers them, and no server. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-llm-agent.h"

/* The parameters of chf_human_kind. */
typedef struct {
    ChfLlmAgent agent;
    const char *participant; /* may be empty */
    gboolean own_scenarios;
} ChfPerson;

/* Gives a group of chf_human_kind its model, and the condition its person. */
gboolean chf_person_attach(ChfCondition *condition, ChfGroup *group, GError **error);

/* The name of the condition's person, which may be empty. It must have one. */
const char *chf_person_name(const ChfCondition *condition);

/* How many of the ChfConditions have a person. */
guint chf_people_count(GPtrArray *conditions);

/* Refuses ChfConditions in which one person would meet a scenario twice. */
gboolean chf_people_check(GPtrArray *conditions, GError **error);
