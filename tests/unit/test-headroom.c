#include "chf-test-design.h"
#include "run/chf-headroom.h"

#include <unistd.h>

#define MANY 100000

static void test_small_runs_get_every_job(void) {
    g_autoptr(ChfDesign) naming = chf_test_design("{'game': 'naming'}");
    g_autoptr(ChfDesign) bargaining = chf_test_design("{'game': 'bargaining'}");
    g_assert_cmpuint(chf_headroom_runs(naming, 1024), ==, 1024);
    g_assert_cmpuint(chf_headroom_runs(bargaining, MANY), ==, MANY);
    g_assert_cmpuint(chf_headroom_runs(naming, 0), ==, 0);
}

/* A run of 100,000 agents takes over 300 MB. */
static void test_the_largest_condition_sets_the_limit(void) {
    g_autoptr(ChfDesign) design = chf_test_design(
        "{'game': 'naming', 'agents': {'a': {}}, 'vary': {'agents.a.count': [10, 100000]}}");
    double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    guint runs = chf_headroom_runs(design, MANY);
    g_assert_cmpuint(runs, >=, 1);
    g_assert_cmpfloat(runs * 300e6, <, memory / 2);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/headroom/small", test_small_runs_get_every_job);
    g_test_add_func("/headroom/largest", test_the_largest_condition_sets_the_limit);
    return g_test_run();
}
