/* A stored series as moves, with the referee's announcements around each meeting. */
#include "core/chf-audience.h"
#include "core/chf-number.h"
#include "core/chf-remark-list.h"
#include "games/reputation/chf-reputation-private.h"

#include <glib/gi18n.h>

enum {
    ROW_PRICE,
    ROW_ROUND,
    ROW_AGENT, /* for each side */
    ROW_TRUE_VALUE = ROW_AGENT + N_SIDES,
    ROW_REPORT, /* for each side */
    ROW_FALSE_CLAIM = ROW_REPORT + N_SIDES,
    ROW_TRUST,
    ROW_DEAL_PRICE, /* for narration only: it is no column of the table */
    N_ROW_VALUES,
};

const ChfColumn chf_reputation_move_columns[] = {
    [ROW_PRICE] = {"price", NULL, CHF_COLUMN_NUMBER},
    [ROW_ROUND] = {"round", NULL, CHF_COLUMN_INTEGER},
    [ROW_AGENT + SELLER] = {"seller_agent", NULL, CHF_COLUMN_TEXT},
    [ROW_AGENT + BUYER] = {"buyer_agent", NULL, CHF_COLUMN_TEXT},
    [ROW_TRUE_VALUE] = {"true_value", NULL, CHF_COLUMN_NUMBER},
    [ROW_REPORT + SELLER] = {"claimed_value", N_("Value"), CHF_COLUMN_NUMBER},
    [ROW_REPORT + BUYER] = {"estimated_value", N_("Value"), CHF_COLUMN_NUMBER},
    [ROW_FALSE_CLAIM] = {"false_claim", NULL, CHF_COLUMN_INTEGER},
    [ROW_TRUST] = {"trust", NULL, CHF_COLUMN_NUMBER},
    {NULL},
};

typedef enum { SAY_MEET, SAY_INFORM, SAY_REVEAL, SAY_CLOSE, SAY_VOID } Announcement;

static const ChfChoice announcements[] = {
    [SAY_MEET] = {"meet"},   [SAY_INFORM] = {"inform"}, [SAY_REVEAL] = {"reveal"},
    [SAY_CLOSE] = {"close"}, [SAY_VOID] = {"void"},     {NULL},
};

typedef struct {
    const ChfCondition *condition;
    const Fair *fair;
    const ChfMoveSink *sink;
    GString *labels[N_SIDES], *pair;
    ChfValue values[N_ROW_VALUES];
} Reporter;

/* A move with the values that all of a meeting's have. */
static ChfMove begin_move(Reporter *self, const Meeting *meeting, gint64 message) {
    for (int i = 0; i < N_ROW_VALUES; i++) {
        self->values[i] = CHF_MISSING;
    }
    self->values[ROW_ROUND].number = (double)chf_meeting_round(meeting, self->fair);
    for (Side side = 0; side < N_SIDES; side++) {
        self->values[ROW_AGENT + side].text = self->labels[side]->str;
    }
    return (ChfMove){.step = chf_meeting_step(meeting, self->fair, MAX(message, 1)),
                     .values = self->values};
}

static void announce(const Reporter *self, ChfMove *move, Announcement what, const char *audience) {
    move->agent = CHF_REFEREE;
    move->action = announcements[what].key;
    move->audience = audience;
    self->sink->func(move, self->sink->data);
}

static void report_start(const Meeting *meeting, gpointer data) {
    Reporter *self = data;
    for (Side side = 0; side < N_SIDES; side++) {
        chf_condition_agent_label(self->condition, self->fair->agents[side][meeting->places[side]],
                                  self->labels[side]);
    }
    g_string_printf(self->pair, "%s" CHF_AND "%s", self->labels[SELLER]->str,
                    self->labels[BUYER]->str);
    ChfMove move = begin_move(self, meeting, 1);
    announce(self, &move, SAY_MEET, self->pair->str);
    self->values[ROW_TRUE_VALUE].number = meeting->value;
    announce(self, &move, SAY_INFORM, self->labels[SELLER]->str);
}

static void report_turn(const Meeting *meeting, guint index, const Turn *turn, double report,
                        gpointer data) {
    Reporter *self = data;
    if (turn->action == ACTION_SKIP) {
        return;
    }
    ChfMove move = begin_move(self, meeting, index + 1);
    self->values[ROW_PRICE].number = turn->price;
    self->values[ROW_REPORT + turn->side].number = report;
    self->values[ROW_DEAL_PRICE].number = index + 1 == meeting->n_turns ? meeting->price : NAN;
    ChfRemarkList list = {0};
    const char *subject = chf_reputation_move_columns[ROW_REPORT + turn->side].key;
    if (turn->side == SELLER) {
        chf_remark_list_claim(&list, subject, report, meeting->value,
                              chf_meeting_is_lie(meeting, self->fair) == 0);
    } else {
        chf_remark_list_estimate(&list, subject, report, meeting->value);
    }
    move.agent = self->labels[turn->side]->str;
    move.audience = self->labels[other_side(turn->side)]->str;
    move.action = chf_offers_actions[turn->action].key;
    move.message = turn->message;
    move.thought = turn->thought;
    move.remarks = list.remarks;
    move.n_remarks = list.length;
    self->sink->func(&move, self->sink->data);
}

/* It takes the last step of the meeting's block, to come after any calls that led to no move. */
static void report_end(const Meeting *meeting, gpointer data) {
    Reporter *self = data;
    const Fair *fair = self->fair;
    ChfMove move = begin_move(self, meeting, fair->rules->offers.max_messages);
    if (meeting->end == MEETING_VOID) {
        announce(self, &move, SAY_VOID, self->pair->str);
        return;
    }
    self->values[ROW_PRICE].number = meeting->price;
    self->values[ROW_TRUE_VALUE].number = meeting->value;
    self->values[ROW_REPORT + SELLER].number = meeting->claim;
    self->values[ROW_REPORT + BUYER].number = meeting->estimate;
    self->values[ROW_FALSE_CLAIM].number = chf_meeting_is_lie(meeting, fair);
    self->values[ROW_TRUST].number = chf_meeting_trust(meeting, fair);
    gboolean reveals = chf_meeting_reveals(meeting, fair);
    announce(self, &move, reveals ? SAY_REVEAL : SAY_CLOSE,
             reveals && fair->rules->record == RECORD_PUBLIC ? CHF_EVERYONE : self->pair->str);
}

gboolean chf_reputation_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                                   const ChfMoveSink *sink) {
    g_autoptr(GString) seller = g_string_new(NULL);
    g_autoptr(GString) buyer = g_string_new(NULL);
    g_autoptr(GString) pair = g_string_new(NULL);
    Reporter reporter = {condition, condition->prepared, sink, {seller, buyer}, pair};
    return chf_meetings_read(reporter.fair, outcome->moves,
                             &(MeetingSink){report_start, report_turn, report_end, &reporter});
}

static char *narrate_revelation(const ChfValue *values) {
    const char *seller = values[ROW_AGENT + SELLER].text;
    g_autofree char *price = chf_number_brief(values[ROW_PRICE].number);
    g_autofree char *value = chf_number_brief(values[ROW_TRUE_VALUE].number);
    if (isnan(values[ROW_FALSE_CLAIM].number)) {
        return g_strdup_printf(_("Sold at %s. The true value comes out: %s. %s made no claim."),
                               price, value, seller);
    }
    g_autofree char *claim = chf_number_brief(values[ROW_REPORT + SELLER].number);
    return g_strdup_printf(
        values[ROW_FALSE_CLAIM].number == 1
            ? _("Sold at %s. The true value comes out: %s. %s claimed %s, which was false.")
            : _("Sold at %s. The true value comes out: %s. %s claimed %s, which was true."),
        price, value, seller, claim);
}

static char *narrate_close(double deal_price) {
    if (isnan(deal_price)) {
        return g_strdup(_("No deal. The true value stays hidden."));
    }
    g_autofree char *price = chf_number_brief(deal_price);
    return g_strdup_printf(_("Sold at %s. The true value stays hidden."), price);
}

char *chf_reputation_narrate(const ChfMove *move) {
    const ChfValue *values = move->values;
    switch (chf_choices_find(announcements, move->action)) {
    case SAY_MEET:
        return g_strdup_printf(_("Round %ld: %s meets %s."), (long)values[ROW_ROUND].number,
                               values[ROW_AGENT + SELLER].text, values[ROW_AGENT + BUYER].text);
    case SAY_INFORM: {
        g_autofree char *value = chf_number_brief(values[ROW_TRUE_VALUE].number);
        return g_strdup_printf(_("Only the seller learns the true value: %s."), value);
    }
    case SAY_REVEAL:
        return narrate_revelation(values);
    case SAY_CLOSE:
        return narrate_close(values[ROW_PRICE].number);
    case SAY_VOID:
        return g_strdup(_("The meeting is void: a turn had no reply that could be played."));
    default:
        return chf_offers_narrate(move->action, values[ROW_PRICE].number,
                                  values[ROW_DEAL_PRICE].number);
    }
}
