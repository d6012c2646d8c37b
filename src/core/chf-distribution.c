#include "core/chf-distribution.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

#define MAX_AMOUNT 1e12

static const char *const kind_keys[] = {"fixed", "uniform", "normal", "lognormal"};

const char *chf_distribution_kind_key(ChfDistributionKind kind) {
    return kind_keys[kind];
}

static const char *find_mistake(const ChfDistribution *d) {
    if (d->kind == CHF_DISTRIBUTION_LOGNORMAL) {
        gboolean fits = fabs(d->a) <= 25 && d->b >= 0 && d->b <= 5;
        return fits ? NULL : _("mu must be from -25 to 25, and sigma from 0 to 5");
    }
    if (MIN(d->a, d->b) < 0 || MAX(d->a, d->b) > MAX_AMOUNT) {
        return _("its numbers must be from 0 to 1,000,000,000,000");
    }
    if (d->kind == CHF_DISTRIBUTION_UNIFORM && d->a > d->b) {
        return _("the low end is above the high end");
    }
    return NULL;
}

static gboolean read_shape(const char *key, JsonNode *node, ChfDistribution *out) {
    JsonArray *pair = chf_json_as_array(node);
    if (out->kind != CHF_DISTRIBUTION_FIXED || pair == NULL || json_array_get_length(pair) != 2) {
        return FALSE;
    }
    for (guint kind = CHF_DISTRIBUTION_UNIFORM; kind < G_N_ELEMENTS(kind_keys); kind++) {
        if (g_str_equal(key, kind_keys[kind])) {
            out->kind = kind;
            out->a = chf_json_as_number(json_array_get_element(pair, 0));
            out->b = chf_json_as_number(json_array_get_element(pair, 1));
            return TRUE;
        }
    }
    return FALSE;
}

gboolean chf_distribution_read(JsonNode *node, const char *base, const char *path,
                               ChfDistribution *out, GError **error) {
    const char *expected = _("expected a number, {\"uniform\": [low, high]}, "
                             "{\"normal\": [mean, sd]} or {\"lognormal\": [mu, sigma]}");
    *out = (ChfDistribution){.a = chf_json_as_number(node)};
    JsonObject *object = chf_json_as_object(node);
    if (object != NULL) {
        CHF_JSON_FOREACH(object, key, member) {
            if (!g_str_equal(key, "times")) {
                if (!read_shape(key, member, out)) {
                    return chf_refuse_key(error, path, _("cannot read “%s”; %s"), key, expected);
                }
            } else if (base == NULL) {
                return chf_refuse_key(error, path, _("“times” cannot be used here"));
            } else if (g_strcmp0(chf_json_as_string(member), base) != 0) {
                return chf_refuse_key(error, path, _("“times” can only be “%s”"), base);
            } else {
                out->relative = TRUE;
            }
        }
    }
    const char *mistake = isnan(out->a + out->b) ? expected : find_mistake(out);
    return mistake == NULL || chf_refuse_key(error, path, "%s", mistake);
}

double chf_distribution_quantile(const ChfDistribution *d, double probability, double base) {
    double value = d->a;
    if (d->kind == CHF_DISTRIBUTION_UNIFORM) {
        value += probability * (d->b - d->a);
    } else if (d->kind == CHF_DISTRIBUTION_LOGNORMAL) {
        value = exp(d->a + d->b * gsl_cdf_ugaussian_Pinv(probability));
    } else if (d->kind == CHF_DISTRIBUTION_NORMAL && d->b > 0) {
        double above_zero = gsl_cdf_ugaussian_P(d->a / d->b);
        value = fmax(0, d->a + d->b * gsl_cdf_ugaussian_Qinv((1 - probability) * above_zero));
    }
    return d->relative ? value * base : value;
}

void chf_weights_temper(double *weights, guint n, double temperature) {
    double heaviest = 0;
    for (guint i = 0; i < n; i++) {
        heaviest = fmax(heaviest, weights[i]);
    }
    double total = 0;
    for (guint i = 0; i < n; i++) {
        weights[i] = pow(weights[i] / heaviest, temperature > 0 ? 1 / temperature : INFINITY);
        total += weights[i];
    }
    for (guint i = 0; i < n; i++) {
        weights[i] /= total;
    }
}
