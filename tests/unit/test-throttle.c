/* The clock is the tests' own. */
#include "llm/chf-throttle.h"

#include <math.h>

#define SECOND ((gint64)G_USEC_PER_SEC)

static guint fill(ChfThrottle *throttle, gint64 now) {
    guint started = 0;
    for (; chf_throttle_next_start(throttle) <= now; started++) {
        chf_throttle_start(throttle, now);
    }
    return started;
}

static void answer_all(ChfThrottle *throttle) {
    while (throttle->in_flight > 0) {
        chf_throttle_answered(throttle);
        chf_throttle_release(throttle);
    }
}

static gint64 fail_one(ChfThrottle *throttle, ChfSetback setback, gint64 now) {
    gint64 resend_at = chf_throttle_failed(throttle, &setback, now);
    chf_throttle_release(throttle);
    return resend_at;
}

static void test_waits_double_with_jitter(void) {
    static const gint64 longest_ms[] = {500, 1000, 2000, 4000, 8000, 8000, 8000};
    for (int chance = 0; chance <= 1; chance++) {
        ChfThrottle throttle = chf_throttle_make(1, NAN);
        gint64 now = SECOND;
        for (guint i = 0; i < G_N_ELEMENTS(longest_ms); i++) {
            ChfSetback setback = {chf_throttle_start(&throttle, now), i + 1, FALSE, -1, chance};
            gint64 resend_at = fail_one(&throttle, setback, now);
            g_assert_cmpint(resend_at - now, ==, longest_ms[i] * (chance ? 750 : 1000));
            now = resend_at;
        }
    }
}

static void test_a_stray_fault_holds_up_no_other_call(void) {
    ChfThrottle throttle = chf_throttle_make(8, NAN);
    fill(&throttle, SECOND);
    fail_one(&throttle, (ChfSetback){0, 1, FALSE, -1, 0}, SECOND);
    g_assert_cmpuint(fill(&throttle, SECOND), ==, 1);
}

static void test_a_burst_of_limits_halves_once_and_recovers(void) {
    ChfThrottle throttle = chf_throttle_make(512, NAN);
    g_assert_cmpuint(fill(&throttle, SECOND), ==, 512);
    while (throttle.in_flight > 0) {
        fail_one(&throttle, (ChfSetback){0, 0, TRUE, 3, 0}, SECOND);
    }
    g_assert_cmpuint(throttle.failed_rounds, ==, 1);
    g_assert_cmpuint(fill(&throttle, 4 * SECOND - 1), ==, 0);
    guint at_once = fill(&throttle, 4 * SECOND);
    g_assert_cmpuint(at_once, ==, 256);
    for (int round = 0; round < 20; round++) {
        answer_all(&throttle);
        guint more = fill(&throttle, 5 * SECOND);
        g_assert_true(more > at_once || more == 512);
        at_once = more;
    }
    g_assert_cmpuint(at_once, ==, 512);
}

static void test_an_outage_is_watched_with_a_few_calls(void) {
    ChfThrottle throttle = chf_throttle_make(512, NAN);
    for (guint round = 0; round < 4; round++) {
        gint64 now = (gint64)(round + 1) * 10 * SECOND;
        g_assert_cmpuint(fill(&throttle, now), ==, round < 2 ? 512 : 4);
        while (throttle.in_flight > 0) {
            fail_one(&throttle, (ChfSetback){round, 1, FALSE, -1, 0}, now);
        }
    }
    fill(&throttle, 50 * SECOND);
    answer_all(&throttle);
    g_assert_cmpuint(fill(&throttle, 50 * SECOND), ==, 512);
}

static void test_a_server_that_keeps_asking_for_no_wait_gets_one(void) {
    ChfThrottle throttle = chf_throttle_make(4, NAN);
    gint64 now = SECOND;
    for (int round = 0; round < 6; round++) {
        now = MAX(now, chf_throttle_next_start(&throttle));
        fail_one(&throttle, (ChfSetback){chf_throttle_start(&throttle, now), 0, TRUE, 0, 1}, now);
    }
    g_assert_cmpint(chf_throttle_next_start(&throttle) - now, ==, 6 * SECOND);
}

/* Under random answers, faults and delays. */
static void test_limits_always_hold(void) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 200; trial++) {
        guint most = (guint)g_rand_int_range(chance, 1, 40);
        guint per_minute = (guint)g_rand_int_range(chance, 1, 200);
        ChfThrottle throttle = chf_throttle_make(most, per_minute);
        g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(gint64));
        gint64 now = SECOND;
        gint64 asked_until = 0;
        while (starts->len < 500) {
            gint64 next = chf_throttle_next_start(&throttle);
            g_assert_true(next < G_MAXINT64 || throttle.in_flight > 0);
            if (next < G_MAXINT64 && (throttle.in_flight == 0 || g_rand_boolean(chance))) {
                now = MAX(now, next) + g_rand_int_range(chance, 0, 3000);
                chf_throttle_start(&throttle, now);
                g_array_append_val(starts, now);
                g_assert_cmpint(now, >=, asked_until);
                g_assert_cmpuint(throttle.in_flight, <=, most);
            } else if (g_rand_double(chance) < 0.9) {
                chf_throttle_answered(&throttle);
                chf_throttle_release(&throttle);
            } else {
                ChfSetback setback = {throttle.round, 1, g_rand_boolean(chance),
                                      g_rand_double_range(chance, 0, 5), g_rand_double(chance)};
                asked_until = now + (gint64)(setback.retry_after * (double)SECOND);
                g_assert_cmpint(fail_one(&throttle, setback, now), >=, asked_until);
            }
        }
        for (guint i = per_minute; i < starts->len; i++) {
            gint64 span =
                g_array_index(starts, gint64, i) - g_array_index(starts, gint64, i - per_minute);
            g_assert_cmpint(span, >=, 60 * SECOND - 2000);
        }
    }
}

static void test_a_coarse_clock_loses_no_rate(void) {
    ChfThrottle throttle = chf_throttle_make(10000, 300000);
    guint started = 0;
    for (gint64 now = SECOND; now < 2 * SECOND; now += 1000) {
        started += fill(&throttle, now);
    }
    g_assert_cmpfloat_with_epsilon(started, 5000, 15);
}

static void test_room(void) {
    ChfThrottle throttle = chf_throttle_make(64, 600);
    g_assert_cmpuint(chf_throttle_room(&throttle), ==, 0);
    chf_throttle_answered(&throttle);
    for (int i = 0; i < 50; i++) {
        chf_throttle_time(&throttle, 1050);
    }
    g_assert_cmpuint(chf_throttle_room(&throttle), ==, 10);
    chf_throttle_time(&throttle, 50);
    g_assert_cmpuint(chf_throttle_room(&throttle), ==, 0);

    throttle = chf_throttle_make(64, NAN);
    chf_throttle_answered(&throttle);
    g_assert_cmpuint(chf_throttle_room(&throttle), ==, 64);
    for (int i = 0; i < 20; i++) {
        chf_throttle_start(&throttle, 0);
    }
    chf_throttle_failed(&throttle, &(ChfSetback){.slow_down = TRUE, .retry_after = -1}, 0);
    g_assert_cmpuint(chf_throttle_room(&throttle), ==, 0);
    chf_throttle_answered(&throttle);
    g_assert_cmpuint(chf_throttle_room(&throttle), ==, 10);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/throttle/doubling", test_waits_double_with_jitter);
    g_test_add_func("/throttle/stray-fault", test_a_stray_fault_holds_up_no_other_call);
    g_test_add_func("/throttle/burst", test_a_burst_of_limits_halves_once_and_recovers);
    g_test_add_func("/throttle/outage", test_an_outage_is_watched_with_a_few_calls);
    g_test_add_func("/throttle/no-wait", test_a_server_that_keeps_asking_for_no_wait_gets_one);
    g_test_add_func("/throttle/limits", test_limits_always_hold);
    g_test_add_func("/throttle/coarse-clock", test_a_coarse_clock_loses_no_rate);
    g_test_add_func("/throttle/room", test_room);
    return g_test_run();
}
