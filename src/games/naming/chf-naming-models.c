#include "games/naming/chf-naming-models.h"

#include "games/naming/chf-poll.h"

#define NO_VERDICT (-1)

/* What an agent keeps beyond its names. */
typedef struct {
    GArray *history;
    guint32 last_said;
    int last_verdict;
} Mind;

struct Vanguard {
    Run *run;
    Crowd crowd;
    ChfDocket *docket;
    Mind *minds;
    /* A name keeps the spelling of the first step to use it, so a prompt that shows it must wait
     * until that step is known. By name: the first so far to invent it, or 0 once that is sure. */
    GArray *first_steps;
    gboolean models_invent;
};

typedef struct {
    Exchange exchange;
    Poll poll;
    char *spelling; /* of an invention */
    gboolean has_name, failed;
    gint64 repeated;
} Meeting;

/* 0 if the name's spelling is fixed. */
static gint64 first_step_of(const Vanguard *self, guint32 name) {
    return name < self->first_steps->len ? g_array_index(self->first_steps, gint64, name) : 0;
}

/* Takes the spelling, and returns the name. */
static guint32 enter_invention(Vanguard *self, Meeting *meeting, char *spelling) {
    gint64 step = meeting->exchange.meeting.step;
    guint32 name = chf_lexicon_intern(self->run->lexicon, spelling);
    if (name >= MAX(self->first_steps->len, self->run->n_listed_names)) {
        g_array_index(g_array_set_size(self->first_steps, name + 1), gint64, name) = step;
    } else if (first_step_of(self, name) > step) {
        g_array_index(self->first_steps, gint64, name) = step;
    }
    meeting->spelling = spelling;
    return name;
}

/* Only for the step in hand. */
static void fix_spelling(Vanguard *self, const Meeting *meeting) {
    guint32 name = meeting->exchange.name;
    if (meeting->spelling != NULL && first_step_of(self, name) != 0) {
        chf_lexicon_respell(self->run->lexicon, name, meeting->spelling);
        g_array_index(self->first_steps, gint64, name) = 0;
    }
}

/* The step after which the spelling of all that the agent is shown will be fixed, or 0. */
static gint64 step_to_await(const Vanguard *self, Side side) {
    guint32 agent = chf_side_agent(side);
    const ChfInventories *inventories = &self->crowd.objects[side.exchange->object];
    const GArray *history = self->minds[agent].history;
    gint64 last = side.listens ? first_step_of(self, side.exchange->name) : 0;
    for (guint32 i = 0; i < inventories->holders[agent].size; i++) {
        last = MAX(last, first_step_of(self, chf_inventories_row(inventories, agent)[i]));
    }
    for (guint i = 0; i < history->len; i++) {
        last = MAX(last, first_step_of(self, g_array_index(history, Recollection, i).name));
    }
    return MIN(last, side.exchange->meeting.step - 1);
}

/* Sets `answer`, to NULL if there is none, once it returns CHF_MEETING_PLAYED. */
static ChfMeetingProgress consult(Vanguard *self, Meeting *meeting, gboolean listens,
                                  GPtrArray *questions, char **answer) {
    Side side = {&self->crowd, &meeting->exchange, listens};
    if (meeting->exchange.meeting.step == chf_docket_step_in_hand(self->docket)) {
        fix_spelling(self, meeting);
    }
    meeting->exchange.meeting.awaited = step_to_await(self, side);
    if (meeting->exchange.meeting.awaited != 0) {
        return CHF_MEETING_STALLED;
    }
    if (!chf_poll_advance(&meeting->poll, side, self->minds[chf_side_agent(side)].history,
                          questions)) {
        return CHF_MEETING_ASKING;
    }
    *answer = chf_poll_close(&meeting->poll);
    return CHF_MEETING_PLAYED;
}

/* After a failure: returns whether the agent's last move is to be played again. */
static gboolean fall_back(const Vanguard *self, Meeting *meeting, gboolean can_repeat) {
    meeting->failed = self->run->condition->on_failure != CHF_ON_FAILURE_REPEAT || !can_repeat;
    meeting->repeated += !meeting->failed;
    return !meeting->failed;
}

static ChfMeetingProgress speak(Vanguard *self, Meeting *meeting, GPtrArray *questions) {
    Exchange *exchange = &meeting->exchange;
    guint32 speaker = exchange->meeting.pair.speaker;
    Mind *mind = &self->minds[speaker];
    chf_crowd_draw_object(&self->crowd, exchange);
    const ChfInventories *inventories = &self->crowd.objects[exchange->object];
    if (!chf_cast_script(&self->run->cast, speaker)->asked_to_speak ||
        inventories->holders[speaker].size == 1) {
        chf_crowd_speak(&self->crowd, exchange);
        if (self->models_invent && exchange->invented &&
            exchange->name >= self->run->n_listed_names) {
            enter_invention(
                self, meeting,
                chf_lexicon_make_up(self->run->lexicon, speaker, self->crowd.inventions[speaker]));
        }
    } else {
        g_autofree char *answer = NULL;
        ChfMeetingProgress progress = consult(self, meeting, FALSE, questions, &answer);
        if (progress != CHF_MEETING_PLAYED ||
            (answer == NULL &&
             !fall_back(self, meeting,
                        mind->last_said != CHF_NO_NAME &&
                            chf_inventories_holds(inventories, speaker, mind->last_said)))) {
            return progress;
        }
        exchange->name = answer == NULL ? mind->last_said
                         : exchange->invented
                             ? enter_invention(self, meeting, g_steal_pointer(&answer))
                             : chf_lexicon_intern(self->run->lexicon, answer);
    }
    mind->last_said = exchange->name;
    meeting->has_name = TRUE;
    chf_crowd_hear(&self->crowd, exchange);
    return CHF_MEETING_PLAYED;
}

static ChfMeetingProgress hear_out(Vanguard *self, Meeting *meeting, GPtrArray *questions) {
    Exchange *exchange = &meeting->exchange;
    Mind *mind = &self->minds[exchange->meeting.pair.listener];
    if (!chf_cast_script(&self->run->cast, exchange->meeting.pair.listener)->asked_to_listen) {
        chf_crowd_judge(&self->crowd, exchange);
        return CHF_MEETING_PLAYED;
    }
    g_autofree char *answer = NULL;
    ChfMeetingProgress progress = consult(self, meeting, TRUE, questions, &answer);
    if (answer != NULL) {
        mind->last_verdict = exchange->accepted = g_str_equal(answer, "yes");
        exchange->judged = TRUE;
    } else if (progress == CHF_MEETING_PLAYED &&
               fall_back(self, meeting, mind->last_verdict != NO_VERDICT)) {
        exchange->accepted = mind->last_verdict;
    }
    return progress;
}

static void remember(Vanguard *self, const Exchange *exchange, guint32 agent) {
    const Rules *rules = self->run->rules;
    if (rules->history != HISTORY_NONE && rules->interaction &&
        chf_cast_script(&self->run->cast, agent)->group->model != NULL) {
        chf_history_add(self->minds[agent].history, rules, exchange,
                        agent == exchange->meeting.pair.speaker);
    }
}

static ChfMeetingProgress play(gpointer data, ChfMeeting *entry, GPtrArray *questions) {
    Vanguard *self = data;
    Meeting *meeting = (Meeting *)entry;
    ChfMeetingProgress progress =
        meeting->has_name ? CHF_MEETING_PLAYED : speak(self, meeting, questions);
    if (meeting->has_name && !meeting->exchange.decided) {
        progress = hear_out(self, meeting, questions);
    }
    if (progress == CHF_MEETING_PLAYED && !meeting->failed) {
        chf_crowd_apply(&self->crowd, &meeting->exchange);
        remember(self, &meeting->exchange, entry->pair.speaker);
        remember(self, &meeting->exchange, entry->pair.listener);
    }
    return progress;
}

static gboolean commit(gpointer data, const ChfMeeting *entry) {
    Vanguard *self = data;
    Run *run = self->run;
    const Meeting *meeting = (const Meeting *)entry;
    fix_spelling(self, meeting);
    if (!meeting->failed) {
        run->repeated += meeting->repeated;
        chf_naming_run_commit(run, &meeting->exchange);
    } else if (run->condition->on_failure == CHF_ON_FAILURE_INVALID) {
        run->end = CHF_END_INVALID;
    } else {
        chf_naming_run_skip(run);
    }
    return run->end == STILL_PLAYING;
}

static void clear_meeting(ChfMeeting *entry) {
    Meeting *meeting = (Meeting *)entry;
    chf_poll_clear(&meeting->poll);
    g_free(meeting->spelling);
}

Vanguard *chf_vanguard_new(Run *run) {
    static const ChfDocketHooks hooks = {sizeof(Meeting), play, commit, clear_meeting};
    guint n_agents = run->condition->n_agents;
    Vanguard *self = g_new0(Vanguard, 1);
    self->run = run;
    chf_crowd_init(&self->crowd, run->condition, &run->cast, run->lexicon);
    self->docket = chf_docket_new(&hooks, self, &run->pairing, n_agents);
    self->minds = g_new(Mind, n_agents);
    for (guint agent = 0; agent < n_agents; agent++) {
        self->minds[agent].history = chf_history_new();
    }
    self->first_steps = g_array_new(FALSE, TRUE, sizeof(gint64));
    self->models_invent = run->rules->ask != ASK_LISTENER;
    return self;
}

void chf_vanguard_free(Vanguard *self) {
    for (guint agent = 0; agent < self->run->condition->n_agents; agent++) {
        g_array_unref(self->minds[agent].history);
    }
    chf_docket_free(self->docket);
    chf_crowd_clear(&self->crowd);
    g_array_unref(self->first_steps);
    g_free(self->minds);
    g_free(self);
}

void chf_vanguard_start(Vanguard *self) {
    chf_crowd_start(&self->crowd, self->run->streams);
    chf_docket_start(self->docket, self->run->max_steps);
    g_array_set_size(self->first_steps, 0);
    for (guint agent = 0; agent < self->run->condition->n_agents; agent++) {
        Mind *mind = &self->minds[agent];
        *mind = (Mind){g_array_set_size(mind->history, 0), CHF_NO_NAME, NO_VERDICT};
    }
}

ChfProgress chf_vanguard_advance(Vanguard *self, GPtrArray *questions) {
    return self->run->end == STILL_PLAYING ? chf_docket_advance(self->docket, questions)
                                           : CHF_PROGRESS_ENDED;
}

void chf_vanguard_answer(Vanguard *self, const ChfQuestion *question, const ChfValue *reply) {
    Meeting *meeting = (Meeting *)chf_docket_resume(self->docket, question->step);
    chf_poll_answer(&meeting->poll, self->minds[question->agent].history, question, reply);
}

gint64 chf_vanguard_step_in_hand(const Vanguard *self) {
    return chf_docket_step_in_hand(self->docket);
}
