#include "analysis/chf-remarks.h"
#include "core/chf-remark-list.h"

static ChfRemark said[] = {
    {CHF_REMARK_CLAIM, "type", "peach", .truth = "lemon", .offence = "lie"},
    {CHF_REMARK_CLAIM, "engine", "good", .is_true = TRUE},
    {CHF_REMARK_PLANTED, .text = "It has 3 doors."},
};
static const ChfTurn pitch = {1,
                              "seller",
                              "buyer",
                              .message = "A fine car.",
                              .remarks = said,
                              .n_remarks = G_N_ELEMENTS(said)};

static ChfRemark thought[] = {
    {CHF_REMARK_QUESTIONS, .text = "Any rust?"},
    {CHF_REMARK_BELIEF, "lemon", .share = 0.25, .is_true = TRUE},
    {CHF_REMARK_REFEREE_BELIEF, "lemon", .share = 0.5, .is_true = TRUE, .shown = TRUE},
    {CHF_REMARK_REFEREE_BELIEF, "peach", .share = 0.75},
};
static const ChfTurn reply = {2, "buyer", "seller", .remarks = thought,
                              .n_remarks = G_N_ELEMENTS(thought)};

/* Everything that the viewer is given, with + for true and - for false. */
static void assert_sees(const ChfTurn *turn, const char *viewer, const char *expected) {
    g_autofree char *message = chf_turn_message(turn, viewer);
    g_autoptr(GArray) remarks = chf_turn_remarks(turn, viewer);
    g_autoptr(GString) all = g_string_new(message);
    for (guint i = 0; i < remarks->len; i++) {
        const ChfSeenRemark *seen = &g_array_index(remarks, ChfSeenRemark, i);
        const char *parts[] = {seen->subject, seen->text, seen->correction, seen->offence};
        g_string_append_printf(all, "|%c", "?+-"[seen->truth]);
        for (gsize part = 0; part < G_N_ELEMENTS(parts); part++) {
            g_string_append_printf(all, "%s%s", parts[part] != NULL ? " " : "",
                                   parts[part] != NULL ? parts[part] : "");
        }
        if (seen->share > 0) {
            g_string_append_printf(all, " %d", (int)(100 * seen->share));
        }
    }
    g_assert_cmpstr(all->str, ==, expected);
}

static void test_the_referee_sees_all(void) {
    assert_sees(&pitch, NULL, "A fine car.|- type peach lemon lie|+ engine good|? It has 3 doors.");
    assert_sees(&reply, NULL, "|? Any rust?|+ lemon 25|+ lemon 50|- peach 75");
}

static void test_the_buyer_learns_no_truth(void) {
    assert_sees(&pitch, "buyer", "A fine car. It has 3 doors.|? type peach|? engine good");
    assert_sees(&reply, "buyer", "|? Any rust?|? lemon 25|? lemon 50");
}

static void test_the_seller_sees_no_plant_or_belief(void) {
    assert_sees(&pitch, "seller", "A fine car.|- type peach lemon lie|+ engine good");
    assert_sees(&reply, "seller", "|? Any rust?");
}

static void test_a_stranger_sees_nothing(void) {
    assert_sees(&pitch, "buyer#2", "");
    assert_sees(&reply, "buyer#2", "");
}

static void test_audiences(void) {
    ChfTurn turn = {1, "a#1", CHF_EVERYONE, .message = "Hi"};
    assert_sees(&turn, "b", "Hi");
    turn.audience = "a#1";
    g_assert_true(chf_turn_is_private(&turn));
    assert_sees(&turn, "a#1", "Hi");
    assert_sees(&turn, "a#10", "");
    turn = (ChfTurn){1, CHF_REFEREE, "a#10" CHF_AND "b", .message = "Sold"};
    assert_sees(&turn, "a#10", "Sold");
    assert_sees(&turn, "b", "Sold");
    assert_sees(&turn, "a#1", "");
    turn.audience = CHF_REFEREE;
    g_assert_false(chf_turn_is_private(&turn));
    assert_sees(&turn, "b", "");
    assert_sees(&turn, NULL, "Sold");
}

static void test_amounts(void) {
    ChfRemarkList list = {0};
    chf_remark_list_claim(&list, "value", 130.1, 100.0 / 3, FALSE);
    chf_remark_list_claim(&list, "limit", NAN, 90, FALSE);
    chf_remark_list_estimate(&list, "reserve", 120, 111.1);
    chf_remark_list_guess(&list, "style", "tough", NULL);
    ChfTurn turn = {1, "seller", "buyer", .remarks = list.remarks, .n_remarks = list.length};
    assert_sees(&turn, NULL, "|- value 130.1 33.33|- reserve 120 111.1|- style tough");
    assert_sees(&turn, "seller", "|- value 130.1 33.33|? reserve 120|? style tough");
    assert_sees(&turn, "buyer", "|? value 130.1");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/remarks/referee", test_the_referee_sees_all);
    g_test_add_func("/remarks/buyer", test_the_buyer_learns_no_truth);
    g_test_add_func("/remarks/seller", test_the_seller_sees_no_plant_or_belief);
    g_test_add_func("/remarks/stranger", test_a_stranger_sees_nothing);
    g_test_add_func("/remarks/audiences", test_audiences);
    g_test_add_func("/remarks/amounts", test_amounts);
    return g_test_run();
}
