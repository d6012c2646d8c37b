#include "charts/chf-ticks.h"

#include "charts/chf-numerals.h"

/* Lets 0.3 count as a multiple of 0.1. */
#define SLACK 1e-9
#define MOST_DECADES_WITH_MINORS 8

/* The whole numbers from `first` to `last`. */
typedef struct {
    gint64 first, last;
} Multiples;

static Multiples multiples_within(double low, double high, double step) {
    return (Multiples){(gint64)ceil(low / step - SLACK), (gint64)floor(high / step + SLACK)};
}

static gint64 count_of(Multiples multiples) {
    return multiples.last - multiples.first + 1;
}

static void tick_clear(gpointer data) {
    ChfTick *tick = data;
    g_free(tick->label);
}

static void add_tick(GArray *ticks, double value, char *label) {
    ChfTick tick = {value, label};
    g_array_append_val(ticks, tick);
}

typedef struct {
    double size;
    int last_digit;
} Step;

/* The round steps in rising order, rank 0 being 1. Quarters are round only as percentages. */
static Step step_of_rank(int rank, gboolean percent) {
    static const double leads[] = {1, 2, 2.5, 5};
    int power = (int)floor(rank / 4.0);
    double lead = leads[rank - 4 * power];
    if (lead == 2.5 && percent && power == -1)
        return (Step){0.25, -2};
    return (Step){floor(lead) * pow(10, power), power};
}

static void add_linear(GArray *ticks, const ChfScale *scale, int most) {
    int rank = 4 * (chf_numerals_magnitude((scale->high - scale->low) / most) - 1);
    rank = scale->whole && ceil(scale->low) <= scale->high ? MAX(rank, 0) : rank;
    Step step = step_of_rank(rank, scale->percent);
    Multiples multiples = multiples_within(scale->low, scale->high, step.size);
    while (count_of(multiples) > most) {
        Step wider = step_of_rank(++rank, scale->percent);
        Multiples fewer = multiples_within(scale->low, scale->high, wider.size);
        if (count_of(fewer) < 2)
            break;
        step = wider;
        multiples = fewer;
    }

    /* Where the next step would leave a single tick, which gives no scale, keep the outer two. */
    gint64 stride = count_of(multiples) > most ? multiples.last - multiples.first : 1;
    double largest = (double)MAX(ABS(multiples.first), ABS(multiples.last)) * step.size;
    int exponent =
        chf_numerals_is_extreme(largest, scale->percent) ? chf_numerals_magnitude(largest) : 0;
    for (gint64 i = multiples.first; i <= multiples.last; i += stride) {
        double value = (double)i * step.size;
        add_tick(ticks, value,
                 chf_numerals_format(value, step.last_digit, exponent, scale->percent));
    }
}

/* Adds, without labels, each of `digits` times every `stride`th power of ten. */
static void add_decades(GArray *ticks, const ChfScale *scale, const char *digits, int stride) {
    Multiples powers = multiples_within(log10(scale->low) - 1, log10(scale->high), stride);
    for (gint64 i = powers.first; i <= powers.last; i++) {
        for (const char *digit = digits; *digit != '\0'; digit++) {
            double value = (*digit - '0') * pow(10, (double)(i * stride));
            if (value >= scale->low * (1 - 1e-15) && value <= scale->high * (1 + 1e-15))
                add_tick(ticks, value, NULL);
        }
    }
}

static gboolean try_decades(GArray *ticks, const ChfScale *scale, const char *digits, int stride,
                            int least, int most) {
    add_decades(ticks, scale, digits, stride);
    if ((int)ticks->len >= least && (int)ticks->len <= most)
        return TRUE;
    g_array_set_size(ticks, 0);
    return FALSE;
}

static void label_decades(GArray *ticks, gboolean percent) {
    gboolean extreme = FALSE;
    for (guint i = 0; i < ticks->len; i++)
        extreme |= chf_numerals_is_extreme(g_array_index(ticks, ChfTick, i).value, percent);
    for (guint i = 0; i < ticks->len; i++) {
        ChfTick *tick = &g_array_index(ticks, ChfTick, i);
        int power = chf_numerals_magnitude(tick->value);
        tick->label = chf_numerals_format(tick->value, power, extreme ? power : 0, percent);
    }
}

/* FALSE for a range so short that evenly spaced values serve it better. */
static gboolean add_logarithmic(GArray *ticks, const ChfScale *scale, int most) {
    double decades = log10(scale->high) - log10(scale->low);
    if (decades < 0.9)
        return FALSE;

    gboolean found = try_decades(ticks, scale, "1", 1, 4, most) ||
                     try_decades(ticks, scale, "125", 1, 2, most) ||
                     try_decades(ticks, scale, "13", 1, 2, most);
    for (int stride = 1; !found && stride <= decades; stride++)
        found = try_decades(ticks, scale, "1", stride, 2, most);
    if (!found) {
        add_decades(ticks, scale, "125", 1);
        g_array_remove_range(ticks, 1, ticks->len - 2);
    }
    label_decades(ticks, scale->percent);
    if (decades <= MOST_DECADES_WITH_MINORS)
        add_decades(ticks, scale, "123456789", 1);
    return TRUE;
}

/* From the top down, each round value that keeps its distance from the one above and from 0. */
static void add_rooted(GArray *ticks, const ChfScale *scale, int most) {
    double gap = sqrt(scale->high) / most;
    double above = INFINITY;
    for (int rank = 4 * (chf_numerals_magnitude(scale->high) + 1); (int)ticks->len < most - 1;
         rank--) {
        double value = step_of_rank(rank, FALSE).size;
        if (sqrt(value) < gap)
            break;
        if (value <= scale->high && above - sqrt(value) >= gap) {
            g_array_prepend_val(ticks, ((ChfTick){value}));
            above = sqrt(value);
        }
    }
    label_decades(ticks, scale->percent);
    g_array_prepend_val(ticks, ((ChfTick){0, g_strdup("0")}));
}

GArray *chf_ticks_new(const ChfScale *scale, int most) {
    g_return_val_if_fail(most >= 2, NULL);

    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(ChfTick));
    g_array_set_clear_func(ticks, tick_clear);
    if (scale->rooted && scale->low == 0)
        add_rooted(ticks, scale, most);
    else if (!scale->logarithmic || !add_logarithmic(ticks, scale, most))
        add_linear(ticks, scale, most);
    return ticks;
}
