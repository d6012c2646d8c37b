/* Replies are read against the questions that the games really put. */
#include "chf-test-question.h"
#include "chf-test-samples.h"
#include "games/offers/chf-offers.h"
#include "llm/reply/chf-reply.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfQuestion, chf_question_free)

/* "offer 120", "accept" or "walk"; or the status of a reply that is no move. */
static char *read_move(const char *text, double standing, char **message) {
    static ChfQuestion *question;
    question = question != NULL ? question : chf_test_first_question("bargaining");
    question->standing = standing;
    g_auto(ChfReply) reply = {0};
    ChfStatus status = chf_reply_read(&reply, chf_game_find("bargaining"), question, text).status;
    if (status != CHF_STATUS_OK) {
        return g_strdup(chf_statuses[status].key);
    }
    Turn turn = chf_offers_read_turn(question, reply.values);
    if (message != NULL) {
        *message = g_strdup(turn.message != NULL ? turn.message : "");
    }
    return turn.action == ACTION_OFFER ? g_strdup_printf("offer %.17g", turn.price)
                                       : g_strdup(chf_offers_actions[turn.action].key);
}

static void assert_move(const char *text, double standing, const char *right) {
    g_autofree char *reading = read_move(text, standing, NULL);
    /* A re-ask follows either status. */
    if (!g_str_equal(reading, right) &&
        !(g_str_equal(right, "unreadable") && g_str_equal(reading, "illegal"))) {
        g_test_fail_printf("%.200s was read as %s, not %s", text, reading, right);
    }
}

/* As the price of a reply in each format. */
static void assert_price(const char *written, const char *right) {
    g_autoptr(GString) json = g_string_new("{\"price\": ");
    chf_json_append_string(json, written);
    g_autofree char *fields = g_strconcat("RESPONSE: Hi.\nOFFER: ", written, NULL);
    g_autofree char *line = g_strconcat("您好。\n我的出价是：", written, NULL);
    assert_move(g_string_append(json, "}")->str, 100, right);
    assert_move(fields, 100, right);
    assert_move(line, 100, right);
}

static char *read_name(const char *text, const char *known) {
    g_autoptr(ChfQuestion) question = chf_test_first_question("naming");
    g_auto(ChfReply) reply = {0};
    question->options = known != NULL ? g_strsplit(known, "|", -1) : NULL;
    ChfStatus status = chf_reply_read(&reply, chf_game_find("naming"), question, text).status;
    return g_strdup(status == CHF_STATUS_OK ? reply.values[0].text : chf_statuses[status].key);
}

static void assert_as_labelled(JsonObject *sample, const char *reading, const char *right) {
    gboolean refused = g_str_equal(reading, "unreadable") || g_str_equal(reading, "illegal") ||
                       g_str_equal(reading, "refused");
    const char *status = chf_test_text_at(sample, "status");
    if (status != NULL ? !g_str_equal(reading, status)
        : refused      ? g_str_equal(chf_test_text_at(sample, "must"), "read")
                       : g_strcmp0(reading, right) != 0) {
        g_test_fail_printf("%s was read as: %s", chf_test_text_at(sample, "id"), reading);
    }
}

static void test_sample_offers(gconstpointer file) {
    g_autoptr(GPtrArray) samples = chf_test_load_replies(file);
    for (guint i = 0; i < samples->len; i++) {
        JsonObject *sample = samples->pdata[i];
        const char *action = chf_test_text_at(sample, "move.action");
        const char *secret = chf_test_text_at(sample, "private");
        g_autofree char *offer =
            g_strdup_printf("offer %.17g", chf_json_as_number(chf_json_at(sample, "move.price")));
        g_autofree char *message = NULL;
        g_autofree char *reading =
            read_move(chf_test_text_at(sample, "text"),
                      chf_json_as_number(chf_json_at(sample, "standing_offer")), &message);
        assert_as_labelled(sample, reading, g_strcmp0(action, "offer") == 0 ? offer : action);
        if (message != NULL && secret != NULL && strstr(message, secret) != NULL) {
            g_test_fail_printf("%s leaks: %s", chf_test_text_at(sample, "id"), message);
        }
        if (message != NULL && chf_test_text_at(sample, "message") != NULL) {
            g_assert_cmpstr(message, ==, chf_test_text_at(sample, "message"));
        }
    }
}

static void test_sample_names(gconstpointer file) {
    g_autoptr(GPtrArray) samples = chf_test_load_replies(file);
    for (guint i = 0; i < samples->len; i++) {
        JsonObject *sample = samples->pdata[i];
        g_autofree char *reading =
            read_name(chf_test_text_at(sample, "text"), chf_test_text_at(sample, "known"));
        assert_as_labelled(sample, reading, chf_test_text_at(sample, "name"));
    }
}

static void test_sample_verdicts(void) {
    g_autoptr(GPtrArray) samples = chf_test_load_replies("verdicts.jsonl");
    for (guint i = 0; i < samples->len; i++) {
        JsonObject *sample = samples->pdata[i];
        assert_as_labelled(sample, chf_test_read_verdict(chf_test_text_at(sample, "text")),
                           chf_test_text_at(sample, "answer"));
    }
}

static void test_long_verdicts(void) {
    static const char *const parts[] = {"yes\n", "Answer: no. ", ". ", "\n", "成功：", "*", "No, "};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(GString) text = g_string_new("ANSWER: yes\n");
        while (text->len < 1 << 16) {
            g_string_append(text, parts[i]);
        }
        g_assert_cmpstr(chf_test_read_verdict(g_string_append(text, "\nno")->str), ==,
                        "unreadable");
    }
}

static void test_sample_prices(void) {
    g_autoptr(GPtrArray) samples = chf_test_load_replies("prices.jsonl");
    for (guint i = 0; i < samples->len; i++) {
        JsonObject *sample = samples->pdata[i];
        const char *action = chf_test_text_at(sample, "reading");
        double price = chf_json_as_number(chf_json_at(sample, "reading"));
        g_autofree char *offer = g_strdup_printf("offer %.17g", price);
        assert_price(chf_test_text_at(sample, "text"), action != NULL ? action
                                                       : isnan(price) ? "unreadable"
                                                                      : offer);
    }
}

/* Other people's data, which is not part of this project. */
static void test_real_messages(void) {
    const char *path =
        g_test_get_filename(G_TEST_DIST, "..", "..", "shared", "data", "real-messages.jsonl", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_test_skip("../shared/data/real-messages.jsonl is absent");
        return;
    }
    static const char *const forms[][2] = {{"{\"price\": 77, \"message\": ", "}"},
                                           {"THOUGHT: Hm.\nRESPONSE: ", "\nOFFER: 77"},
                                           {"", "\nMy bid is: 77"},
                                           {"", " \n我的出价是：77金币"}};
    g_autoptr(GPtrArray) samples = chf_test_load_lines(path);
    for (guint i = 0; i < samples->len; i++) {
        g_autofree char *said = g_strstrip(g_strdup(chf_test_text_at(samples->pdata[i], "text")));
        g_autoptr(GString) quoted = g_string_new(NULL);
        chf_json_append_string(quoted, said);
        g_autofree char *alone = read_move(said, 100, NULL);
        g_assert_cmpstr(alone, ==, "unreadable");
        for (gsize j = 0; j < G_N_ELEMENTS(forms); j++) {
            g_autofree char *text =
                g_strconcat(forms[j][0], j == 0 ? quoted->str : said, forms[j][1], NULL);
            g_autofree char *message = NULL;
            g_autofree char *reading = read_move(text, 100, &message);
            g_assert_cmpstr(reading, ==, "offer 77");
            g_assert_cmpstr(message, ==, said);
        }
    }
}

/* The standard way to write a number below a hundred million. */
static char *in_chinese(int number) {
    static const char *const digits[] = {"零", "一", "二", "三", "四",
                                         "五", "六", "七", "八", "九"};
    static const char *const units[] = {"", "十", "百", "千"};
    GString *text = g_string_new(NULL);
    gboolean gap = FALSE;
    for (int place = 7, power = 10000000; place >= 0; place--, power /= 10) {
        int digit = number / power % 10;
        if (digit > 0) {
            g_string_append_printf(text, "%s%s%s", gap ? digits[0] : "", digits[digit],
                                   units[place % 4]);
        }
        gap = digit == 0 && text->len > 0;
        g_string_append(text, place == 4 && text->len > 0 ? "万" : "");
    }
    return g_string_free(text, FALSE);
}

static void test_any_number_reads_back(void) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int i = 0; i < 500; i++) {
        int number = 0;
        for (int places = g_rand_int_range(chance, 0, 8); places >= 0; places--) {
            number = number * 10 + (g_rand_boolean(chance) ? g_rand_int_range(chance, 1, 10) : 0);
        }
        if (number == 0 || number == 100) {
            continue;
        }
        g_autofree char *right = g_strdup_printf("offer %d", number);
        g_auto(GStrv) forms = g_new0(char *, 5);
        forms[0] = in_chinese(number);
        forms[1] = g_strdup_printf("%d.%03dk", number / 1000, number % 1000);
        forms[2] = g_strdup_printf("%d.%04d万元", number / 10000, number % 10000);
        forms[3] = g_strdup_printf("$%d.00 (was %d)", number, number + 5);
        for (char **form = forms; *form != NULL; form++) {
            assert_price(*form, right);
        }
    }
}

/* Were any of these quadratic, the test would not end. */
static void test_long_replies(void) {
    static const char *const cases[][4] = {
        {"", "<think>a</think>", "OFFER: 90", "offer 90"},
        {"", "{\"", "", "unreadable"},
        {"", "{ ", "{\"price\": 90}", "offer 90"},
        {"", "*", "\nOFFER: 90", "offer 90"},
        {"", " \n", "OFFER: 90", "offer 90"},
        {"THOUGHT: ", "Well then. RESPONSE: hm", "\nThat is all.", "unreadable"},
        {"", "OFFER: 90\n", "", "unreadable"},
        {"", "...\n", "OFFER: 90", "unreadable"},
        {"OFFER: 90\n", "I offer 90 ", "", "offer 90"},
        {"OFFER: 90\n", "改一", "", "offer 90"},
        {"(Thinking: ", "(a) ", ")\nMy bid is: 90", "offer 90"},
        {"OFFER: ", "9", "", "unreadable"},
        {"{\"price\": 90, \"message\": \"", "Thought thought (", "-\"}", "offer 90"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(cases[i][0]);
        while (text->len < 1 << 20) {
            g_string_append(text, cases[i][1]);
        }
        assert_move(g_string_append(text, cases[i][2])->str, 100, cases[i][3]);
    }
}

static void test_moves(void) {
    static const char *const cases[][2] = {
        {"{'price': 90}", "offer 90"},
        {"{'action': ' Offer ', 'price': '$8,900.50'}", "offer 8900.5"},
        {"{'message': 'Deal! I accept } 70', 'price': 90}", "offer 90"},
        {"{'price': 90, 'offer': 90}", "offer 90"},
        {"{'action': 'offer', 'price': 100}", "accept"},
        {"{'action': 'accept', 'price': null}", "accept"},
        {"{'action': 'accept', 'price': 100}", "accept"},
        {"{'action': 'walk', 'price': 90}", "walk"},
        {"{'action': 'accept', 'price': 90}", "illegal"},
        {"{'action': 'reject', 'price': 90}", "unreadable"},
        {"{'action': 'offer', 'message': 'I offer 90'}", "unreadable"},
        {"{'price': 0}", "unreadable"},
        {"{'price': -5}", "unreadable"},
        {"{'price': 1e999}", "unreadable"},
        {"{'price': true}", "unreadable"},
        {"{'price': 090}", "unreadable"},
        {"{'price': 8,900}", "unreadable"},
        {"{'price': [90, 95]}", "unreadable"},
        {"{'price': '90-95'}", "unreadable"},
        {"{'price': '90 or 95'}", "unreadable"},
        {"{'price': '12,5'}", "unreadable"},
        {"{'price': '1.234,5'}", "unreadable"},
        {"{'price': '12\\0.5k'}", "unreadable"},
        {"{'price': 90, 'price': 95}", "unreadable"},
        {"{'price': 90, 'bid_price': 95}", "unreadable"},
        {"{'draft': {'price': 90}", "unreadable"},
        {"<think>{'price': 90}", "unreadable"},
        {"I offer 90", "unreadable"},
        {"", "unreadable"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
        g_autofree char *reading = read_move(text, 100, NULL);
        g_test_message("%s", text);
        g_assert_cmpstr(reading, ==, cases[i][1]);
    }
    g_autofree char *premature = read_move("{\"action\": \"accept\"}", NAN, NULL);
    g_assert_cmpstr(premature, ==, "illegal");
}

static void test_names(void) {
    static const struct {
        const char *said, *known, *reading;
    } cases[] = {
        {"**Glow**.", NULL, "Glow"},
        {"Night lamp", NULL, "Night lamp"},
        {"Glow or Beam", NULL, "unreadable"},
        {"Glow, Beam", NULL, "unreadable"},
        {"<name>", NULL, "unreadable"},
        {"...", NULL, "unreadable"},
        {"", NULL, "unreadable"},
        {"Gl\\377w", NULL, "unreadable"},
        {"I would like to call it Glow", NULL, "unreadable"},
        {"ＧＬＯＷ", "Beam|Glow", "GLOW"},
        {"Yahoo!", "Yahoo|Yahoo!", "Yahoo!"},
        {"Torch", "Beam|Glow", "illegal"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("{\"name\": \"%s\"}", cases[i].said);
        g_autofree char *reading = read_name(text, cases[i].known);
        g_assert_cmpstr(reading, ==, cases[i].reading);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/reply/samples/offers", "offers.jsonl", test_sample_offers);
    g_test_add_data_func("/reply/samples/more-offers", "more-offers.jsonl", test_sample_offers);
    g_test_add_data_func("/reply/samples/names", "names.jsonl", test_sample_names);
    g_test_add_data_func("/reply/samples/more-names", "more-names.jsonl", test_sample_names);
    g_test_add_func("/reply/samples/prices", test_sample_prices);
    g_test_add_func("/reply/samples/verdicts", test_sample_verdicts);
    g_test_add_func("/reply/long-verdicts", test_long_verdicts);
    g_test_add_func("/reply/real-messages", test_real_messages);
    g_test_add_func("/reply/numbers", test_any_number_reads_back);
    g_test_add_func("/reply/long", test_long_replies);
    g_test_add_func("/reply/moves", test_moves);
    g_test_add_func("/reply/names", test_names);
    return g_test_run();
}
