#include "charts/chf-stage-marks.h"

#include "learn/chf-learner-plan.h"

#include <glib/gi18n.h>

#define MOST_ROUNDS_MARKED 8
#define MOST_ROUNDS_WITH_SWAPS 5
#define SWAP_PATTERN 2

/* Of the axis, for words to fit over a stage. */
#define LEAST_SHARE_FOR_WORDS 0.15

char *chf_stage_describe(const ChfGame *game, ChfStageSpan span) {
    if (span.stage == CHF_STAGE_SELF_PLAY) {
        return g_strdup(_("Self-play"));
    }
    const char *role = _(game->roles[span.learner].label);
    /* Translators: %s is a role, such as "Seller". */
    return span.stage == CHF_STAGE_OPPONENT
               ? g_strdup_printf(_("%s trains"), role)
               : g_strdup_printf(_("Round %d: %s trains"), span.round, role);
}

static const ChfStageSpan *span_at(const GArray *spans, guint i) {
    return &g_array_index(spans, ChfStageSpan, i);
}

static gint64 end_of(const ChfStageSpan *span) {
    return span->games_before + span->games;
}

static gint64 count_games(const GArray *spans) {
    return end_of(span_at(spans, spans->len - 1));
}

/* Whether a training is the same as `longest`, for as long as it lasts. */
static gboolean follows(const GArray *spans, const GArray *longest) {
    gboolean same = spans->len <= longest->len;
    for (guint i = 0; same && i < spans->len; i++) {
        const ChfStageSpan *own = span_at(spans, i);
        const ChfStageSpan *other = span_at(longest, i);
        same = own->stage == other->stage && own->learner == other->learner &&
               own->games_before == other->games_before && own->games <= other->games;
    }
    return same;
}

/* NULL if they do not all follow one. */
static GArray *find_common_spans(const ChfDraft *self) {
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    GArray *longest = NULL;
    for (guint place = 0; place < self->n_shown; place++) {
        ChfTrainingPlan plan =
            chf_training_plan_of(chf_draft_condition(self, self->shown[place]), 0);
        GArray *spans = chf_training_plan_spans(&plan);
        g_ptr_array_add(all, spans);
        longest = longest == NULL || count_games(spans) > count_games(longest) ? spans : longest;
    }
    gboolean is_common = longest != NULL;
    for (guint i = 0; is_common && i < all->len; i++) {
        is_common = follows(all->pdata[i], longest);
    }
    return is_common ? g_array_ref(longest) : NULL;
}

static gboolean has_room_for_words(const ChfDraft *self, gint64 games) {
    return !self->is_faceted && (double)games >= LEAST_SHARE_FOR_WORDS * self->plot->x.high;
}

static void name_stretch(const ChfDraft *self, gint64 start, gint64 end, const char *name) {
    chf_plot_add_guide(self->plot, CHF_GUIDE_VERTICAL, (double)(start + end) / 2, name)->is_bare =
        TRUE;
}

static void rule_start(const ChfDraft *self, const ChfStageSpan *span, guint pattern) {
    g_autofree char *stage = chf_stage_describe(self->results->design->game, *span);
    ChfReference *line = chf_plot_add_reference(self->plot, stage, 1);
    line->x[0] = (double)span->games_before;
    line->y[0] = NAN;
    line->is_upright = line->is_quiet = TRUE;
    line->pattern = pattern;
}

static void mark_stage(const ChfDraft *self, const ChfStageSpan *span) {
    g_autofree char *name = chf_stage_describe(self->results->design->game, *span);
    if (span->games_before > 0) {
        rule_start(self, span, 0);
    }
    if (has_room_for_words(self, span->games)) {
        name_stretch(self, span->games_before, end_of(span), name);
    }
}

/* `turns` are the round's two. */
static void mark_round(const ChfDraft *self, const ChfStageSpan *turns, int rounds) {
    if ((turns->round - 1) % ((rounds + MOST_ROUNDS_MARKED - 1) / MOST_ROUNDS_MARKED) != 0) {
        return;
    }
    g_autofree char *name = g_strdup_printf(
        has_room_for_words(self, turns[0].games + turns[1].games) ? _("Round %d") : "%d",
        turns->round);
    name_stretch(self, turns->games_before, end_of(&turns[1]), name);
    rule_start(self, &turns[0], 0);
    if (rounds <= MOST_ROUNDS_WITH_SWAPS && !self->is_faceted) {
        rule_start(self, &turns[1], SWAP_PATTERN);
    }
}

void chf_draft_mark_stages(ChfDraft *self) {
    g_autoptr(GArray) spans = find_common_spans(self);
    if (spans == NULL) {
        chf_draft_say(self, self->is_faceted
                                ? _("Stages are marked where a panel’s conditions share them.")
                                : _("The stages differ between conditions, and are not marked."));
        return;
    }
    int rounds = span_at(spans, spans->len - 1)->round;
    guint i = 0;
    for (; i < spans->len && span_at(spans, i)->round == 0; i++) {
        mark_stage(self, span_at(spans, i));
    }
    if (rounds > 0) {
        const ChfChoice *opener = &self->results->design->game->roles[span_at(spans, i)->learner];
        g_autofree char *role = g_utf8_strdown(_(opener->label), -1);
        chf_draft_say(self,
                      _("Adversarial rounds are numbered: each side trains while the other "
                        "is frozen, the %s first."),
                      role);
    }
    for (; i < spans->len; i += CHF_N_SEATS) {
        mark_round(self, span_at(spans, i), rounds);
    }
}
