#include "llm/chf-transport.h"

#include "llm/chf-keys.h"

#include <curl/curl.h>
#include <signal.h>
#include <sys/resource.h>

#define MAX_RESPONSE_BYTES (16 << 20)
#define CONNECT_SECONDS 30L
#define CALL_SECONDS 600L
#define MAX_KEPT_CONNECTIONS 20000L

/* Anything shorter is a stand-in such as "none", and could be part of an honest reply. */
#define SHORTEST_SECRET 8

struct ChfEndpoint {
    char *url, *key;
    gboolean loopback;
    struct curl_slist *headers;
    guint free_slots;
    GSequence *waiting;
};

struct ChfTransport {
    ChfExchangeFunc on_end;
    gpointer data;
    GThread *thread;
    CURLM *multi;
    GHashTable *active; /* of CURL handles; the thread's own */

    GMutex lock; /* for what follows, and for the endpoints' slots and queues */
    GPtrArray *endpoints;
    GPtrArray *delayed;
    gint64 deadline; /* G_MAXINT64 until it is stopped */
    gboolean closing;
};

static size_t collect(char *bytes, size_t size, size_t count, void *data) {
    GString *response = data;
    if (response->len + count > MAX_RESPONSE_BYTES) {
        return 0;
    }
    g_string_append_len(response, bytes, (gssize)count);
    return count;
}

static void begin(ChfTransport *self, ChfExchange *exchange) {
    const ChfEndpoint *endpoint = exchange->endpoint;
    exchange->response = g_string_new(NULL);
    CURL *easy = curl_easy_init();
    curl_easy_setopt(easy, CURLOPT_URL, endpoint->url);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, endpoint->headers);
    curl_easy_setopt(easy, CURLOPT_POSTFIELDS, exchange->request);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, exchange->response);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, exchange);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, CALL_SECONDS);
    if (endpoint->loopback) {
        curl_easy_setopt(easy, CURLOPT_PROXY, ""); /* http_proxy would catch 127.0.0.1 too */
    }
    curl_multi_add_handle(self->multi, easy);
    g_hash_table_add(self->active, easy);
}

static const char *describe_failure(CURLcode code) {
    return code == CURLE_WRITE_ERROR           ? "Response over 16 MiB"
           : code == CURLE_ABORTED_BY_CALLBACK ? "Given up at a pause"
                                               : curl_easy_strerror(code);
}

static void conclude(ChfTransport *self, CURL *easy, CURLcode code) {
    ChfExchange *exchange = NULL;
    curl_off_t microseconds = 0;
    curl_off_t retry_after = 0;
    curl_easy_getinfo(easy, CURLINFO_PRIVATE, (char **)&exchange);
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &exchange->http_status);
    curl_easy_getinfo(easy, CURLINFO_TOTAL_TIME_T, &microseconds);
    curl_easy_getinfo(easy, CURLINFO_RETRY_AFTER, &retry_after);
    curl_multi_remove_handle(self->multi, easy);
    g_hash_table_remove(self->active, easy);
    curl_easy_cleanup(easy);

    exchange->end = code == CURLE_OK ? CHF_EXCHANGE_ANSWERED : CHF_EXCHANGE_FAILED;
    exchange->latency_ms = (double)microseconds / 1000;
    exchange->retry_after = (double)MAX(retry_after, 0);
    const char *key = exchange->endpoint->key;
    if (code != CURLE_OK) {
        g_string_assign(exchange->response, describe_failure(code));
    } else if (key != NULL && strlen(key) >= SHORTEST_SECRET) {
        g_string_replace(exchange->response, key, "[key]", 0);
    }
    self->on_end(exchange, self->data);
}

/* Moves what can be sent, or must be cancelled, to `ready`. Returns when to look again. */
static gint64 take_ready(ChfTransport *self, gboolean stopped, gint64 now, GPtrArray *ready) {
    gint64 next = self->deadline > now ? self->deadline : G_MAXINT64;
    for (guint i = self->delayed->len; i-- > 0;) {
        const ChfExchange *exchange = self->delayed->pdata[i];
        if (stopped || exchange->not_before <= now) {
            g_ptr_array_add(ready, g_ptr_array_steal_index_fast(self->delayed, i));
        } else {
            next = MIN(next, exchange->not_before);
        }
    }
    for (guint i = 0; i < self->endpoints->len; i++) {
        ChfEndpoint *endpoint = self->endpoints->pdata[i];
        while ((stopped || endpoint->free_slots > 0) && !g_sequence_is_empty(endpoint->waiting)) {
            GSequenceIter *first = g_sequence_get_begin_iter(endpoint->waiting);
            g_ptr_array_add(ready, g_sequence_get(first));
            g_sequence_remove(first);
            endpoint->free_slots -= !stopped;
        }
    }
    return next;
}

static void conclude_finished(ChfTransport *self) {
    int count = 0;
    curl_multi_perform(self->multi, &count);
    for (CURLMsg *message = NULL; (message = curl_multi_info_read(self->multi, &count)) != NULL;) {
        conclude(self, message->easy_handle, message->data.result);
    }
}

static gpointer serve(gpointer data) {
    ChfTransport *self = data;
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    for (;;) {
        gint64 now = g_get_monotonic_time();
        g_mutex_lock(&self->lock);
        gboolean closing = self->closing;
        gint64 deadline = self->deadline;
        gboolean stopped = deadline != G_MAXINT64;
        gint64 next = take_ready(self, stopped, now, ready);
        g_mutex_unlock(&self->lock);
        if (closing) {
            return NULL;
        }

        for (guint i = 0; i < ready->len; i++) {
            ChfExchange *exchange = ready->pdata[i];
            if (stopped) {
                exchange->end = CHF_EXCHANGE_CANCELLED;
                exchange->response = g_string_new(NULL);
                self->on_end(exchange, self->data);
            } else {
                begin(self, exchange);
            }
        }
        g_ptr_array_set_size(ready, 0);
        conclude_finished(self);
        g_autoptr(GList) overdue = now >= deadline ? g_hash_table_get_keys(self->active) : NULL;
        for (GList *easy = overdue; easy != NULL; easy = easy->next) {
            conclude(self, easy->data, CURLE_ABORTED_BY_CALLBACK);
        }
        curl_multi_poll(self->multi, NULL, 0, (int)MIN((next - now) / 1000 + 1, 1000), NULL);
    }
}

static void free_endpoint(gpointer data) {
    ChfEndpoint *endpoint = data;
    curl_slist_free_all(endpoint->headers);
    g_sequence_free(endpoint->waiting);
    g_free(endpoint->url);
    g_free(endpoint->key);
    g_free(endpoint);
}

ChfTransport *chf_transport_new(ChfExchangeFunc on_end, gpointer data) {
    signal(SIGPIPE, SIG_IGN);
    /* Each call in flight takes a socket, and the usual soft limit is 1,024. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    curl_global_init(CURL_GLOBAL_DEFAULT);

    ChfTransport *self = g_new0(ChfTransport, 1);
    self->on_end = on_end;
    self->data = data;
    self->multi = curl_multi_init();
    curl_multi_setopt(self->multi, CURLMOPT_MAXCONNECTS, MAX_KEPT_CONNECTIONS);
    self->active = g_hash_table_new(NULL, NULL);
    self->endpoints = g_ptr_array_new_with_free_func(free_endpoint);
    self->delayed = g_ptr_array_new();
    self->deadline = G_MAXINT64;
    g_mutex_init(&self->lock);
    self->thread = g_thread_new("chf-http", serve, self);
    return self;
}

static void unlock_and_wake(ChfTransport *self) {
    g_mutex_unlock(&self->lock);
    curl_multi_wakeup(self->multi);
}

void chf_transport_free(ChfTransport *self) {
    g_mutex_lock(&self->lock);
    self->closing = TRUE;
    unlock_and_wake(self);
    g_thread_join(self->thread);

    curl_multi_cleanup(self->multi);
    curl_global_cleanup();
    g_hash_table_unref(self->active);
    g_ptr_array_unref(self->endpoints);
    g_ptr_array_unref(self->delayed);
    g_mutex_clear(&self->lock);
    g_free(self);
}

ChfEndpoint *chf_transport_add_endpoint(ChfTransport *self, const char *url, const char *key,
                                        guint slots) {
    ChfEndpoint *endpoint = g_new0(ChfEndpoint, 1);
    endpoint->url = g_strdup(url);
    endpoint->key = g_strdup(key);
    endpoint->loopback = chf_url_is_loopback(url);
    endpoint->free_slots = slots;
    endpoint->waiting = g_sequence_new(NULL);
    endpoint->headers = curl_slist_append(NULL, "Content-Type: application/json");
    endpoint->headers = curl_slist_append(endpoint->headers, "User-Agent: Chaffer/" CHF_VERSION);
    endpoint->headers = curl_slist_append(endpoint->headers, "Expect:");
    if (key != NULL) {
        g_autofree char *authorization = g_strconcat("Authorization: Bearer ", key, NULL);
        endpoint->headers = curl_slist_append(endpoint->headers, authorization);
    }
    g_mutex_lock(&self->lock);
    g_ptr_array_add(self->endpoints, endpoint);
    g_mutex_unlock(&self->lock);
    return endpoint;
}

static int compare_priorities(gconstpointer a, gconstpointer b, gpointer data) {
    gint64 difference = ((const ChfExchange *)a)->priority - ((const ChfExchange *)b)->priority;
    return (difference > 0) - (difference < 0);
}

void chf_transport_send(ChfTransport *self, ChfExchange *exchange) {
    g_mutex_lock(&self->lock);
    g_sequence_insert_sorted(exchange->endpoint->waiting, exchange, compare_priorities, NULL);
    unlock_and_wake(self);
}

void chf_transport_resend(ChfTransport *self, ChfExchange *exchange, double delay_seconds) {
    exchange->not_before = g_get_monotonic_time() + (gint64)(delay_seconds * G_USEC_PER_SEC);
    g_mutex_lock(&self->lock);
    g_ptr_array_add(self->delayed, exchange);
    unlock_and_wake(self);
}

void chf_transport_release(ChfTransport *self, ChfEndpoint *endpoint) {
    g_mutex_lock(&self->lock);
    endpoint->free_slots++;
    unlock_and_wake(self);
}

void chf_transport_stop(ChfTransport *self, double grace_seconds) {
    gint64 deadline = g_get_monotonic_time() + (gint64)(grace_seconds * G_USEC_PER_SEC);
    g_mutex_lock(&self->lock);
    self->deadline = MIN(self->deadline, deadline);
    unlock_and_wake(self);
}
