/* HTTP POSTs on one thread that owns a libcurl multi handle. Every function is thread-safe. */
#pragma once

#include <glib.h>

typedef struct ChfTransport ChfTransport;
typedef struct ChfEndpoint ChfEndpoint;

typedef enum {
    CHF_EXCHANGE_ANSWERED, /* with any HTTP status */
    CHF_EXCHANGE_FAILED,
    CHF_EXCHANGE_CANCELLED, /* before it was sent */
} ChfExchangeEnd;

typedef struct {
    ChfEndpoint *endpoint;
    const char *request;
    gint64 priority; /* the lowest is sent first */

    ChfExchangeEnd end;
    long http_status;
    GString *response;  /* with the key blanked out; or, if it failed, why */
    double retry_after; /* the seconds that the server asked for, or 0 */
    double latency_ms;
    gint64 not_before; /* the transport's own */
} ChfExchange;

/* Called on the transport's thread. It takes `response`. Unless the exchange was cancelled it
 * keeps its endpoint's slot, until chf_transport_release() or the end of a resend. */
typedef void (*ChfExchangeFunc)(ChfExchange *exchange, gpointer data);

ChfTransport *chf_transport_new(ChfExchangeFunc on_end, gpointer data);
void chf_transport_free(ChfTransport *self);

/* `key` may be NULL. */
ChfEndpoint *chf_transport_add_endpoint(ChfTransport *self, const char *url, const char *key,
                                        guint slots);

void chf_transport_send(ChfTransport *self, ChfExchange *exchange);
void chf_transport_resend(ChfTransport *self, ChfExchange *exchange, double delay_seconds);
void chf_transport_release(ChfTransport *self, ChfEndpoint *endpoint);

/* Cancels all that has not been sent, now and later, and fails all that outlasts the grace. */
void chf_transport_stop(ChfTransport *self, double grace_seconds);
