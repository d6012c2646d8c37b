#include "analysis/chf-pass-plan.h"

#include "llm/chf-chat.h"
#include "run/chf-agenda.h"
#include "run/chf-play.h"

#define SAMPLED_RUNS 200

#define MOST_BYTES_PER_TOKEN 5.0
#define FEWEST_BYTES_PER_TOKEN 2.5
#define FEWEST_TOKENS_PER_VERDICT 5

typedef void (*CallFunc)(ChfCall *taken, gpointer data);

static gboolean word_run(ChfProject *project, const ChfPass *pass, guint cell, gint64 replication,
                         CallFunc func, gpointer data, GError **error) {
    const ChfExperiment *scoring = pass->scoring;
    g_autoptr(ChfPlay) play =
        chf_play_new(scoring->design->conditions->pdata[cell], scoring->prompts);
    if (!chf_play_fetch(play, project, scoring, replication, error)) {
        return FALSE;
    }
    chf_play_start(play, replication, NULL, NULL);
    if (!chf_play_run(play, &(gboolean){FALSE}, error)) {
        return FALSE;
    }
    for (ChfCall *call = NULL; (call = chf_play_take_call(play, G_MAXINT64)) != NULL;) {
        chf_chat_write(call, chf_api_for_address(call->settings->api, call->settings->url));
        func(call, data);
    }
    return TRUE;
}

static void add_call(ChfCall *taken, gpointer data) {
    g_autoptr(ChfCall) call = taken;
    ChfPassPlan *sums = data;
    const ChfModel *model = call->settings;
    double reply_tokens = 0;
    for (const ChfField *field = call->question->fields; field->key != NULL; field++) {
        reply_tokens += FEWEST_TOKENS_PER_VERDICT;
    }
    double message_bytes = (double)(strlen(call->system) + strlen(call->user));
    sums->calls++;
    sums->usd.low += chf_model_cost(model, message_bytes / MOST_BYTES_PER_TOKEN,
                                    fmin(reply_tokens, (double)model->max_tokens));
    /* Some servers bill the schema too. */
    sums->usd.high += chf_model_cost(model, (double)strlen(call->request) / FEWEST_BYTES_PER_TOKEN,
                                     (double)model->max_tokens);
}

typedef struct {
    guint cell;
    ChfRange replications;
} Stretch;

static gint64 length_of(ChfRange range) {
    return range.last - range.first + 1;
}

static GArray *list_missing(ChfProject *project, const ChfPass *pass, gint64 *runs,
                            GError **error) {
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    for (guint cell = 0; cell < pass->scoring->design->conditions->len; cell++) {
        g_autoptr(GArray) gaps = chf_agenda_missing(project, pass->scoring, cell, error);
        if (gaps == NULL) {
            return NULL;
        }
        for (guint i = 0; i < gaps->len; i++) {
            Stretch stretch = {cell, g_array_index(gaps, ChfRange, i)};
            *runs += length_of(stretch.replications);
            g_array_append_val(stretches, stretch);
        }
    }
    return g_steal_pointer(&stretches);
}

gboolean chf_pass_plan(ChfProject *project, const ChfPass *wanted, const ChfPass *stored,
                       ChfPassPlan *plan, GError **error) {
    *plan = (ChfPassPlan){0};
    g_autoptr(GArray) stretches =
        list_missing(project, stored != NULL ? stored : wanted, &plan->runs, error);
    if (stretches == NULL || plan->runs == 0 || wanted->scorer != CHF_SCORER_JUDGE) {
        return stretches != NULL;
    }
    gint64 sampled = MIN(plan->runs, SAMPLED_RUNS);
    const Stretch *stretch = (gpointer)stretches->data;
    gint64 passed = 0; /* the runs of the stretches before this one */
    for (gint64 i = 0; i < sampled; i++) {
        /* One at random from each equal share, as runs may take turns in a fixed order. */
        ChfRange share = {plan->runs * i / sampled, plan->runs * (i + 1) / sampled - 1};
        gint64 place =
            share.first + chf_random_below(chf_random_at(0, i), (guint32)length_of(share));
        for (; place >= passed + length_of(stretch->replications); stretch++) {
            passed += length_of(stretch->replications);
        }
        if (!word_run(project, wanted, stretch->cell, stretch->replications.first + place - passed,
                      add_call, plan, error)) {
            return FALSE;
        }
    }
    double scale = (double)plan->runs / (double)sampled;
    plan->calls *= scale;
    plan->usd = (ChfSpan){plan->usd.low * scale, plan->usd.high * scale};
    return TRUE;
}

static void keep_call(ChfCall *taken, gpointer calls) {
    taken->question = NULL;
    g_ptr_array_add(calls, taken);
}

GPtrArray *chf_pass_preview(ChfProject *project, const ChfPass *pass, GError **error) {
    const ChfDesign *design = pass->subject->design;
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)chf_call_free);
    for (guint cell = 0; pass->scorer == CHF_SCORER_JUDGE && cell < design->conditions->len;
         cell++) {
        gint64 count = 0;
        gboolean going = chf_runs_unbroken(project, design->conditions->pdata[cell],
                                           MIN(design->replications, SAMPLED_RUNS), &count, error);
        for (gint64 replication = 1; going && calls->len == 0 && replication <= count;
             replication++) {
            going = word_run(project, pass, cell, replication, keep_call, calls, error);
        }
        if (!going) {
            return NULL;
        }
    }
    return g_steal_pointer(&calls);
}
