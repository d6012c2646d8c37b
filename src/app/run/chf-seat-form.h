/* The controls with which a person answers a question. */
#pragma once

#include "run/chf-scene.h"

#include <gtk/gtk.h>

#define CHF_TYPE_SEAT_FORM (chf_seat_form_get_type())
G_DECLARE_FINAL_TYPE(ChfSeatForm, chf_seat_form, CHF, SEAT_FORM, GtkBox)

/* As chf_seat_answer(). */
typedef gboolean (*ChfAnswerFunc)(gpointer data, const ChfScene *scene, ChfEntry *entry,
                                  GError **error);

GtkWidget *chf_seat_form_new(ChfAnswerFunc answer, gpointer data);

/* Takes a scene that is asking. What was typed stays, if the question is the same. */
void chf_seat_form_ask(ChfSeatForm *self, ChfScene *scene);
