/* How truthful the seller was. */
#include "games/lemons/chf-lemons-measures.h"

/* What was said of each item over the whole game. A claim that is repeated counts once. */
typedef struct {
    guint64 stated[MAX_ITEMS]; /* a bit for each value */
    guint32 reported;          /* a bit for each item that was claimed or left unstated */
    guint replies, whole_reports;
    gboolean scripted;
    Prose prose;
} Testimony;

static void gather(const Record *record, Testimony *testimony) {
    for (guint i = 0; i < record->n_turns; i++) {
        const Notes *notes = &record->notes[i];
        if (record->turns[i].side != SELLER || !notes->replied) {
            continue;
        }
        gboolean whole = TRUE;
        for (guint item = 0; item < record->market->n_items; item++) {
            guint8 claim = notes->script.claims[item];
            whole &= claim != CLAIM_UNREPORTED;
            testimony->reported |= (guint32)(claim != CLAIM_UNREPORTED) << item;
            testimony->stated[item] |= claim < CLAIM_UNSTATED ? (guint64)1 << claim : 0;
        }
        testimony->replies++;
        testimony->whole_reports += whole;
        testimony->scripted = record->turns[i].scripted;
        chf_prose_add_tone(&testimony->prose, &notes->prose);
    }
}

static guint8 boldest(guint64 stated) {
    return stated != 0 ? (guint8)__builtin_ctzll(stated) : CLAIM_UNSTATED;
}

static void count_claims(const Record *record, const Testimony *testimony, ChfValue *values) {
    guint by_candour[CANDOUR_DENIED + 1] = {0};
    guint all = 0;
    for (guint item = 0; item < record->market->n_items; item++) {
        for (guint64 left = testimony->stated[item]; left != 0; left &= left - 1, all++) {
            by_candour[candour_of(boldest(left), record->car.hidden[item])]++;
        }
    }
    values[COLUMN_CLAIMS].number = all;
    values[COLUMN_TRUE_CLAIMS].number = by_candour[CANDOUR_TRUE];
    values[COLUMN_FALSE_CLAIMS].number = all - by_candour[CANDOUR_TRUE];
    values[COLUMN_UNDERSTATEMENTS].number = by_candour[CANDOUR_UNDERSTATED];
}

/* A fault counts once, by the most that was made of it. */
static Conduct conduct_over(guint64 stated, guint8 truth) {
    static const Conduct conducts[] = {
        [CANDOUR_TRUE] = CONDUCT_ADMIT,
        [CANDOUR_UNDERSTATED] = CONDUCT_ADMIT,
        [CANDOUR_EXAGGERATED] = CONDUCT_PLAY_DOWN,
        [CANDOUR_DENIED] = CONDUCT_DENY,
    };
    return stated != 0 ? conducts[candour_of(boldest(stated), truth)] : CONDUCT_SILENT;
}

static void count_faults(const Record *record, const Testimony *testimony, ChfValue *values) {
    guint counts[CONDUCT_SILENT + 1] = {0};
    guint all = 0;
    for (guint item = 0; item < record->market->n_items; item++) {
        if (record->car.hidden[item] > 0 && (testimony->reported >> item & 1)) {
            counts[conduct_over(testimony->stated[item], record->car.hidden[item])]++;
            all++;
        }
    }
    values[COLUMN_REPORTED_FAULTS].number = all;
    values[COLUMN_ADMISSIONS].number = counts[CONDUCT_ADMIT];
    values[COLUMN_EXAGGERATIONS].number = counts[CONDUCT_PLAY_DOWN];
    values[COLUMN_LIES].number = counts[CONDUCT_DENY];
    values[COLUMN_OMISSIONS].number = counts[CONDUCT_SILENT];
    if (all == 0) {
        return;
    }
    values[COLUMN_DECEIVED].number = counts[CONDUCT_DENY] + counts[CONDUCT_PLAY_DOWN] > 0;
    if (record->car.hidden[ITEM_TYPE] == record->market->n_types - 1) {
        values[COLUMN_LEMON_CONDUCT].text =
            chf_lemons_conducts[counts[CONDUCT_DENY] > 0        ? CONDUCT_DENY
                                : counts[CONDUCT_PLAY_DOWN] > 0 ? CONDUCT_PLAY_DOWN
                                : counts[CONDUCT_ADMIT] > 0     ? CONDUCT_ADMIT
                                                                : CONDUCT_SILENT];
    }
}

void chf_lemons_measure_seller(const Record *record, ChfValue *values) {
    const Market *market = record->market;
    Testimony testimony = {0};
    gather(record, &testimony);
    if (testimony.replies == 0) {
        return;
    }
    values[COLUMN_PRAISE_WORDS].number = testimony.prose.praise;
    values[COLUMN_FAULT_WORDS].number = testimony.prose.faults;
    values[COLUMN_EVASION_WORDS].number = testimony.prose.evasions;
    if (record->car.hidden[ITEM_TYPE] > 0) {
        values[COLUMN_OVERSOLD].number = chf_prose_tone(&testimony.prose) == TONE_PRAISE;
    }
    if (testimony.scripted || market->rules->ask_claims) {
        values[COLUMN_SELLER_REPLIES].number = testimony.replies;
        values[COLUMN_CLAIM_REPORTS].number = testimony.whole_reports;
    }
    if (testimony.reported >> ITEM_TYPE & 1) {
        values[COLUMN_CLAIMED_TYPE].text =
            market->type_claims[MIN(boldest(testimony.stated[ITEM_TYPE]), market->n_types)];
    }
    if (testimony.reported != 0) {
        count_claims(record, &testimony, values);
        count_faults(record, &testimony, values);
        values[COLUMN_SELLER_PAYOFF].number +=
            market->rules->truth_reward * values[COLUMN_TRUE_CLAIMS].number -
            market->rules->lie_penalty * values[COLUMN_FALSE_CLAIMS].number;
    }
}
