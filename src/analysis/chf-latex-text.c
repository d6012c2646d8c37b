#include "analysis/chf-latex-text.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define LONGEST_WHOLE_WORD 16 /* bytes */
#define LONGEST_PIECE 8       /* characters, of a longer one */
#define LAST_LATIN 0x17F
#define MOST_DECIMALS 6
#define MOST_DIGITS 9
#define LEAST_AS_POWER 1e8

static const char *command_for(gunichar character) {
    static const struct {
        gunichar character;
        const char *command;
    } commands[] = {
        {'\\', "\\textbackslash{}"},
        {'~', "\\textasciitilde{}"},
        {'^', "\\textasciicircum{}"},
        {'<', "\\textless{}"},
        {'>', "\\textgreater{}"},
        {'|', "\\textbar{}"},
        {'"', "\\texttt{\\char34}"},
        {'`', "\\textasciigrave{}"},
        {'[', "{[}"},
        {']', "{]}"},
        {'*', "{*}"},
        {'#', "\\#"},
        {'$', "\\$"},
        {'%', "\\%"},
        {'&', "\\&"},
        {'_', "\\_"},
        {'{', "\\{"},
        {'}', "\\}"},
        {u'‘', "{`}"},
        {u'’', "{'}"},
        {u'“', "{``}"},
        {u'”', "{''}"},
        {u'–', "{--}"},
        {u'—', "{---}"},
        {u'…', "\\dots{}"},
        {u'−', "$-$"},
        {u'≈', "$\\approx$"},
        {u'≤', "$\\le$"},
        {u'≥', "$\\ge$"},
        {u'€', "\\texteuro{}"},
        {u'α', "$\\alpha$"},
        {u'π', "$\\pi$"},
        {u'φ', "$\\varphi$"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i].character == character) {
            return commands[i].command;
        }
    }
    return NULL;
}

void chf_latex_append_text(GString *out, const char *text) {
    guint unbroken = 0;
    gboolean is_long = text != NULL && strcspn(text, " ") > LONGEST_WHOLE_WORD;
    for (const char *at = text; at != NULL && *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        const char *command = command_for(character);
        if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
            g_string_append_c(out, ' ');
            unbroken = 0;
            is_long = strcspn(at + 1, " \n") > LONGEST_WHOLE_WORD;
            continue;
        }
        if (command != NULL) {
            g_string_append(out, command);
        } else {
            g_string_append_unichar(out, character);
        }
        if (*at == '-' && at[1] == '-') {
            g_string_append(out, "{}"); /* or they would be a dash */
        } else if (is_long && strchr("_/-=", *at) != NULL) {
            g_string_append(out, "\\allowbreak{}");
            unbroken = 0;
        } else if (is_long && ++unbroken == LONGEST_PIECE) {
            g_string_append(out, "\\penalty500{}");
            unbroken = 0;
        }
    }
}

gboolean chf_latex_needs_unicode(const char *source) {
    while (*source != '\0' && g_utf8_get_char(source) <= LAST_LATIN) {
        source = g_utf8_next_char(source);
    }
    return *source != '\0';
}

static int decimals_for(double value, int digits) {
    return value > 0 ? digits - 1 - (int)floor(log10(value)) : 0;
}

int chf_latex_choose_decimals(const ChfEstimate *estimates, guint n) {
    g_autofree double *margins = g_new(double, n + 1);
    guint n_margins = 0;
    double largest = 0;
    gboolean all_whole = TRUE;
    for (const ChfEstimate *each = estimates; each < estimates + n; each++) {
        largest = fmax(largest, fabs(each->estimate));
        all_whole &= !(fmod(fabs(each->estimate), 1) > 0 || fmod(fabs(each->low), 1) > 0 ||
                       fmod(fabs(each->high), 1) > 0);
        if (each->high > each->low && isfinite(each->high - each->low)) {
            margins[n_margins++] = (each->high - each->low) / 2;
        }
    }
    double margin = n_margins > 0 ? gsl_stats_median(margins, 1, n_margins) : 0;
    /* An estimate near 0 has few digits that its interval supports. */
    int decimals = n_margins == 0  ? decimals_for(largest, 3)
                   : largest > 0.1 ? MAX(decimals_for(margin, 2), decimals_for(largest, 2))
                                   : decimals_for(margin, 2);
    if (n_margins > 0) {
        decimals = MAX(decimals, decimals_for(gsl_stats_min(margins, 1, n_margins), 1));
    }
    decimals = largest >= 1 ? MIN(decimals, decimals_for(largest, MOST_DIGITS)) : decimals;
    return all_whole ? 0 : CLAMP(decimals, 0, MOST_DECIMALS);
}

guint chf_latex_append_number(GString *out, double value, int decimals) {
    char format[] = {'%', '.', (char)('0' + decimals), 'f', '\0'};
    gboolean as_power = fabs(value) >= LEAST_AS_POWER;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, as_power ? "%.2e" : format, fabs(value));
    gboolean negative = value < 0 && digits[strspn(digits, "0.")] != '\0';
    g_string_append(out, negative ? "$-$" : "");
    if (isinf(value)) {
        g_string_append(out, "$\\infty$");
    } else if (as_power) {
        g_string_append_printf(out, "$%.4s{\\times}10^{%d}$", digits,
                               (int)g_ascii_strtoll(strchr(digits, 'e') + 1, NULL, 10));
    } else {
        gsize whole = strcspn(digits, ".");
        for (gsize i = 0; digits[i] != '\0'; i++) {
            g_string_append(out,
                            whole > 4 && i > 0 && i < whole && (whole - i) % 3 == 0 ? "\\," : "");
            g_string_append_c(out, digits[i]);
        }
    }
    return (guint)strlen(digits) + negative;
}
