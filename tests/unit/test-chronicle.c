#include "analysis/chf-transcript.h"
#include "charts/chf-drawing.h"
#include "charts/chf-run-map.h"
#include "charts/chf-run-plots.h"
#include "charts/chf-ticks.h"
#include "chf-test-study.h"

#define N_NAMES 12
#define N_AGENTS 37
#define N_CENSUSES 20

static const char *const texts[N_NAMES] = {"a", "b", "c", "d", "e", "f",
                                           "g", "h", "i", "j", "k", "l"};

/* A name's id is a thousand times its place. */
static void tell(ChfChronicler *chronicler, gint64 step, guint object, const guint32 *preferred) {
    ChfNameCount names[N_NAMES];
    for (guint32 i = 0; i < N_NAMES; i++) {
        names[i] = (ChfNameCount){1000 * i, texts[i], N_AGENTS};
    }
    for (guint agent = 0; agent < N_AGENTS; agent++) {
        if (preferred[agent] != CHF_CENSUS_NO_NAME) {
            names[preferred[agent] / 1000].preferrers++;
        }
    }
    chf_chronicler_add(chronicler, &(ChfCensus){step, object, names, N_NAMES, preferred, N_AGENTS});
}

static guint camp_of(const ChfChronicle *chronicle, const char *name) {
    guint camp = CHF_CAMP_OTHER;
    return name == NULL ? CHF_CAMP_NONE
           : g_ptr_array_find_with_equal_func(chronicle->names, name, g_str_equal, &camp)
               ? camp
               : CHF_CAMP_OTHER;
}

static void check_moment(const ChfChronicle *chronicle, guint moment, const char *const *names) {
    const ChfMoment *found = chf_chronicle_moment(chronicle, moment);
    guint32 sizes[CHF_N_CAMPS] = {0};
    for (guint agent = 0; agent < chronicle->n_agents; agent++) {
        g_assert_cmpuint(found->camps[agent], ==, camp_of(chronicle, names[agent]));
        sizes[found->camps[agent]]++;
    }
    g_assert_cmpmem(sizes, sizeof sizes, found->sizes, sizeof sizes);
}

static void test_every_agent_is_in_its_names_camp(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(ChfChronicler) chronicler = chf_chronicler_new(1);
    const guint32 of_other_object[N_AGENTS] = {0};
    guint32 preferred[N_AGENTS] = {0};
    const char *names[N_CENSUSES][N_AGENTS];
    for (guint i = 0; i < N_CENSUSES; i++) {
        for (guint agent = 0; agent < N_AGENTS; agent++) {
            int drawn = g_rand_int_range(random, -1, 2 * N_NAMES);
            preferred[agent] = drawn < 0         ? CHF_CENSUS_NO_NAME
                               : drawn < N_NAMES ? 1000 * (guint32)drawn
                                                 : preferred[agent];
            names[i][agent] =
                preferred[agent] != CHF_CENSUS_NO_NAME ? texts[preferred[agent] / 1000] : NULL;
        }
        tell(chronicler, i, 0, of_other_object);
        tell(chronicler, i, 1, preferred);
    }
    tell(chronicler, N_CENSUSES - 1, 1, preferred);

    g_autoptr(ChfChronicle) chronicle = chf_chronicler_finish(chronicler, NULL);
    g_assert_cmpuint(chronicle->moments->len, ==, N_CENSUSES);
    g_assert_cmpuint(chronicle->names->len + chronicle->n_other_names, ==, N_NAMES);
    for (guint i = 0; i < N_CENSUSES; i++) {
        check_moment(chronicle, i, names[i]);
    }
}

/* Eleven names each have everyone for a step, and then the twelfth has most. */
static void test_the_final_leader_comes_first(void) {
    g_autoptr(ChfChronicler) chronicler = chf_chronicler_new(0);
    guint32 preferred[N_AGENTS];
    for (guint32 name = 0; name < N_NAMES; name++) {
        for (guint agent = name + 1 < N_NAMES ? 0 : 10; agent < N_AGENTS; agent++) {
            preferred[agent] = 1000 * name;
        }
        tell(chronicler, 10 * (gint64)name, 0, preferred);
    }
    g_autoptr(ChfChronicle) chronicle = chf_chronicler_finish(chronicler, NULL);
    g_assert_cmpstr(chronicle->names->pdata[0], ==, "l");
    g_assert_cmpuint(chf_chronicle_turning_point(chronicle), ==, N_NAMES - 2);
    g_assert_cmpuint(chf_chronicle_moment_at(chronicle, 29), ==, 2);
}

typedef struct {
    ChfTestStudy study;
    ChfChronicleSubject subject;
    ChfChronicle *chronicle;
} Played;

static void play(Played *self, gconstpointer text) {
    chf_test_study_init(&self->study, text);
    self->subject = (ChfChronicleSubject){self->study.experiment->design->conditions->pdata[0], 1};
    self->chronicle =
        chf_chronicle_load(self->study.project, self->study.experiment, self->subject, NULL, NULL);
    g_assert_nonnull(self->chronicle);
}

static void clean_up(Played *self, gconstpointer text) {
    chf_chronicle_unref(self->chronicle);
    chf_test_study_clear(&self->study);
}

#define N_PLAYERS 30

static const char crowd[] =
    "{'game': 'naming', 'replications': 1, 'agents': {'crowd': {'count': 30}}}";
static const char ring[] = "{'game': 'naming', 'replications': 1, 'rules': {'network': {'kind': "
                           "'ring'}}, 'agents': {'crowd': {'count': 30}}}";

/* An agent prefers the name of its last success, and else its first. */
static void follow_turn(const ChfTurn *turn, const char **preferred) {
    g_auto(GStrv) parts = g_regex_split_simple("“|”", turn->sentence, 0, 0);
    const char *pair[] = {turn->agent, turn->audience};
    for (int i = 0; i < 2; i++) {
        guint64 agent = g_ascii_strtoull(strchr(pair[i], '#') + 1, NULL, 10) - 1;
        if (preferred[agent] == NULL || strstr(parts[2], "success") != NULL) {
            preferred[agent] = g_intern_string(parts[1]);
        }
    }
}

static void test_moments_follow_from_the_moves(Played *self, gconstpointer text) {
    g_autoptr(ChfTranscript) transcript = chf_transcript_load(
        self->study.project, self->study.experiment, self->subject.condition, 1, NULL, NULL);
    const char *preferred[N_PLAYERS] = {NULL};
    guint played = 0;
    for (guint i = 0; i < self->chronicle->moments->len; i++) {
        while (played < chf_chronicle_moment(self->chronicle, i)->step) {
            follow_turn(&g_array_index(transcript->turns, ChfTurn, played++), preferred);
        }
        check_moment(self->chronicle, i, preferred);
    }
    g_assert_cmpuint(played, ==, transcript->turns->len);
}

static void test_both_charts_show_the_same(Played *self, gconstpointer text) {
    g_autoptr(ChfPlot) stream = chf_stream_plot(self->chronicle);
    g_autoptr(ChfRunMap) map = chf_run_map_new(self->chronicle);
    for (guint moment = 0; moment < self->chronicle->moments->len; moment++) {
        g_autoptr(ChfPlot) network = chf_run_map_plot(map, moment);
        g_assert_cmpuint(network->series->len, ==, stream->series->len);
        double top = 0;
        for (guint i = 0; i < stream->series->len; i++) {
            const ChfSeries *layer = stream->series->pdata[i];
            const ChfSeries *nodes = network->series->pdata[i];
            g_assert_true(g_str_equal(layer->label, nodes->label) && layer->tone == nodes->tone);
            g_assert_cmpfloat_with_epsilon(layer->y[moment], (double)nodes->n / N_PLAYERS, 1e-12);
            g_assert_cmpfloat_with_epsilon(layer->low[moment], top, 1e-12);
            top += layer->y[moment];
        }
        g_assert_cmpfloat_with_epsilon(top, 1, 1e-12);
    }
}

static void test_pointing_reads_the_layer(Played *self, gconstpointer text) {
    g_autoptr(ChfPlot) plot = chf_stream_plot(self->chronicle);
    g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &(ChfCanvas){900, 600, 12});
    ChfHit hit = {0};
    for (int x = 900; !chf_drawing_hit(drawing, x, 300, &hit); x--) {
        g_assert_cmpint(x, >, 0);
    }
    g_autofree char *reading = hit.text;
    g_autofree char *expected = g_strdup_printf("“%s”\nStep %ld\n30 agents (100%%)",
                                                (char *)self->chronicle->names->pdata[0],
                                                (long)chf_chronicle_last_step(self->chronicle));
    g_assert_cmpstr(reading, ==, expected);
}

static void test_a_replay_can_be_cancelled(Played *self, gconstpointer text) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    g_assert_null(chf_chronicle_load(self->study.project, self->study.experiment, self->subject,
                                     cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_rooted_ticks_rise_within_their_scale(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 500; trial++) {
        ChfScale scale = {0, floor(pow(10, g_rand_double_range(random, 3, 12))), .rooted = TRUE};
        int most = g_rand_int_range(random, 2, 12);
        g_autoptr(GArray) ticks = chf_ticks_new(&scale, most);
        const ChfTick *all = (gpointer)ticks->data;
        g_assert_true(ticks->len >= 2 && (int)ticks->len <= most);
        for (guint i = 1; i < ticks->len; i++) {
            g_assert_true(all[i - 1].value < all[i].value && all[i].value <= scale.high);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chronicle/camps", test_every_agent_is_in_its_names_camp);
    g_test_add_func("/chronicle/leader", test_the_final_leader_comes_first);
    g_test_add_func("/chronicle/ticks", test_rooted_ticks_rise_within_their_scale);
    g_test_add("/chronicle/moves", Played, crowd, play, test_moments_follow_from_the_moves,
               clean_up);
    g_test_add("/chronicle/moves-on-a-ring", Played, ring, play, test_moments_follow_from_the_moves,
               clean_up);
    g_test_add("/chronicle/charts", Played, ring, play, test_both_charts_show_the_same, clean_up);
    g_test_add("/chronicle/pointing", Played, crowd, play, test_pointing_reads_the_layer, clean_up);
    g_test_add("/chronicle/cancelling", Played, crowd, play, test_a_replay_can_be_cancelled,
               clean_up);
    return g_test_run();
}
