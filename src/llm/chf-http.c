#include "llm/chf-http.h"

#include <curl/curl.h>
#include <math.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#define MAX_RESPONSE_BYTES (16 << 20)
#define CONNECT_SECONDS 30L
#define MAX_KEPT_CONNECTIONS 20000L
#define LONGEST_POLL_MICROSECONDS 1000000
#define EVENTS_PER_PASS 256
#define CANCEL_CHECK_MICROSECONDS 50000
#define REST_MICROSECONDS_PER_EXCHANGE 4

struct ChfHttp {
    CURLM *multi;
    int sockets, bell; /* an epoll, and an eventfd in it */
    gint64 timer;      /* when libcurl wants a turn without a socket's event */
    gint64 rest_until;
};

static int watch_socket(CURL *easy, curl_socket_t socket, int what, void *data, void *unused) {
    const ChfHttp *self = data;
    struct epoll_event event = {
        (what & CURL_POLL_IN ? EPOLLIN : 0) | (what & CURL_POLL_OUT ? EPOLLOUT : 0),
        {.fd = socket},
    };
    if (what == CURL_POLL_REMOVE) {
        epoll_ctl(self->sockets, EPOLL_CTL_DEL, socket, NULL);
    } else if (epoll_ctl(self->sockets, EPOLL_CTL_ADD, socket, &event) != 0) {
        epoll_ctl(self->sockets, EPOLL_CTL_MOD, socket, &event);
    }
    return 0;
}

static int set_timer(CURLM *multi, long milliseconds, void *data) {
    ChfHttp *self = data;
    self->timer = milliseconds < 0 ? G_MAXINT64 : g_get_monotonic_time() + 1000 * milliseconds;
    return 0;
}

ChfHttp *chf_http_new(void) {
    signal(SIGPIPE, SIG_IGN);
    /* Each call in flight takes a socket, and the usual soft limit is 1,024. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    curl_global_init(CURL_GLOBAL_DEFAULT);
    ChfHttp *self = g_new0(ChfHttp, 1);
    self->multi = curl_multi_init();
    curl_multi_setopt(self->multi, CURLMOPT_MAXCONNECTS, MAX_KEPT_CONNECTIONS);
    curl_multi_setopt(self->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(self->multi, CURLMOPT_SOCKETDATA, self);
    curl_multi_setopt(self->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(self->multi, CURLMOPT_TIMERDATA, self);
    self->timer = G_MAXINT64;
    self->sockets = epoll_create1(EPOLL_CLOEXEC);
    self->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    watch_socket(NULL, self->bell, CURL_POLL_IN, self, NULL);
    return self;
}

void chf_http_free(ChfHttp *self) {
    curl_multi_cleanup(self->multi);
    curl_global_cleanup();
    close(self->bell);
    close(self->sockets);
    g_free(self);
}

static size_t collect(char *bytes, size_t size, size_t count, void *data) {
    ChfExchange *exchange = data;
    if (exchange->body->len + count > MAX_RESPONSE_BYTES) {
        exchange->failure = "Response over 16 MiB";
        return 0;
    }
    g_string_append_len(exchange->body, bytes, (gssize)count);
    return count;
}

/* When a kept connection dies, libcurl sends the request again unasked. That could be paid for
 * twice and counted once. */
// NOLINTNEXTLINE(readability-non-const-parameter): libcurl fixes the signature
static int send_only_once(void *data, char *address, char *own_address, int port, int own_port) {
    ChfExchange *exchange = data;
    if (exchange->sent) {
        exchange->failure = "Connection closed without a response";
        return CURL_PREREQFUNC_ABORT;
    }
    exchange->sent = TRUE;
    return CURL_PREREQFUNC_OK;
}

void chf_http_begin(ChfHttp *self, ChfExchange *exchange) {
    struct curl_slist *headers = curl_slist_append(NULL, "User-Agent: Chaffer/" CHF_VERSION);
    for (char **header = exchange->headers; *header != NULL; header++) {
        headers = curl_slist_append(headers, *header);
    }
    CURL *easy = curl_easy_init();
    if (exchange->request != NULL) {
        headers = curl_slist_append(headers, "Content-Type: application/json");
        headers = curl_slist_append(headers, "Expect:");
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, exchange->request);
    }
    exchange->easy = easy;
    exchange->header_list = headers;
    exchange->sent = FALSE;
    exchange->failure = NULL;
    exchange->body = g_string_new(NULL);
    curl_easy_setopt(easy, CURLOPT_URL, exchange->url);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, exchange);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, send_only_once);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, exchange);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, exchange);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L); /* a pause need not wait for a name server */
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)(exchange->timeout_seconds * 1000));
    /* Only TLS can bring HTTP/2, whose one connection is worth waiting for. */
    curl_easy_setopt(easy, CURLOPT_PIPEWAIT,
                     (long)(g_ascii_strncasecmp(exchange->url, "https:", 6) == 0));
    if (exchange->loopback) {
        curl_easy_setopt(easy, CURLOPT_PROXY, ""); /* http_proxy would catch 127.0.0.1 too */
    }
    curl_multi_add_handle(self->multi, easy);
}

static const char *header_of(CURL *easy, const char *name) {
    struct curl_header *header = NULL;
    return curl_easy_header(easy, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value
                                                                                   : "";
}

static double number_in(const char *text) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && number >= 0 ? number : NAN;
}

/* libcurl's own reading drops fractions of a second, so it serves only for a date. */
static double read_retry_after(CURL *easy) {
    double exact = number_in(header_of(easy, "retry-after-ms")) / 1000;
    const char *text = header_of(easy, "Retry-After");
    exact = isnan(exact) ? number_in(text) : exact;
    curl_off_t until_date = 0;
    curl_easy_getinfo(easy, CURLINFO_RETRY_AFTER, &until_date);
    return !isnan(exact) ? exact : until_date > 0 ? (double)until_date : -1;
}

static void conclude(ChfHttp *self, ChfExchange *exchange, const char *failure) {
    CURL *easy = exchange->easy;
    ChfHttpHead *head = &exchange->head;
    curl_off_t microseconds = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &head->status);
    curl_easy_getinfo(easy, CURLINFO_TOTAL_TIME_T, &microseconds);
    head->retry_after = read_retry_after(easy);
    const char *advice = header_of(easy, "x-should-retry");
    head->should_retry = g_str_equal(advice, "true")    ? CHF_ADVICE_YES
                         : g_str_equal(advice, "false") ? CHF_ADVICE_NO
                                                        : CHF_ADVICE_NONE;
    g_strlcpy(head->server, header_of(easy, "Server"), sizeof head->server);
    exchange->latency_ms = (double)microseconds / 1000;
    exchange->failure = exchange->failure != NULL ? exchange->failure : failure;
    curl_multi_remove_handle(self->multi, easy);
    curl_easy_cleanup(g_steal_pointer(&exchange->easy));
    curl_slist_free_all(g_steal_pointer(&exchange->header_list));
}

/* The more exchanges there are, the more is left to happen between two passes, so that the journal
 * commits them in larger groups. */
void chf_http_rest(ChfHttp *self) {
    gint64 rest = self->rest_until - g_get_monotonic_time();
    if (rest > 0) {
        g_usleep((gulong)rest);
    }
}

/* Returns how many exchanges are under way. */
static int serve_sockets(ChfHttp *self, gint64 until) {
    gint64 now = g_get_monotonic_time();
    gint64 wait =
        (CLAMP(MIN(until, self->timer), now, now + LONGEST_POLL_MICROSECONDS) - now + 999) / 1000;
    struct epoll_event events[EVENTS_PER_PASS];
    int n_events = epoll_wait(self->sockets, events, EVENTS_PER_PASS, (int)wait);
    int count = 0;
    for (int i = 0; i < n_events; i++) {
        eventfd_t rings = 0;
        if (events[i].data.fd == self->bell) {
            eventfd_read(self->bell, &rings);
        } else {
            curl_multi_socket_action(self->multi, events[i].data.fd,
                                     (events[i].events & ~EPOLLOUT ? CURL_CSELECT_IN : 0) |
                                         (events[i].events & EPOLLOUT ? CURL_CSELECT_OUT : 0),
                                     &count);
        }
    }
    curl_multi_socket_action(self->multi, CURL_SOCKET_TIMEOUT, 0, &count);
    return count;
}

void chf_http_work(ChfHttp *self, gint64 until, GPtrArray *ended) {
    int count = serve_sockets(self, until);
    self->rest_until = g_get_monotonic_time() + (gint64)count * REST_MICROSECONDS_PER_EXCHANGE;
    for (CURLMsg *message = NULL; (message = curl_multi_info_read(self->multi, &count)) != NULL;) {
        ChfExchange *exchange = NULL;
        CURLcode code = message->data.result;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, (char **)&exchange);
        exchange->untrusted = code == CURLE_PEER_FAILED_VERIFICATION;
        conclude(self, exchange,
                 exchange->untrusted ? "Its certificate is not trusted"
                 : code != CURLE_OK  ? curl_easy_strerror(code)
                                     : NULL);
        g_ptr_array_add(ended, exchange);
    }
}

void chf_http_abandon(ChfHttp *self, ChfExchange *exchange) {
    conclude(self, exchange, "Given up at a pause");
}

void chf_http_wake(ChfHttp *self) {
    eventfd_write(self->bell, 1);
}

void chf_http_fetch(ChfExchange *exchange, GCancellable *cancellable) {
    ChfHttp *self = chf_http_new();
    g_autoptr(GPtrArray) ended = g_ptr_array_new();
    chf_http_begin(self, exchange);
    while (ended->len == 0 && !g_cancellable_is_cancelled(cancellable)) {
        chf_http_work(self, g_get_monotonic_time() + CANCEL_CHECK_MICROSECONDS, ended);
    }
    if (ended->len == 0) {
        chf_http_abandon(self, exchange);
    }
    chf_http_free(self);
}
