#include "llm/chf-client-private.h"

#include "core/chf-error.h"
#include "llm/chf-chat.h"
#include "llm/chf-keys.h"
#include "llm/chf-response.h"

#include <glib/gi18n.h>

/* Rounds of failure with no answer between them: about 15, 45 and 75 seconds of waiting. The last
 * outlasts a limit that is counted by the minute. */
#define FEW_ROUNDS 6
#define OUTAGE_ROUNDS 10
#define RATE_LIMIT_ROUNDS 14
#define MAX_FAILURES_OF_A_CALL 10
#define LONGEST_WAIT_SECONDS 900
#define LONGEST_GRACE_MICROSECONDS (60 * G_TIME_SPAN_SECOND)

struct ChfClient {
    ChfClientHooks hooks;
    GThread *thread;
    ChfHttp *http;
    GHashTable *active; /* of flights; the thread's own */

    GMutex lock; /* for what follows, and for the lanes' throttles and queues */
    GPtrArray *lanes;
    GHashTable *callers; /* by owner */
    GSequence *delayed;  /* by `resend_at` */
    GSequence *dropped;  /* to be handed back unsent */
    gint64 stopped_at;   /* or 0 */
    gint64 grace_end;
    gboolean closing, woken;
};

static int compare(gint64 a, gint64 b) {
    return (a > b) - (a < b);
}

static int by_replication(gconstpointer a, gconstpointer b, gpointer data) {
    return compare(((const ChfSending *)a)->call->replication,
                   ((const ChfSending *)b)->call->replication);
}

static int by_resend_time(gconstpointer a, gconstpointer b, gpointer data) {
    return compare(((const Flight *)a)->resend_at, ((const Flight *)b)->resend_at);
}

static Flight *first_of(GSequence *flights) {
    return g_sequence_is_empty(flights) ? NULL : g_sequence_get(g_sequence_get_begin_iter(flights));
}

static Flight *dequeue(Flight *flight) {
    g_clear_pointer(&flight->place, g_sequence_remove);
    return flight;
}

static Flight *take_first(GSequence *flights) {
    return dequeue(first_of(flights));
}

static void enqueue(ChfClient *self, Flight *flight) {
    flight->place =
        flight->recalled ? g_sequence_append(self->dropped, flight)
        : chf_flight_is_ahead(flight)
            ? g_sequence_append(flight->lane->ahead, flight)
            : g_sequence_insert_sorted(flight->lane->waiting, flight, by_replication, NULL);
}

/* Before it is handed back. */
static Flight *disown(Flight *flight) {
    if (flight->caller != NULL) {
        g_queue_unlink(&flight->caller->flights, &flight->link);
    }
    return flight;
}

/* The client may be freed as soon as the owner has heard. */
static void hand_back(ChfClient *self, Flight *flight, ChfCall *answer) {
    gpointer owner = flight->sending.owner;
    g_clear_pointer(&flight->sending.result, chf_call_free);
    chf_call_free(flight->sending.call);
    g_free(flight);
    self->hooks.on_return(owner, answer);
}

/* Called with the lock, which it lets go of for the hook. FALSE if the lane must wait. */
static gboolean launch(ChfClient *self, Flight *flight, gint64 now) {
    Lane *lane = flight->lane;
    ChfCall *call = flight->sending.call;
    ChfApi api = lane->api;
    flight->sending.is_ahead = chf_flight_is_ahead(flight);
    g_mutex_unlock(&self->lock);
    if (call->api != (int)api) {
        chf_chat_write(call, api);
    }
    gboolean admitted = self->hooks.admit == NULL || self->hooks.admit(&flight->sending);
    if (admitted) {
        flight->sent_at = now;
        char **urls = chf_call_is_embedding(call) ? lane->embedding_urls : lane->urls;
        flight->exchange = (ChfExchange){urls[api], lane->headers[api], call->request,
                                         lane->model->timeout_seconds, lane->loopback};
        chf_http_begin(self->http, &flight->exchange);
        g_hash_table_add(self->active, flight);
    }
    g_mutex_lock(&self->lock);
    if (admitted) {
        flight->round = chf_throttle_start(&lane->throttle, now);
    } else {
        enqueue(self, flight);
    }
    /* It may have come to be needed in the meantime, and then deserves another try. */
    return admitted || (flight->sending.is_ahead && !chf_flight_is_ahead(flight));
}

static Flight *next_to_send(const ChfClient *self, const Lane *lane) {
    Flight *needed = first_of(lane->waiting);
    return needed != NULL ? needed : chf_look_ahead_choose(lane, self->callers);
}

/* Sends what may be sent, and returns when to look again. Called with the lock. */
static gint64 send_ready(ChfClient *self, gint64 now) {
    while (first_of(self->delayed) != NULL && first_of(self->delayed)->resend_at <= now) {
        enqueue(self, take_first(self->delayed));
    }
    gint64 next = first_of(self->delayed) != NULL ? first_of(self->delayed)->resend_at : G_MAXINT64;
    for (guint i = 0; i < self->lanes->len; i++) {
        Lane *lane = self->lanes->pdata[i];
        for (Flight *flight = NULL;
             self->stopped_at == 0 && (flight = next_to_send(self, lane)) != NULL;) {
            gint64 start = chf_throttle_next_start(&lane->throttle);
            next = start > now ? MIN(next, start) : next;
            if (start > now || !launch(self, dequeue(flight), now)) {
                break;
            }
        }
    }
    return next;
}

static ChfResponse read_exchange(Flight *flight) {
    ChfExchange *exchange = &flight->exchange;
    ChfCall *result = flight->sending.result = chf_call_copy_request(flight->sending.call);
    g_autoptr(GString) body = g_steal_pointer(&exchange->body);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    result->returned_at = g_date_time_format_iso8601(now);
    result->latency_ms = exchange->latency_ms;

    ChfResponse response = {CHF_RESPONSE_FAULT, result->api, exchange->sent, NAN, NAN};
    if (exchange->failure != NULL) {
        result->status = CHF_STATUS_TRANSPORT_ERROR;
        result->reason = g_strdup(exchange->failure);
        response.kind = exchange->untrusted ? CHF_RESPONSE_REJECTED : CHF_RESPONSE_FAULT;
    } else {
        chf_key_blank(body, flight->lane->key, exchange->head.status);
        result->response = g_utf8_make_valid(body->str, (gssize)body->len);
        response = chf_response_read(result, &exchange->head);
    }
    if (!response.maybe_billed) {
        result->cost_usd = response.kind == CHF_RESPONSE_ANSWERED ? 0 : NAN;
    } else {
        result->cost_usd =
            !isnan(response.stated_usd)
                ? response.stated_usd
                : chf_model_cost(result->settings, response.billed_input, result->output_tokens);
        gboolean untold =
            isnan(result->cost_usd) && isnan(result->input_tokens + result->output_tokens);
        result->unsure_usd =
            untold ? chf_model_worst_cost(result->settings, strlen(result->request)) : 0;
    }
    return response;
}

/* An answer from a server that hid its samplers behind another's protocol is not the treatment.
 * The call is written again for that server. */
static void take_answer(Flight *flight, ChfApi shown) {
    Lane *lane = flight->lane;
    ChfCall *result = flight->sending.result;
    chf_throttle_answered(&lane->throttle);
    chf_throttle_time(&lane->throttle, result->latency_ms);
    lane->slowest_ms = fmax(lane->slowest_ms, result->latency_ms);
    if (chf_call_is_embedding(result)) {
        return; /* no sampler bears on it */
    }
    lane->api = lane->api_is_settled ? lane->api : shown;
    lane->api_is_settled = TRUE;
    if (result->api != (int)lane->api) {
        g_free(result->reason);
        result->status = CHF_STATUS_TRANSPORT_ERROR;
        result->reason =
            g_strdup_printf("Answered by %s with its hidden samplers on", chf_apis[lane->api].key);
        flight->resend_at = 0;
    }
}

/* Returns what happened, if that is a reason to halt. */
static const char *take_fault(ChfClient *self, Flight *flight, const ChfResponse *response) {
    /* A call that may never be played is no reason to halt. */
    gboolean is_spare = flight->recalled || chf_flight_is_ahead(flight);
    if (response->kind == CHF_RESPONSE_REJECTED && is_spare) {
        flight->failures++;
        flight->resend_at = 0;
        return NULL;
    }
    if (response->kind == CHF_RESPONSE_REJECTED) {
        return flight->exchange.sent ? _("the server refused") : _("nothing was sent");
    }
    ChfThrottle *throttle = &flight->lane->throttle;
    gboolean slow_down = response->kind == CHF_RESPONSE_SLOW_DOWN;
    flight->failures += !slow_down;
    ChfSetback setback = {flight->round, flight->failures, slow_down,
                          flight->exchange.head.retry_after, g_random_double()};
    gint64 resend_at = chf_throttle_failed(throttle, &setback, g_get_monotonic_time());
    guint patience = self->hooks.impatient  ? (slow_down ? FEW_ROUNDS : 0)
                     : throttle->is_limited ? RATE_LIMIT_ROUNDS
                     : throttle->has_answered && !response->maybe_billed ? OUTAGE_ROUNDS
                                                                         : FEW_ROUNDS;
    if (setback.retry_after > LONGEST_WAIT_SECONDS) {
        return _("the server asks for a wait of over 15 minutes");
    }
    if (!is_spare &&
        (throttle->failed_rounds >= patience || flight->failures >= MAX_FAILURES_OF_A_CALL)) {
        return patience == 0 ? _("the call failed") : _("the server keeps failing");
    }
    flight->resend_at = resend_at;
    return NULL;
}

static void conclude(ChfClient *self, Flight *flight) {
    g_hash_table_remove(self->active, flight);
    ChfResponse response = read_exchange(flight);
    const char *trouble = NULL;
    flight->resend_at = G_MAXINT64;
    g_mutex_lock(&self->lock);
    if (response.kind == CHF_RESPONSE_ANSWERED) {
        take_answer(flight, response.api);
    } else if (self->stopped_at == 0) {
        trouble = take_fault(self, flight, &response);
    }
    g_mutex_unlock(&self->lock);

    if (trouble != NULL) {
        const ChfModel *model = flight->lane->model;
        /* Translators: a model's name, an address, what happened, the server's words. */
        g_autoptr(GError) cause =
            g_error_new(CHF_ERROR, CHF_ERROR_PAUSED, _("“%s” at %s: %s: %s"), model->key,
                        flight->exchange.url, trouble, flight->sending.result->reason);
        self->hooks.on_halt(cause, self->hooks.data);
    }
    if (self->hooks.on_result != NULL) {
        self->hooks.on_result(&flight->sending);
    } else {
        chf_client_proceed(self, &flight->sending, TRUE);
    }
}

static void drop_all(ChfClient *self, GSequence *flights) {
    g_sequence_move_range(g_sequence_get_end_iter(self->dropped),
                          g_sequence_get_begin_iter(flights), g_sequence_get_end_iter(flights));
}

/* Hands back what will not be sent. Called with the lock, which it lets go of for the hook. */
static void give_up_unsent(ChfClient *self) {
    for (guint i = 0; self->stopped_at != 0 && i < self->lanes->len; i++) {
        drop_all(self, ((Lane *)self->lanes->pdata[i])->waiting);
        drop_all(self, ((Lane *)self->lanes->pdata[i])->ahead);
        drop_all(self, self->delayed);
    }
    while (first_of(self->dropped) != NULL) {
        Flight *flight = disown(take_first(self->dropped));
        g_mutex_unlock(&self->lock);
        hand_back(self, flight, NULL);
        g_mutex_lock(&self->lock);
    }
}

/* Gives up what is overdue, and returns when to look again. */
static gint64 wind_down(ChfClient *self, gint64 now) {
    g_mutex_lock(&self->lock);
    gint64 earliest = self->grace_end;
    gint64 latest = self->stopped_at + LONGEST_GRACE_MICROSECONDS;
    g_mutex_unlock(&self->lock);

    gint64 next = G_MAXINT64;
    g_autoptr(GList) flights = g_hash_table_get_keys(self->active);
    for (GList *each = flights; each != NULL; each = each->next) {
        Flight *flight = each->data;
        gint64 due =
            CLAMP(flight->sent_at + (gint64)(2000 * flight->lane->slowest_ms), earliest, latest);
        if (due > now) {
            next = MIN(next, due);
        } else {
            chf_http_abandon(self->http, &flight->exchange);
            conclude(self, flight);
        }
    }
    return next;
}

static gpointer serve(gpointer data) {
    ChfClient *self = data;
    g_autoptr(GPtrArray) ended = g_ptr_array_new();
    for (;;) {
        gint64 now = g_get_monotonic_time();
        g_mutex_lock(&self->lock);
        self->woken = FALSE;
        gint64 next = send_ready(self, now);
        give_up_unsent(self);
        gboolean stopped = self->stopped_at != 0;
        gboolean closing = self->closing;
        g_mutex_unlock(&self->lock);
        if (closing) {
            return NULL;
        }
        chf_http_work(self->http, stopped ? wind_down(self, now) : next, ended);
        for (guint i = 0; i < ended->len; i++) {
            conclude(self, G_STRUCT_MEMBER_P(ended->pdata[i], -(glong)offsetof(Flight, exchange)));
        }
        g_ptr_array_set_size(ended, 0);
        chf_http_rest(self->http);
    }
}

static void free_lane(gpointer data) {
    Lane *lane = data;
    for (int api = 0; api < CHF_N_APIS; api++) {
        g_free(lane->urls[api]);
        g_free(lane->embedding_urls[api]);
        g_strfreev(lane->headers[api]);
    }
    g_sequence_free(lane->waiting);
    g_sequence_free(lane->ahead);
    g_free(lane->key);
    g_free(lane);
}

static void free_caller(gpointer caller) {
    g_free(((Caller *)caller)->widths);
    g_free(caller);
}

ChfClient *chf_client_new(ChfClientHooks hooks) {
    ChfClient *self = g_new0(ChfClient, 1);
    self->hooks = hooks;
    self->http = chf_http_new();
    self->active = g_hash_table_new(NULL, NULL);
    self->lanes = g_ptr_array_new_with_free_func(free_lane);
    self->callers = g_hash_table_new_full(NULL, NULL, NULL, free_caller);
    self->delayed = g_sequence_new(NULL);
    self->dropped = g_sequence_new(NULL);
    self->grace_end = G_MAXINT64;
    g_mutex_init(&self->lock);
    self->thread = g_thread_new("chf-http", serve, self);
    return self;
}

/* One wake-up serves for all changes until the thread next takes the lock. */
static void unlock_and_wake(ChfClient *self) {
    if (!self->woken) {
        self->woken = TRUE;
        chf_http_wake(self->http);
    }
    g_mutex_unlock(&self->lock);
}

void chf_client_free(ChfClient *self) {
    g_mutex_lock(&self->lock);
    self->closing = TRUE;
    unlock_and_wake(self);
    g_thread_join(self->thread);

    chf_http_free(self->http);
    g_hash_table_unref(self->active);
    g_ptr_array_unref(self->lanes);
    g_hash_table_unref(self->callers);
    g_sequence_free(self->delayed);
    g_sequence_free(self->dropped);
    g_mutex_clear(&self->lock);
    g_free(self);
}

void chf_client_add_model(ChfClient *self, const ChfModel *model, const char *key, int api) {
    Lane *lane = g_new0(Lane, 1);
    lane->model = model;
    lane->key = g_strdup(key);
    lane->loopback = chf_url_is_loopback(model->url);
    for (ChfApi each = 0; each < CHF_N_APIS; each++) {
        lane->urls[each] = chf_chat_url(each, model->url, CHF_ROUTE_CHAT);
        lane->embedding_urls[each] = chf_chat_url(each, model->url, CHF_ROUTE_EMBED);
        lane->headers[each] = chf_chat_headers(each, key);
    }
    lane->api = api >= 0 ? (ChfApi)api : chf_api_for_address(model->api, model->url);
    lane->api_is_settled = api >= 0 || chf_provider_at(model->url) != NULL;
    lane->throttle = chf_throttle_make((guint)model->max_in_flight, model->requests_per_minute);
    lane->waiting = g_sequence_new(NULL);
    lane->ahead = g_sequence_new(NULL);
    g_mutex_lock(&self->lock);
    lane->index = self->lanes->len;
    g_ptr_array_add(self->lanes, lane);
    g_mutex_unlock(&self->lock);
}

static gboolean serves(gconstpointer lane, gconstpointer key) {
    return g_str_equal(((const Lane *)lane)->model->key, key);
}

void chf_client_send(ChfClient *self, ChfCall *call, gpointer owner) {
    Flight *flight = g_new0(Flight, 1);
    flight->sending = (ChfSending){.call = call, .owner = owner, .data = self->hooks.data};
    guint place = 0;
    g_mutex_lock(&self->lock);
    g_ptr_array_find_with_equal_func(self->lanes, call->model, serves, &place);
    flight->lane = self->lanes->pdata[place];
    ChfApi api = flight->lane->api;
    g_mutex_unlock(&self->lock);

    chf_chat_write(call, api);
    g_mutex_lock(&self->lock);
    flight->caller = g_hash_table_lookup(self->callers, owner);
    if (flight->caller != NULL) {
        flight->link.data = flight;
        g_queue_push_tail_link(&flight->caller->flights, &flight->link);
    }
    enqueue(self, flight);
    unlock_and_wake(self);
}

void chf_client_enrol(ChfClient *self, gpointer owner) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    Caller caller = {.widths = g_new0(guint, self->lanes->len)};
    g_hash_table_insert(self->callers, owner, g_memdup2(&caller, sizeof caller));
}

void chf_client_reach(ChfClient *self, gpointer owner, const ChfCondition *condition, gint64 step) {
    g_mutex_lock(&self->lock);
    Caller *caller = g_hash_table_lookup(self->callers, owner);
    caller->condition = condition;
    if (caller->step_in_hand == step) {
        g_mutex_unlock(&self->lock);
        return;
    }
    caller->step_in_hand = step;
    for (GList *link = caller->flights.head; link != NULL; link = link->next) {
        if (chf_flight_waits_ahead(link->data) && !chf_flight_is_ahead(link->data)) {
            enqueue(self, dequeue(link->data));
        }
    }
    unlock_and_wake(self);
}

void chf_client_recall(ChfClient *self, gpointer owner) {
    g_mutex_lock(&self->lock);
    const Caller *caller = g_hash_table_lookup(self->callers, owner);
    for (GList *link = caller->flights.head; link != NULL; link = link->next) {
        Flight *flight = link->data;
        flight->recalled = TRUE;
        if (flight->place != NULL) {
            enqueue(self, dequeue(flight));
        }
    }
    unlock_and_wake(self);
}

void chf_client_leave(ChfClient *self, gpointer owner) {
    g_mutex_lock(&self->lock);
    g_hash_table_remove(self->callers, owner);
    unlock_and_wake(self);
}

void chf_client_proceed(ChfClient *self, ChfSending *sending, gboolean keep) {
    Flight *flight = (Flight *)sending;
    g_autoptr(ChfCall) result = g_steal_pointer(&sending->result);
    gboolean answered = keep && result->status != CHF_STATUS_TRANSPORT_ERROR;
    g_mutex_lock(&self->lock);
    gboolean resend = keep && flight->resend_at != G_MAXINT64 && !flight->recalled;
    chf_throttle_release(&flight->lane->throttle);
    if (resend) {
        flight->place = g_sequence_insert_sorted(self->delayed, flight, by_resend_time, NULL);
    } else {
        disown(flight);
    }
    unlock_and_wake(self);
    if (!resend) {
        hand_back(self, flight, answered ? g_steal_pointer(&result) : NULL);
    }
}

void chf_client_wake(ChfClient *self) {
    chf_http_wake(self->http);
}

void chf_client_stop(ChfClient *self, double grace_seconds) {
    gint64 now = g_get_monotonic_time();
    g_mutex_lock(&self->lock);
    self->stopped_at = self->stopped_at != 0 ? self->stopped_at : now;
    self->grace_end = MIN(self->grace_end, now + (gint64)(grace_seconds * G_USEC_PER_SEC));
    unlock_and_wake(self);
}
