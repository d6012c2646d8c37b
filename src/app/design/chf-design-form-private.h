#pragma once

#include "app/design/chf-design-form.h"

#include <adwaita.h>

typedef struct ChfCurriculumStep ChfCurriculumStep;
typedef struct ChfNetworkSection ChfNetworkSection;

struct ChfDesignForm {
    GtkWidget *widget;
    ChfStudy *study;
    GHashTable *unfolded;
    GStrv models, prompt_sets;
    gboolean frozen;
    GPtrArray *settings; /* ChfSetting */
    GPtrArray *steps;    /* ChfCurriculumStep */
    GtkWidget *population_bar;
    GtkWidget *prior_chart, *prior_bars; /* or NULL */
    ChfNetworkSection *network;          /* or NULL */
};

/* A value of the draft with its row, or else something that a button acts on. */
typedef struct {
    ChfDesignForm *form;
    char *path;
    const ChfParam *param;
    GtkWidget *row, *vary_button;
    GtkWidget *editor;     /* NULL if it is varied */
    GtkWidget *prediction; /* or NULL */
    AdwExpanderRow *fold;  /* that it is in, or NULL */
    gboolean frozen;
} ChfSetting;

/* A boxed list, whose folded settings go behind its last rows: one for each section. */
typedef struct {
    ChfDesignForm *form;
    const char *path;
    GtkListBox *list;
    gboolean frozen; /* at first, as the form is */
} ChfCard;

/* chf-form-rows.c */
ChfSetting *chf_form_new_setting(ChfDesignForm *form, const char *path);
void chf_setting_free(ChfSetting *setting);
ChfCard chf_card_new(ChfDesignForm *form, GtkWidget *section, const char *path);
/* Above the card's folds. */
void chf_card_add_row(ChfCard *card, GtkWidget *row);
void chf_card_add(ChfCard *card, const ChfParam *param, gboolean folded);
void chf_card_add_all(ChfCard *card, const ChfParam *params);
void chf_setting_show_check(const ChfSetting *setting);
/* Has each fold name those of its settings that are not at their defaults. */
void chf_form_show_folded(const ChfDesignForm *form);

/* chf-curriculum.c. A step is freed with g_free(); `design` is NULL while it has a mistake. */
void chf_card_add_curriculum(ChfCard *card, const char *group);
void chf_curriculum_step_show(const ChfCurriculumStep *self, const ChfDesign *design);

/* chf-level-shares.c. NULL unless every level of the factor sets the setting. */
GtkWidget *chf_level_shares_new(const ChfSetting *setting, const char *factor_name);

/* chf-network-section.c. It is freed with g_free(). */
ChfNetworkSection *chf_network_section_new(ChfDesignForm *form, GtkWidget *section,
                                           const ChfParam *rule);
void chf_network_section_show_check(ChfNetworkSection *self);

/* chf-tournament-card.c. It adds nothing where the design cannot be one. */
void chf_form_add_tournament(ChfDesignForm *form, GtkWidget *section);

/* chf-prompts-section.c */
void chf_form_add_prompt_sets(ChfDesignForm *form, GtkWidget *section);

/* chf-prior-pictures.c */
void chf_form_show_prior_bars(GtkWidget *box, const ChfStudy *study, const ChfParam *param);
