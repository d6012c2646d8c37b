#include "core/chf-error.h"

typedef struct {
    char *path;
} ChfErrorPrivate;

static void chf_error_private_init(ChfErrorPrivate *self) {
    self->path = NULL;
}

static void chf_error_private_copy(const ChfErrorPrivate *from, ChfErrorPrivate *to) {
    to->path = g_strdup(from->path);
}

static void chf_error_private_clear(ChfErrorPrivate *self) {
    g_free(self->path);
}

G_DEFINE_EXTENDED_ERROR(ChfError, chf_error)

gboolean chf_refuse(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(CHF_ERROR, CHF_ERROR_INPUT, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean chf_refuse_key(GError **error, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    GError *refusal = g_error_new(CHF_ERROR, CHF_ERROR_INPUT, "%s: %s", path, cause);
    chf_error_get_private(refusal)->path = g_strdup(path);
    g_propagate_error(error, refusal);
    return FALSE;
}

const char *chf_error_path(const GError *error) {
    return error != NULL && error->domain == CHF_ERROR ? chf_error_get_private(error)->path : NULL;
}

const char *chf_error_cause(const GError *error) {
    const char *path = chf_error_path(error);
    gboolean leads = path != NULL && g_str_has_prefix(error->message, path);
    return error->message + (leads ? strlen(path) + strlen(": ") : 0);
}
