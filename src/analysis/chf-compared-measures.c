#include "analysis/chf-compared-measures.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>

static GArray *list_labels(const ChfPass *pass) {
    GArray *measures = g_array_new(FALSE, FALSE, sizeof(ChfMeasure));
    for (guint i = 0; i < pass->rubric->n_items; i++) {
        const ChfItem *item = &pass->rubric->items[i];
        guint count = chf_pass_scores_item(pass, i) ? item->n_labels + item->is_scale : 0;
        for (guint label = 0; label < count; label++) {
            g_array_append_vals(measures, &(ChfMeasure){i, .value = item->labels[label]}, 1);
        }
    }
    return measures;
}

static const char *metric_key(const ChfMeasure *measure, const ChfDesign *design,
                              const ChfPass *pass) {
    return pass != NULL ? pass->rubric->items[measure->metric].key
                        : design->game->metrics[measure->metric].key;
}

char *chf_compared_key(const ChfMeasure *measure, const ChfDesign *design, const ChfPass *pass) {
    return pass != NULL ? g_strjoin(".", metric_key(measure, design, pass),
                                    measure->value != NULL ? measure->value : "mean", NULL)
                        : chf_measure_key(measure, design->game);
}

char *chf_compared_describe(const ChfMeasure *measure, const ChfDesign *design,
                            const ChfPass *pass) {
    return pass != NULL ? g_strdup_printf(_("%s: %s"), pass->rubric->items[measure->metric].title,
                                          measure->value != NULL ? measure->value : _("mean"))
                        : chf_measure_describe(measure, design->game);
}

static void refuse_metric(const GArray *all, const ChfDesign *design, const ChfPass *pass,
                          const char *key, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < all->len; i++) {
        const ChfMeasure *measure = &g_array_index(all, ChfMeasure, i);
        g_autofree char *name = pass != NULL ? chf_compared_key(measure, design, pass) : NULL;
        if (name != NULL || i == 0 || measure->metric != measure[-1].metric) {
            g_string_append(g_string_append(known, i > 0 ? ", " : ""),
                            name != NULL ? name : metric_key(measure, design, pass));
        }
    }
    chf_refuse(error, _("the summary has no metric called “%s”; it has %s"), key, known->str);
}

GArray *chf_compared_measures(const ChfDesign *design, const ChfPass *pass, const char *const *keys,
                              GError **error) {
    g_autoptr(GArray) all = pass != NULL ? list_labels(pass) : chf_design_measures(design);
    g_autofree gboolean *is_picked = g_new0(gboolean, all->len + 1);
    for (const char *const *key = keys; key != NULL && *key != NULL; key++) {
        gboolean is_known = FALSE;
        for (guint i = 0; i < all->len; i++) {
            const ChfMeasure *measure = &g_array_index(all, ChfMeasure, i);
            g_autofree char *own = chf_compared_key(measure, design, pass);
            if (g_str_equal(own, *key) || g_str_equal(metric_key(measure, design, pass), *key)) {
                is_known = is_picked[i] = TRUE;
            }
        }
        if (!is_known) {
            refuse_metric(all, design, pass, *key, error);
            return NULL;
        }
    }
    GArray *picked = g_array_new(FALSE, FALSE, sizeof(ChfMeasure));
    for (guint i = 0; i < all->len; i++) {
        g_array_append_vals(picked, &g_array_index(all, ChfMeasure, i),
                            keys == NULL || is_picked[i]);
    }
    return picked;
}
