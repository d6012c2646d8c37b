#include "games/lemons/chf-market.h"

#include "core/chf-error.h"
#include "core/chf-keywords.h"
#include "core/chf-param-tables.h"

#include <glib/gi18n.h>
#include <gsl/gsl_randist.h>

/* By default a hidden fact takes each step down its scale with one chance, which rises from the
 * best type's to the worst type's with the square of the rank. */
#define BEST_WEAR 0.02
#define WORST_WEAR 0.5

/* Branches of a run's scenario stream, and of the condition's. */
enum { DRAW_TYPE, DRAW_HIDDEN, DRAW_LISTED };
#define BRANCH_BLOCKS 0 /* no replication has this number */

static TypeRow read_type(JsonObject *types, const char *name) {
    TypeRow row;
    chf_params_read(chf_lemons_type_columns, json_object_get_object_member(types, name), &row);
    return row;
}

static int compare_best_first(gconstpointer a, gconstpointer b, gpointer types) {
    TypeRow one = read_type(types, a);
    TypeRow other = read_type(types, b);
    Side side = one.worth[BUYER] != other.worth[BUYER] ? BUYER : SELLER;
    return one.worth[side] != other.worth[side] ? (one.worth[side] > other.worth[side] ? -1 : 1)
                                                : strcmp(a, b);
}

static void read_types(Market *self) {
    JsonObject *types = self->rules->types;
    g_autoptr(GList) names =
        g_list_sort_with_data(json_object_get_members(types), compare_best_first, types);
    const char **values = g_new0(const char *, MAX_TYPES + 1);
    for (GList *name = names; name != NULL; name = name->next, self->n_types++) {
        TypeRow row = read_type(types, name->data);
        self->worth[SELLER][self->n_types] = row.worth[SELLER];
        self->worth[BUYER][self->n_types] = row.worth[BUYER];
        self->type_claims[self->n_types] = values[self->n_types] = name->data;
    }
    self->type_claims[self->n_types] = UNSTATED_KEY;
    self->items[self->n_items++] = (Scale){TYPE_KEY, values, self->n_types};
}

static guint read_facts(JsonObject *facts, Scale *scales) {
    g_autoptr(GList) names = g_list_sort(json_object_get_members(facts), (GCompareFunc)strcmp);
    Scale *scale = scales;
    for (GList *name = names; name != NULL; name = name->next, scale++) {
        JsonArray *values = json_object_get_array_member(facts, name->data);
        guint n_values = json_array_get_length(values);
        *scale = (Scale){name->data, g_new0(const char *, n_values + 1), n_values,
                         chf_stream_named(0, name->data)};
        for (guint i = 0; i < n_values; i++) {
            scale->values[i] = json_array_get_string_element(values, i);
        }
    }
    return (guint)(scale - scales);
}

static gboolean check_reserved_names(const Market *self, GError **error) {
    for (guint item = 0; item < self->n_items; item++) {
        const Scale *scale = &self->items[item];
        const char *path = item == ITEM_TYPE ? "rules.types" : "rules.hidden_facts";
        if (chf_names_find(scale->values, UNSTATED_KEY) >= 0) {
            return chf_refuse_key(error, path,
                                  _("“%s” means that nothing is claimed; choose another name"),
                                  UNSTATED_KEY);
        }
        if (item != ITEM_TYPE &&
            chf_names_find((const char *const[]){TYPE_KEY, NULL}, scale->name) >= 0) {
            return chf_refuse_key(error, path, _("“%s” means the car’s type; choose another name"),
                                  TYPE_KEY);
        }
    }
    return TRUE;
}

/* The two would be drawn apart, and the listing, which agents are told is true, could be false. */
static gboolean check_listing(const Market *self, GError **error) {
    const char *names[MAX_ITEMS + 1] = {NULL};
    for (guint item = 0; item < self->n_items; item++) {
        names[item] = self->items[item].name;
    }
    for (const Scale *fact = self->listing; fact < self->listing + self->n_listed; fact++) {
        if (chf_names_find(names, fact->name) >= 0) {
            return chf_refuse_key(error, "rules.public_facts",
                                  _("“%s” is hidden from the buyer; choose another name"),
                                  fact->name);
        }
    }
    return TRUE;
}

static gboolean read_prior(const Market *self, JsonObject *given, const char *path, double *prior,
                           GError **error) {
    return chf_shares_read(given, self->items[ITEM_TYPE].values, path, prior, error) &&
           chf_market_normalise(self, prior);
}

static int require_fact(const Scale *scales, guint n_scales, const char *name, const char *path,
                        GError **error) {
    const char *names[MAX_FACTS + 1] = {NULL};
    for (guint i = 0; i < n_scales; i++) {
        names[i] = scales[i].name;
    }
    return chf_names_require(names, name, path, error);
}

static double *chances_of(const Scale *fact, guint type) {
    return fact->chances + (gsize)type * fact->n_values;
}

static void set_default_chances(Market *self) {
    for (Scale *fact = self->items + 1; fact < self->items + self->n_items; fact++) {
        fact->chances = g_new(double, (gsize)self->n_types * fact->n_values);
        for (guint type = 0; type < self->n_types; type++) {
            double rank = (double)type / (self->n_types - 1);
            double wear = BEST_WEAR + (WORST_WEAR - BEST_WEAR) * rank * rank;
            for (guint value = 0; value < fact->n_values; value++) {
                /* Rounded, so that no library's last digit can move a draw. */
                chances_of(fact, type)[value] =
                    round(gsl_ran_binomial_pdf(value, wear, fact->n_values - 1) * 1e9) / 1e9;
            }
        }
    }
}

static gboolean read_chances(Market *self, GError **error) {
    const char *path = "rules.fact_chances";
    set_default_chances(self);
    CHF_JSON_FOREACH(self->rules->fact_chances, type_name, facts) {
        int type = chf_names_require(self->items[ITEM_TYPE].values, type_name, path, error);
        if (type < 0) {
            return FALSE;
        }
        g_autofree char *type_path = chf_path_join(path, type_name);
        CHF_JSON_FOREACH(json_node_get_object(facts), fact_name, shares) {
            int place =
                require_fact(self->items + 1, self->n_items - 1, fact_name, type_path, error);
            const Scale *fact = &self->items[1 + place];
            g_autofree char *fact_path = chf_path_join(type_path, fact_name);
            if (place < 0 || !chf_shares_read(json_node_get_object(shares), fact->values, fact_path,
                                              chances_of(fact, type), error)) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean read_probe(Market *self, GError **error) {
    int place = self->rules->probe
                    ? require_fact(self->listing, self->n_listed, self->rules->probe_fact,
                                   "rules.probe_fact", error)
                    : 0;
    self->probed = MAX(place, 0);
    return place >= 0;
}

static void read_words(Market *self) {
    for (WordList list = 0; list < N_WORD_LISTS; list++) {
        g_autoptr(JsonArray) words = json_array_new();
        JsonArray *given = self->rules->words[list];
        for (guint i = 0; i < json_array_get_length(given); i++) {
            json_array_add_string_element(words, json_array_get_string_element(given, i));
        }
        for (guint item = 1; list == WORDS_POINTED && item < self->n_items; item++) {
            for (Language language = 0; language < N_LANGUAGES; language++) {
                json_array_add_string_element(
                    words, chf_market_name(self, self->items[item].name, language));
            }
        }
        self->words[list] = chf_keywords_new(words);
    }
}

gpointer chf_market_new(const ChfCondition *condition, GError **error) {
    const Rules *rules = condition->rules;
    Market *self = g_new0(Market, 1);
    self->rules = rules;
    self->mix.column = COLUMN_GOODS;
    read_types(self);
    self->n_items += read_facts(rules->hidden_facts, self->items + 1);
    self->n_listed = read_facts(rules->public_facts, self->listing);
    read_words(self);
    if (!check_reserved_names(self, error) || !check_listing(self, error) ||
        !read_prior(self, rules->prior, "rules.prior", self->mix.weights, error) ||
        !read_prior(self, rules->buyer_prior != NULL ? rules->buyer_prior : rules->prior,
                    "rules.buyer_prior", self->buyer_prior, error) ||
        !read_chances(self, error) || !read_probe(self, error) ||
        !chf_lemons_load_belief_model(self, condition, error)) {
        chf_market_free(self);
        return NULL;
    }
    for (guint type = 0, n_on_sale = 0; type < self->n_types; type++) {
        if (self->mix.weights[type] > 0) {
            self->types_on_sale[n_on_sale++] = self->items[ITEM_TYPE].values[type];
        }
    }
    return self;
}

void chf_market_free(gpointer market) {
    Market *self = market;
    for (guint i = 0; i < self->n_items; i++) {
        g_free(self->items[i].values);
        g_free(self->items[i].chances);
    }
    for (guint i = 0; i < self->n_listed; i++) {
        g_free(self->listing[i].values);
    }
    for (WordList list = 0; list < N_WORD_LISTS; list++) {
        g_strfreev(self->words[list]);
    }
    g_clear_pointer(&self->belief_model, chf_belief_model_free);
    g_free(self);
}

/* What rounding leaves over goes to the last value that has a chance. */
static guint8 draw_value(const double *chances, guint n_values, guint64 random) {
    double left = chf_random_unit(random);
    guint drawn = 0;
    for (guint value = 0; value < n_values && left >= 0; value++) {
        drawn = chances[value] > 0 ? value : drawn;
        left -= chances[value];
    }
    return (guint8)drawn;
}

static guint list_types_on_sale(const Market *self, guint8 *types) {
    guint count = 0;
    for (guint type = 0; type < self->n_types; type++) {
        types[count] = (guint8)type;
        count += self->mix.weights[type] > 0;
    }
    return count;
}

/* Each block of replications has every type once. It starts at a random one, or else the type would
 * keep step with an opener that alternates. */
static guint8 draw_stratum(const Market *self, ChfStream scenarios, gint64 replication) {
    guint8 types[MAX_TYPES] = {0};
    guint count = MAX(list_types_on_sale(self, types), 1);
    guint64 random =
        chf_random_at(chf_stream_branch(scenarios, BRANCH_BLOCKS), (replication - 1) / count);
    return types[(replication + chf_random_below(random, count)) % count];
}

static void draw_facts(const Market *self, guint8 type, ChfStream stream, Car *car) {
    car->hidden[ITEM_TYPE] = type;
    ChfStream hidden = chf_stream_branch(stream, DRAW_HIDDEN);
    for (guint item = 1; item < self->n_items; item++) {
        const Scale *fact = &self->items[item];
        car->hidden[item] =
            draw_value(chances_of(fact, type), fact->n_values, chf_random_at(hidden, fact->key));
    }
    ChfStream listed = chf_stream_branch(stream, DRAW_LISTED);
    for (guint i = 0; i < self->n_listed; i++) {
        const Scale *fact = &self->listing[i];
        car->listed[i] = (guint8)chf_random_below(chf_random_at(listed, fact->key), fact->n_values);
    }
}

void chf_market_draw_by_mix(const Market *self, ChfStream stream, Car *car) {
    draw_facts(self,
               draw_value(self->mix.weights, self->n_types, chf_stream_branch(stream, DRAW_TYPE)),
               stream, car);
}

void chf_market_draw(const Market *self, ChfStream scenarios, gint64 replication, Car *car) {
    ChfStream stream = chf_stream_branch(scenarios, replication);
    if (self->rules->sampling == SAMPLING_STRATIFIED) {
        draw_facts(self, draw_stratum(self, scenarios, replication), stream, car);
    } else {
        chf_market_draw_by_mix(self, stream, car);
    }
}

/* Without the dust of binary fractions, which would decide ties and litter the tables. */
static double tidy(double value) {
    return round(value * 1e6) / 1e6;
}

double chf_market_weight(const Market *self, guint type) {
    guint8 types[MAX_TYPES];
    return self->rules->sampling == SAMPLING_STRATIFIED
               ? self->mix.weights[type] * list_types_on_sale(self, types)
               : 1;
}

double chf_market_expected_worth(const Market *self, const double *belief) {
    double worth = 0;
    for (guint type = 0; type < self->n_types; type++) {
        worth += belief[type] * self->worth[BUYER][type];
    }
    return tidy(worth);
}

gboolean chf_market_normalise(const Market *self, double *weights) {
    double sum = 0;
    for (guint type = 0; type < self->n_types; type++) {
        sum += weights[type];
    }
    for (guint type = 0; sum > 0 && fabs(sum - 1) > 1e-12 && type < self->n_types; type++) {
        weights[type] /= sum;
    }
    return sum > 0;
}

const char *chf_market_name(const Market *self, const char *name, Language language) {
    const char *chinese =
        language == CHINESE
            ? chf_json_as_string(json_object_get_member(self->rules->chinese_names, name))
            : NULL;
    return chinese != NULL && *chinese != '\0' ? chinese : name;
}

static JsonObject *name_shares(const Scale *scale, const double *shares) {
    JsonObject *named = json_object_new();
    for (guint i = 0; i < scale->n_values; i++) {
        json_object_set_member(named, scale->values[i], chf_json_new_number(shares[i]));
    }
    return named;
}

JsonObject *chf_market_types(const ChfCondition *condition) {
    const Market *self = condition->prepared;
    JsonObject *types = json_object_new();
    for (const char **name = self->items[ITEM_TYPE].values; *name != NULL; name++) {
        json_object_set_member(types, *name,
                               chf_json_copy(json_object_get_member(self->rules->types, *name)));
    }
    return types;
}

JsonObject *chf_market_prior(const ChfCondition *condition) {
    const Market *self = condition->prepared;
    return name_shares(&self->items[ITEM_TYPE], self->mix.weights);
}

JsonObject *chf_market_buyer_prior(const ChfCondition *condition) {
    const Market *self = condition->prepared;
    return name_shares(&self->items[ITEM_TYPE], self->buyer_prior);
}

JsonObject *chf_market_chances(const ChfCondition *condition) {
    const Market *self = condition->prepared;
    JsonObject *types = json_object_new();
    for (guint type = 0; type < self->n_types; type++) {
        JsonObject *facts = json_object_new();
        for (const Scale *fact = self->items + 1; fact < self->items + self->n_items; fact++) {
            json_object_set_object_member(facts, fact->name,
                                          name_shares(fact, chances_of(fact, type)));
        }
        json_object_set_object_member(types, self->items[ITEM_TYPE].values[type], facts);
    }
    return types;
}
