#include "analysis/chf-quality-text.h"

#include "core/chf-provider.h"

#include <glib/gi18n.h>

static const char *part_of(const ChfServing *serving, ChfServingPart part) {
    return part == CHF_SERVING_RETURNED ? serving->returned
           : part == CHF_SERVING_API    ? chf_apis[serving->api].key
           : serving->other_api         ? chf_providers[serving->api].caveat
                                        : NULL;
}

char *chf_quality_list(const ChfQuality *quality, ChfServingPart part, const char *separator) {
    GString *list = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < quality->servings->len; i++) {
        const char *text = part_of(&g_array_index(quality->servings, ChfServing, i), part);
        if (text != NULL && g_hash_table_add(seen, (gpointer)text)) {
            g_string_append(g_string_append(list, list->len > 0 ? separator : ""), text);
        }
    }
    return g_string_free(list, FALSE);
}

char *chf_bad_replies_describe(const gint64 *counts, const char *separator) {
    ChfTally tally = {0};
    memcpy(tally.calls, counts, CHF_STATUS_TRANSPORT_ERROR * sizeof *counts);
    g_autofree char *failures = chf_tally_describe_failures(&tally);
    GString *text = g_string_new(failures);
    g_string_replace(text, ", ", separator, 0);
    return g_string_free(text, FALSE);
}

/* Takes both texts. */
static void add(GArray *findings, gboolean serious, char *title, char *explanation) {
    g_array_append_vals(findings, &(ChfFinding){title, explanation, serious}, 1);
}

static void find_renamed_models(GArray *findings, GArray *servings) {
    for (guint i = 0, next = 0; i < servings->len; i = next) {
        const ChfServing *first = &g_array_index(servings, ChfServing, i);
        g_autoptr(GArray) same = g_array_new(FALSE, FALSE, sizeof(ChfServing));
        for (; next < servings->len; next++) {
            const ChfServing *serving = &g_array_index(servings, ChfServing, next);
            if (serving->model != first->model || serving->requested != first->requested) {
                break;
            }
            g_array_append_vals(same, serving, 1);
        }
        if (first->renamed) {
            g_autofree char *names =
                chf_quality_list(&(ChfQuality){.servings = same}, CHF_SERVING_RETURNED, ", ");
            add(findings, TRUE, g_strdup_printf(_("The model behind “%s” changed"), first->model),
                g_strdup_printf(_("It answered as %s. A difference between runs may come from "
                                  "that, and not from the treatment."),
                                names));
        }
    }
}

static void find_spoilt_runs(GArray *findings, const ChfQuality *quality) {
    long invalid = (long)quality->tally.invalid;
    long identical = (long)quality->identical;
    long turns = (long)(quality->skipped + quality->repeated);
    if (invalid > 0) {
        g_autofree char *causes = chf_bad_replies_describe(quality->invalid_by, ", ");
        add(findings, TRUE,
            g_strdup_printf(ngettext("%'ld invalid run", "%'ld invalid runs", invalid), invalid),
            g_strdup_printf(_("%s. They are in no estimate, which biases a comparison if some "
                              "conditions lose more than others."),
                            causes));
    }
    if (identical > 0) {
        add(findings, TRUE,
            g_strdup_printf(
                ngettext("%'ld identical transcript", "%'ld identical transcripts", identical),
                identical),
            g_strdup(
                _("Every reply equals that of an earlier run of the same condition. Unless the "
                  "runs are very short, suspect a cache, greedy sampling or an ignored seed.")));
    }
    if (turns > 0) {
        add(findings, TRUE,
            g_strdup_printf(ngettext("%'ld failed turn", "%'ld failed turns", turns), turns),
            g_strdup_printf(_("Skipped: %'ld, Repeated: %'ld. The run went on without a usable "
                              "reply from the model."),
                            (long)quality->skipped, (long)quality->repeated));
    }
}

static void find_failed_calls(GArray *findings, const ChfQuality *quality) {
    long bad = (long)chf_quality_bad_replies(quality);
    long errors = (long)quality->tally.calls[CHF_STATUS_TRANSPORT_ERROR];
    if (bad > 0) {
        g_autofree char *causes = chf_bad_replies_describe(quality->tally.calls, ", ");
        add(findings, FALSE,
            g_strdup_printf(ngettext("%'ld bad reply", "%'ld bad replies", bad), bad),
            g_strdup_printf(_("%s. None was played. Re-asks: %'ld."), causes,
                            (long)quality->reasks));
    }
    if (errors > 0) {
        add(findings, FALSE,
            g_strdup_printf(ngettext("%'ld transport error", "%'ld transport errors", errors),
                            errors),
            g_strdup(_("Such a call is sent again, so it changes no result.")));
    }
}

static void find_unplayed_calls(GArray *findings, const ChfTally *tally) {
    long bad = (long)tally->bad_embeddings;
    long past_end = (long)tally->past_end;
    if (bad > 0) {
        add(findings, TRUE,
            g_strdup_printf(ngettext("%'ld unusable embedding", "%'ld unusable embeddings", bad),
                            bad),
            g_strdup(_("The server gave no vector, or one with no direction. None was used.")));
    }
    if (past_end > 0) {
        add(findings, FALSE,
            g_strdup_printf(ngettext("%'ld call past the end of a run",
                                     "%'ld calls past the end of a run", past_end),
                            past_end),
            g_strdup(_("They were sent ahead to save time, for steps that the run never reached. "
                       "They count in the cost, and nowhere else.")));
    }
}

static void find_other_providers(GArray *findings, GArray *servings) {
    const ChfServing *last = NULL;
    for (guint i = 0; i < servings->len; i++) {
        const ChfServing *serving = &g_array_index(servings, ChfServing, i);
        const char *caveat = part_of(serving, CHF_SERVING_CAVEAT);
        if (serving->other_api &&
            (last == NULL || last->model != serving->model || last->api != serving->api)) {
            last = serving;
            add(findings, FALSE,
                g_strdup_printf(_("“%s” is served by %s"), serving->model,
                                _(chf_apis[serving->api].label)),
                g_strconcat(_("The design names another provider; the requests were written for "
                              "this one."),
                            caveat != NULL ? " " : NULL, caveat != NULL ? _(caveat) : NULL, ".",
                            NULL));
        }
    }
}

static void clear_finding(gpointer finding) {
    g_free(((ChfFinding *)finding)->title);
    g_free(((ChfFinding *)finding)->explanation);
}

GArray *chf_quality_findings(const ChfQuality *quality) {
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(ChfFinding));
    g_array_set_clear_func(findings, clear_finding);
    find_renamed_models(findings, quality->servings);
    find_spoilt_runs(findings, quality);
    find_failed_calls(findings, quality);
    find_unplayed_calls(findings, &quality->tally);
    find_other_providers(findings, quality->servings);
    return findings;
}

static double share(gint64 part, gint64 whole) {
    return (double)part / (double)MAX(whole, 1);
}

/* Each rank settles only the ties of those before it. */
static double badness(const ChfQuality *quality, int rank) {
    gint64 replies = chf_tally_replies(&quality->tally);
    return rank == 0   ? share(quality->tally.invalid + quality->identical, quality->tally.finished)
           : rank == 1 ? chf_quality_has_renamed_model(quality)
           : rank == 2 ? share(quality->skipped + quality->repeated, replies)
                       : share(chf_quality_bad_replies(quality), replies);
}

int chf_quality_compare(const ChfQuality *a, const ChfQuality *b) {
    int order = 0;
    for (int rank = 0; order == 0 && rank < 4; rank++) {
        order = (badness(a, rank) < badness(b, rank)) - (badness(a, rank) > badness(b, rank));
    }
    return order;
}
