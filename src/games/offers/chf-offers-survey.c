/* From a file's rows to its games. A game has one row, or one for each of its two players. */
#include "core/chf-delimited-numbers.h"
#include "core/chf-error.h"
#include "games/offers/chf-offers-import.h"

#define MOST_MONEY 1e15
#define NO_ROW G_MAXUINT
#define NO_WORD (-1)
/* Chance does not give so many different games, each twice running. */
#define TELLING_PAIRS 4

#define OTREE_GROUP "group.id_in_subsession"

/* The columns that say which game a row is of; -1 for any that the file lacks. */
enum { KEY_GAME, KEY_ROUND, KEY_SESSION, N_KEYS };

typedef struct {
    const ChfImportRows *all;
    const ChfDelimited *table;
    int keys[N_KEYS];
    gboolean is_otree;
    int visited; /* oTree's column of whether a participant came, or -1 */
    guint games, deals, invalid, joined, prices_dropped, at_a_loss;
} Survey;

static gboolean has(const Survey *self, int told) {
    return self->all->columns[told] >= 0;
}

static const char *text_of(const Survey *self, guint row, int told) {
    return has(self, told) ? chf_import_rows_text(self->all, row, told) : "";
}

static const char *heading_of(const Survey *self, int told) {
    return chf_delimited_heading(self->table, (guint)self->all->columns[told]);
}

static double number_of(const Survey *self, guint row, int told) {
    return row != NO_ROW && self->all->numbers[told] != NULL ? self->all->numbers[told][row] : NAN;
}

/* The place of the list, of words between spaces, that has the cell; case and punctuation apart. */
static int find_word(const char *cell, const char *const *lists, int n_lists) {
    char word[24] = " ";
    gsize length = 1;
    for (; *cell != '\0' && length < sizeof word - 2; cell++) {
        if (strchr(" _", *cell) == NULL && (*cell != '-' || length == 1)) {
            word[length++] = g_ascii_tolower(*cell);
        }
    }
    word[length] = ' ';
    for (int i = 0; i < n_lists; i++) {
        if (strstr(lists[i], word) != NULL) {
            return i;
        }
    }
    return NO_WORD;
}

static int read_end(const char *cell) {
    static const char *const words[] = {
        [CHF_END_INVALID] = " invalid ",
        [END_DEAL] = " deal 1 1.0 true yes y agreed agreement accepted ",
        [END_WALK_AWAY] = " walkaway ",
        [END_DEADLINE] = " deadline ",
        [END_STANDSTILL] = " standstill ",
        [END_NO_DEAL] = " nodeal 0 0.0 false no n noagreement disagreement impasse rejected ",
    };
    return find_word(cell, words, G_N_ELEMENTS(words));
}

/* In oTree's file of all apps, a heading begins with its app and round: "haggle.1.group.price". */
static char *otree_prefix(const char *heading) {
    g_autofree char *lower = g_ascii_strdown(heading, -1);
    const char *part = strstr(lower, ".group.");
    part = part != NULL ? part : strstr(lower, ".player.");
    return g_strndup(heading, part != NULL ? part - lower + 1 : 0);
}

static void find_keys(Survey *self) {
    g_autofree char *prefix = otree_prefix(heading_of(self, TOLD_PRICE));
    g_autofree char *group_heading = g_strconcat(prefix, OTREE_GROUP, NULL);
    int group = chf_delimited_find(self->table, group_heading, NULL);
    int label = self->all->columns[TOLD_RUN];
    self->is_otree = group >= 0 && (label < 0 || label == group);
    self->keys[KEY_GAME] = self->is_otree ? group : label;
    self->keys[KEY_ROUND] =
        self->is_otree ? chf_delimited_find(self->table, "subsession.round_number", NULL) : -1;
    self->keys[KEY_SESSION] =
        self->is_otree ? chf_delimited_find(self->table, "session.code", NULL) : -1;
    self->visited = chf_delimited_find(self->table, "participant.visited", NULL);
}

static gboolean same_cell(const Survey *self, guint row, guint other, int column) {
    return column < 0 || g_str_equal(chf_delimited_cell(self->table, row, (guint)column),
                                     chf_delimited_cell(self->table, other, (guint)column));
}

/* The column of a factor in which the rows differ, or -1. */
static int differing_factor(const Survey *self, guint row, guint other) {
    for (guint i = 0; i < self->all->n_factors; i++) {
        if (!same_cell(self, row, other, (int)self->all->factors[i].column)) {
            return (int)self->all->factors[i].column;
        }
    }
    return -1;
}

static gboolean are_alike(const Survey *self, guint row, guint other) {
    gboolean alike = TRUE;
    for (int told = 0; alike && told < TOLD_RUN; told++) {
        alike = same_cell(self, row, other, self->all->columns[told]);
    }
    return alike && differing_factor(self, row, other) < 0;
}

/* Without labels, a row for each player would count every game twice. */
static gboolean check_unlabelled(const Survey *self, GError **error) {
    guint n_rows = chf_delimited_n_rows(self->table);
    guint pairs = 0;
    gboolean all_paired = n_rows % 2 == 0;
    for (guint row = 0; all_paired && row < n_rows; row += 2) {
        all_paired = are_alike(self, row, row + 1);
        pairs += row == 0 || !are_alike(self, row, row - 1);
    }
    if (has(self, TOLD_ROLE)) {
        return chf_refuse(error, _("with a row for each player, the column “run”, the game’s "
                                   "label, must say which two rows are one game"));
    }
    return !all_paired || pairs < TELLING_PAIRS ||
           chf_delimited_refuse(self->table, 1, error,
                                _("every second row repeats the one before, as if each player had "
                                  "a row; give the column “run”, the game’s label, so that no game "
                                  "counts twice"));
}

/* A label may be used again in another condition. oTree's are the same in none. */
static const char *make_key(const Survey *self, guint row, GString *key) {
    g_string_truncate(key, 0);
    for (guint i = 0; i < N_KEYS + (self->is_otree ? 0 : self->all->n_factors); i++) {
        int column = i < N_KEYS ? self->keys[i] : (int)self->all->factors[i - N_KEYS].column;
        g_string_append(key,
                        column >= 0 ? chf_delimited_cell(self->table, row, (guint)column) : "");
        g_string_append_c(key, '\x1f');
    }
    return key->str;
}

static gboolean check_partner(const Survey *self, guint first, guint row, const guint *partners,
                              GError **error) {
    guint line = chf_delimited_line(self->table, first);
    int factor = differing_factor(self, first, row);
    if (factor >= 0) {
        return chf_delimited_refuse(
            self->table, row, error,
            _("the factor “%s” is not as on line %u, which is of the same game"),
            chf_delimited_heading(self->table, (guint)factor), line);
    }
    return partners[first] == NO_ROW ||
           chf_delimited_refuse(self->table, row, error,
                                _("this is a third row of the game on line %u; a game has one row, "
                                  "or one for each of two players"),
                                line);
}

/* Gives each row the other row of its game, if it has one. */
static gboolean find_partners(const Survey *self, guint *partners, GError **error) {
    guint column = (guint)self->keys[KEY_GAME];
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) key = g_string_new(NULL);
    for (guint row = 0; row < chf_delimited_n_rows(self->table); row++) {
        if (chf_delimited_is_missing(chf_delimited_cell(self->table, row, column))) {
            return chf_delimited_refuse(self->table, row, error, _("the column “%s” has no value"),
                                        chf_delimited_heading(self->table, column));
        }
        gpointer found = NULL;
        if (!g_hash_table_lookup_extended(firsts, make_key(self, row, key), NULL, &found)) {
            g_hash_table_insert(firsts, g_strdup(key->str), GUINT_TO_POINTER(row));
        } else if (check_partner(self, GPOINTER_TO_UINT(found), row, partners, error)) {
            partners[row] = GPOINTER_TO_UINT(found);
            partners[partners[row]] = row;
        } else {
            return FALSE;
        }
    }
    return TRUE;
}

/* A reserve is taken from its own side's row, whatever the other's has. */
static gboolean place_by_role(const Survey *self, const guint *rows, guint *sources,
                              GError **error) {
    static const char *const words[] = {[SELLER] = " seller s ", [BUYER] = " buyer b "};
    if (rows[1] == NO_ROW) {
        return chf_delimited_refuse(self->table, rows[0], error,
                                    _("this game has no row for its other player"));
    }
    int sides[N_SIDES];
    for (int i = 0; i < N_SIDES; i++) {
        const char *role = text_of(self, rows[i], TOLD_ROLE);
        sides[i] = find_word(role, words, N_SIDES);
        if (sides[i] == NO_WORD || (i > 0 && sides[i] == sides[0])) {
            return chf_delimited_refuse(
                self->table, rows[i], error,
                _("the role is “%s”, but a game needs one “seller” and one “buyer”"), role);
        }
        sources[TOLD_RESERVE + sides[i]] = rows[i];
    }
    return TRUE;
}

static gboolean is_reserve(int told) {
    return told == TOLD_RESERVE + SELLER || told == TOLD_RESERVE + BUYER;
}

/* For each column, the game's row that has a value in it, or else its first. */
static gboolean find_sources(const Survey *self, const guint *rows, guint *sources,
                             GError **error) {
    for (int told = 0; told < TOLD_RUN; told++) {
        sources[told] = rows[0];
        if (rows[1] == NO_ROW || (is_reserve(told) && has(self, TOLD_ROLE))) {
            continue;
        }
        const char *one = text_of(self, rows[0], told);
        const char *other = text_of(self, rows[1], told);
        if (chf_delimited_is_missing(one)) {
            sources[told] = rows[1];
        } else if (!chf_delimited_is_missing(other) && !g_str_equal(one, other) &&
                   number_of(self, rows[0], told) != number_of(self, rows[1], told)) {
            return chf_delimited_refuse(
                self->table, rows[1], error,
                is_reserve(told)
                    ? _("“%s” is %s here and %s on line %u, which is of the same game; "
                        "give the column “role” to say whose row is whose")
                    : _("“%s” is %s here and %s on line %u, which is of the same game"),
                heading_of(self, told), other, one, chf_delimited_line(self->table, rows[0]));
        }
    }
    return !has(self, TOLD_ROLE) || place_by_role(self, rows, sources, error);
}

static gboolean someone_stayed_away(const Survey *self, const guint *rows) {
    gboolean absent = FALSE;
    for (int i = 0; self->visited >= 0 && i < N_SIDES && rows[i] != NO_ROW; i++) {
        absent |=
            read_end(chf_delimited_cell(self->table, rows[i], (guint)self->visited)) == END_NO_DEAL;
    }
    return absent;
}

static gboolean settle_end(Survey *self, const guint *sources, ToldGame *game, GError **error) {
    const char *word = text_of(self, sources[TOLD_END], TOLD_END);
    if (chf_delimited_is_missing(word)) {
        game->end = isnan(game->price) ? END_NO_DEAL : END_DEAL;
        return game->price != 0 ||
               chf_delimited_refuse(self->table, sources[TOLD_PRICE], error,
                                    _("a price of 0 may mean no deal; leave it empty, or give the "
                                      "column “end”, which says whether there was a deal"));
    }
    game->end = read_end(word);
    if (game->end == NO_WORD) {
        return chf_delimited_refuse(self->table, sources[TOLD_END], error,
                                    _("“%s” in the column “%s” does not say whether there was a "
                                      "deal, as “deal” and “no deal”, or 1 and 0, would"),
                                    word, heading_of(self, TOLD_END));
    }
    if (game->end != END_DEAL) {
        self->prices_dropped += !isnan(game->price);
        game->price = NAN;
    }
    return game->end != END_DEAL || !isnan(game->price) ||
           chf_delimited_refuse(self->table, sources[TOLD_END], error,
                                _("the column “%s” tells of a deal, but there is no price"),
                                heading_of(self, TOLD_END));
}

/* A negative number is most likely a code for a missing one. */
static gboolean check_values(const Survey *self, const guint *sources, const ToldGame *game,
                             GError **error) {
    for (int told = isnan(game->price) ? TOLD_RESERVE : TOLD_PRICE; told < TOLD_END; told++) {
        const char *text = text_of(self, sources[told], told);
        double number = number_of(self, sources[told], told);
        gboolean is_type = told == TOLD_GOODS && has(self, told) && !self->all->numbers[told];
        if ((is_reserve(told) || is_type) && game->end != CHF_END_INVALID &&
            chf_delimited_is_missing(text)) {
            return chf_delimited_refuse(self->table, sources[told], error,
                                        _("the column “%s” has no value"), heading_of(self, told));
        }
        if (number < 0 || number > MOST_MONEY) {
            return chf_delimited_refuse(self->table, sources[told], error,
                                        number < 0 ? _("%s in the column “%s” is negative; leave "
                                                       "the cell empty if there is no value")
                                                   : _("%s in the column “%s” is too large"),
                                        text, heading_of(self, told));
        }
    }
    return TRUE;
}

static gboolean read_game(Survey *self, const guint *rows, ToldGame *game, GError **error) {
    guint sources[TOLD_RUN] = {0};
    if (!find_sources(self, rows, sources, error)) {
        return FALSE;
    }
    const char *goods = text_of(self, sources[TOLD_GOODS], TOLD_GOODS);
    gboolean has_type = self->all->numbers[TOLD_GOODS] == NULL && !chf_delimited_is_missing(goods);
    *game = (ToldGame){
        number_of(self, sources[TOLD_PRICE], TOLD_PRICE),
        {number_of(self, sources[TOLD_RESERVE + SELLER], TOLD_RESERVE + SELLER),
         number_of(self, sources[TOLD_RESERVE + BUYER], TOLD_RESERVE + BUYER)},
        number_of(self, sources[TOLD_MESSAGES], TOLD_MESSAGES),
        {number_of(self, sources[TOLD_GOODS], TOLD_GOODS), has_type ? goods : NULL},
        CHF_END_INVALID,
    };
    if (!(game->price > 0) && someone_stayed_away(self, rows)) {
        game->price = NAN;
    } else if (!settle_end(self, sources, game, error)) {
        return FALSE;
    }
    self->games++;
    self->joined += rows[1] != NO_ROW;
    self->deals += game->end == END_DEAL;
    self->invalid += game->end == CHF_END_INVALID;
    self->at_a_loss += game->price < game->reserve[SELLER] || game->price > game->reserve[BUYER];
    return check_values(self, sources, game, error);
}

static void remark(const Survey *self, GString *out) {
    g_string_append_printf(out, _(" Deals: %'u; no deal: %'u."), self->deals,
                           self->games - self->deals - self->invalid);
    const struct {
        guint count;
        const char *what;
    } counts[] = {
        {self->invalid, _("Invalid, or never played")},
        {self->joined, _("Games joined from two players’ rows")},
        {self->prices_dropped, _("Prices left out, as there was no deal")},
        {self->at_a_loss, _("Deals at a loss to a side")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
        if (counts[i].count > 0) {
            g_string_append_printf(out, " %s: %'u.", counts[i].what, counts[i].count);
        }
    }
}

/* A spreadsheet's last row would pass for a game. */
static gboolean check_last_row(const Survey *self, GError **error) {
    static const char *const words[] = {" total totals grandtotal sum mean average "};
    guint last = chf_delimited_n_rows(self->table) - 1;
    for (guint column = 0; column < chf_delimited_n_columns(self->table); column++) {
        const char *cell = chf_delimited_cell(self->table, last, column);
        gboolean sums_up =
            find_word(cell, words, 1) == 0 && (int)column != self->all->columns[TOLD_GOODS];
        for (guint row = 0; sums_up && row < last; row++) {
            sums_up = !same_cell(self, row, last, (int)column);
        }
        if (sums_up && last > 0) {
            return chf_delimited_refuse(self->table, last, error,
                                        _("“%s” seems to sum up the rows above; delete this row"),
                                        cell);
        }
    }
    return TRUE;
}

static gboolean check_columns(const Survey *self, GError **error) {
    const int *columns = self->all->columns;
    if (columns[TOLD_RESERVE + SELLER] == columns[TOLD_RESERVE + BUYER] && !has(self, TOLD_ROLE)) {
        return chf_refuse(error,
                          _("the column “%s” can hold both reserves only with the column “role”, "
                            "which says whose each row is"),
                          heading_of(self, TOLD_RESERVE));
    }
    return !has(self, TOLD_GOODS) || self->all->numbers[TOLD_GOODS] != NULL ||
           chf_delimited_check_spellings(self->table, (guint)columns[TOLD_GOODS], error);
}

gpointer chf_offers_import_survey(const ChfImportRows *all, GString *remarks, GError **error) {
    Survey self = {all, all->table};
    guint n_rows = chf_delimited_n_rows(all->table);
    g_autofree ToldGame *games = g_new(ToldGame, n_rows);
    g_autofree guint *partners = memset(g_new(guint, n_rows), 0xFF, n_rows * sizeof(guint));
    find_keys(&self);
    gboolean sound = check_columns(&self, error) && check_last_row(&self, error) &&
                     (self.keys[KEY_GAME] >= 0 ? find_partners(&self, partners, error)
                                               : check_unlabelled(&self, error));
    for (guint row = 0; sound && row < n_rows; row++) {
        games[row] = (ToldGame){.end = NO_GAME};
        sound = partners[row] < row ||
                read_game(&self, (guint[]){row, partners[row]}, &games[row], error);
    }
    remark(&self, remarks);
    return sound ? g_steal_pointer(&games) : NULL;
}
