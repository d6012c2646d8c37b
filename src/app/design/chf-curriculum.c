/* A learner's settings, as the three steps of its curriculum. */
#include "analysis/chf-prose.h"
#include "app/design/chf-design-form-private.h"
#include "app/form/chf-setting-row.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-learner.h"

#include <glib/gi18n.h>

#define MOST_CASES_LISTED 3

/* What a step comes to for the learner of a condition. */
typedef char *(*Teller)(const ChfCondition *condition, const ChfGroup *learner);

typedef struct {
    const char *title, *help;
    const char *first_key; /* its settings run from this one to the next step's */
    Teller tell;
} Step;

struct ChfCurriculumStep {
    const Step *step;
    GtkWidget *row;
    char group[];
};

static const ChfGroup *find_partner(const ChfCondition *condition, const ChfGroup *learner) {
    return chf_condition_trainee(condition, !learner->role);
}

static char *tell_start(const ChfCondition *condition, const ChfGroup *learner) {
    const ChfLearnerAgent *agent = learner->params;
    return g_strdup(agent->policy == NULL       ? _("It starts knowing nothing")
                    : chf_group_trains(learner) ? _("Training goes on from this policy")
                                                : _("It plays this policy"));
}

static char *tell_training(const ChfCondition *condition, const ChfGroup *learner) {
    if (!chf_group_trains(learner)) {
        return g_strdup(_("Skipped, as it has no training games"));
    }
    const ChfGroup *partner = find_partner(condition, learner);
    if (partner != NULL) {
        return g_strdup_printf(_("In self-play with %s, who learns too"), partner->name);
    }
    g_autoptr(GPtrArray) opponents = g_ptr_array_new_with_free_func(g_free);
    for (const ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        if (group->role != learner->role && group->count > 0) {
            g_ptr_array_add(opponents,
                            g_strdup_printf(_("%s (%s)"), group->name,
                                            group->learner != NULL ? _("a fixed policy")
                                                                   : _(group->kind->label)));
        }
    }
    g_autofree char *names = chf_prose_join(opponents, ", ", MOST_CASES_LISTED);
    return g_strdup_printf(_("Against %s"), names);
}

static char *tell_rounds(const ChfCondition *condition, const ChfGroup *learner) {
    const ChfGroup *partner = chf_group_trains(learner) ? find_partner(condition, learner) : NULL;
    return partner != NULL
               ? g_strdup_printf(_("In a round, %s and %s each train while the other is frozen"),
                                 learner->name, partner->name)
               : g_strdup(_("Skipped, as it needs a learner that trains on each side"));
}

static const Step steps[] = {
    {N_("1. Start"), N_("From nothing, from a stored policy, or by imitating recorded games"),
     "policy", tell_start},
    {N_("2. Train"), N_("Against the other side, or in self-play if that learns too"),
     "training_games", tell_training},
    {N_("3. Adversarial rounds"), N_("Freeze one side, train the other, and swap"),
     "adversarial_rounds", tell_rounds},
};

static void add_heading(ChfCard *card, const char *group, const Step *step) {
    ChfCurriculumStep *self = g_malloc(sizeof *self + strlen(group) + 1);
    self->step = step;
    self->row = chf_ui_styled(chf_setting_row_new(_(step->title), _(step->help)), "step-head");
    memcpy(self->group, group, strlen(group) + 1);
    g_ptr_array_add(card->form->steps, self);
    chf_card_add_row(card, self->row);
}

void chf_card_add_curriculum(ChfCard *card, const char *group) {
    for (const ChfParam *param = chf_learner_kind.params; param->key != NULL; param++) {
        for (const Step *step = steps; step < steps + G_N_ELEMENTS(steps); step++) {
            if (g_str_equal(step->first_key, param->key)) {
                add_heading(card, group, step);
            }
        }
        chf_card_add(card, param, (param->flags & CHF_PARAM_FOLDED) != 0);
    }
}

static const ChfGroup *find_learner(const ChfCondition *condition, const char *name) {
    for (guint i = 0; i < condition->n_groups; i++) {
        if (condition->groups[i].learner != NULL && g_str_equal(condition->groups[i].name, name)) {
            return &condition->groups[i];
        }
    }
    return NULL;
}

void chf_curriculum_step_show(const ChfCurriculumStep *self, const ChfDesign *design) {
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; design != NULL && i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        const ChfGroup *learner = find_learner(condition, self->group);
        g_autofree char *text = learner != NULL ? self->step->tell(condition, learner) : NULL;
        if (text != NULL && !g_ptr_array_find_with_equal_func(cases, text, g_str_equal, NULL)) {
            g_ptr_array_add(cases, g_steal_pointer(&text));
        }
    }
    g_autofree char *list = chf_prose_join(cases, "\n", MOST_CASES_LISTED);
    g_autofree char *several = g_strdup_printf(_("It depends on the condition:\n%s"), list);
    chf_setting_row_set_note(self->row, cases->len > 1 ? several : cases->len == 1 ? list : NULL);
}
