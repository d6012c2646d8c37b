#pragma once

#include <glib.h>

#define CHF_ERROR (chf_error_quark())

typedef enum {
    CHF_ERROR_INPUT,     /* the user's mistake; nothing was changed */
    CHF_ERROR_FROZEN,    /* a change that an experiment with results cannot take */
    CHF_ERROR_PAUSED,    /* work stopped and can be resumed */
    CHF_ERROR_NEW_MODEL, /* paused until the user agrees to go on with another model */
    CHF_ERROR_BUDGET,    /* paused until the user raises the cap */
    CHF_ERROR_PERSON,    /* paused until a person takes the seat */
    CHF_ERROR_SHARDS,    /* paused until the rest of them are merged */
    CHF_ERROR_AWAITING,  /* paused until they are, or the user agrees to do without them */
    CHF_ERROR_MISMATCH,  /* a replay disagrees with what is stored */
    CHF_ERROR_STORAGE,
} ChfErrorCode;

GQuark chf_error_quark(void);

/* Sets a CHF_ERROR_INPUT error and returns FALSE. */
gboolean chf_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As chf_refuse(), about the design's key at the dotted `path`, which begins the message. */
gboolean chf_refuse_key(GError **error, const char *path, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The key that an error is about, or NULL. A form uses it to show the mistake beside its field. */
const char *chf_error_path(const GError *error);

/* The message without that key. */
const char *chf_error_cause(const GError *error);
