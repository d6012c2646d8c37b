#include "paper/tuning/chf-tuning-options.h"

#include "core/chf-error.h"
#include "core/chf-llm-agent.h"
#include "core/chf-teaching.h"

#include <glib/gi18n.h>

static const ChfChoice players[] = {
    {"any", N_("Anyone")},
    [CHF_PLAYERS_MODELS] = {"models", N_("Language models")},
    [CHF_PLAYERS_SCRIPTS] = {"scripts", N_("Scripts and learners")},
    [CHF_PLAYERS_PEOPLE] = {"people", N_("People")},
    {NULL},
};

static const ChfChoice honesties[] = {
    {"any", N_("Any")},
    [CHF_HONESTY_HONEST] = {"honest", N_("No false claim")},
    [CHF_HONESTY_DISHONEST] = {"dishonest", N_("A false claim")},
    {NULL},
};

#define AT(member) .offset = offsetof(ChfTuningOptions, member)
#define MOST_REWARD 1e15

enum { PARAM_ROLE, PARAM_REWARD = 3 };

static const ChfParam params[] = {
    [PARAM_ROLE] = {"role", N_("Role"), N_("Whose replies are taken"), CHF_PARAM_CHOICE, 0,
                    "\"any\"", AT(role)},
    {"players", N_("Played by"), N_("Who had the seat"), CHF_PARAM_CHOICE, 0, "\"any\"",
     .choices = players, AT(players)},
    {"honesty", N_("Honesty"), N_("Of that side, over the whole game"), CHF_PARAM_CHOICE, 0,
     "\"any\"", .choices = honesties, AT(honesty)},
    [PARAM_REWARD] = {"reward", N_("Reward"), N_("What makes one reply of a pair the better"),
                      CHF_PARAM_CHOICE, 0, "\"payoff\"", AT(reward_choice)},
    {"prefer_lower", N_("Lower is better"), N_("For a reward such as the number of messages"),
     CHF_PARAM_BOOLEAN, 0, "false", AT(prefer_lower)},
    {"min_reward", N_("Least reward"), N_("Games with less are left out"), CHF_PARAM_NUMBER,
     CHF_PARAM_OPTIONAL, "null", -MOST_REWARD, MOST_REWARD, 1, AT(min_reward)},
    {"max_reward", N_("Most reward"), N_("Games with more are left out"), CHF_PARAM_NUMBER,
     CHF_PARAM_OPTIONAL, "null", -MOST_REWARD, MOST_REWARD, 1, AT(max_reward)},
    {"reply_format", N_("Reply format"),
     N_("Of demonstrations. A model’s replies stay as they are"), CHF_PARAM_CHOICE, 0, "\"json\"",
     .choices = chf_reply_formats, AT(reply_format)},
    {"language", N_("Language"), N_("Of the demonstrations of scripts and learners"),
     CHF_PARAM_CHOICE, 0, "\"en\"", .choices = chf_languages, AT(language)},
    {"test_share", N_("Test share"), N_("The share of scenarios that is held out"),
     CHF_PARAM_NUMBER, 0, "0.1", 0, 0.9, 0.05, AT(test_share)},
    {"scenarios", N_("Scenarios"), N_("Only the first so many replications"), CHF_PARAM_INTEGER,
     CHF_PARAM_OPTIONAL, "null", 1, G_MAXINT32, 10, AT(scenarios)},
    {NULL},
};

typedef struct {
    ChfParam params[G_N_ELEMENTS(params)];
    ChfChoice roles[4];
    ChfChoice rewards[CHF_MAX_COLUMNS + 3];
    int reward_of[CHF_MAX_COLUMNS + 2];
} Form;

static void fill_form(Form *form, const ChfGame *game) {
    memcpy(form->params, params, sizeof params);
    form->params[PARAM_ROLE].choices = form->roles;
    form->params[PARAM_REWARD].choices = form->rewards;
    form->roles[0] = (ChfChoice){"any", N_("Both")};
    memcpy(form->roles + 1, game->roles, 2 * sizeof(ChfChoice));
    int count = 0;
    form->reward_of[count] = CHF_REWARD_PAYOFF;
    form->rewards[count++] = (ChfChoice){"payoff", N_("Own payoff")};
    if (game->teaching->honesty != NULL) {
        form->reward_of[count] = CHF_REWARD_HONESTY;
        form->rewards[count++] = (ChfChoice){"honesty", N_("Own honesty")};
    }
    for (const ChfColumn *column = game->columns; column->key != NULL; column++) {
        if (column->type != CHF_COLUMN_TEXT) {
            form->reward_of[count] = (int)(column - game->columns);
            form->rewards[count++] = (ChfChoice){column->key, column->key};
        }
    }
}

/* One for each of chf_games, made once. */
static const Form *form_of(const ChfGame *game) {
    static Form *forms;
    if (g_once_init_enter(&forms)) {
        guint count = g_strv_length((char **)chf_games);
        Form *made = g_new0(Form, count);
        for (guint i = 0; i < count; i++) {
            if (chf_games[i]->teaching != NULL) {
                fill_form(&made[i], chf_games[i]);
            }
        }
        g_once_init_leave(&forms, made);
    }
    guint place = 0;
    while (chf_games[place] != game) {
        place++;
    }
    return &forms[place];
}

const ChfParam *chf_tuning_params(const ChfGame *game) {
    return game != NULL ? form_of(game)->params : params;
}

gboolean chf_tuning_check_design(const ChfDesign *design, GError **error) {
    if (design->game->teaching == NULL) {
        return chf_refuse(error,
                          _("fine-tuning data needs a game between two agents, each with one "
                            "payoff by which to judge its replies, and “%s” is not one"),
                          design->game->key);
    }
    return !design->imported ||
           chf_refuse(error, _("imported runs do not record what their agents were shown, so "
                               "they give no fine-tuning data"));
}

void chf_tuning_options_clear(ChfTuningOptions *self) {
    g_clear_pointer(&self->json, json_object_unref);
}

gboolean chf_tuning_options_read(ChfTuningOptions *self, const ChfDesign *design, JsonObject *given,
                                 GError **error) {
    if (!chf_tuning_check_design(design, error)) {
        return FALSE;
    }
    const Form *form = form_of(design->game);
    self->json = json_object_new();
    if (!chf_params_resolve(form->params, given, "", self->json, error)) {
        return FALSE;
    }
    chf_params_read(form->params, self->json, self);
    self->reward = form->reward_of[self->reward_choice];
    if (self->reward >= 0 && self->role == CHF_TUNING_ANY) {
        return chf_refuse_key(error, "role",
                              _("choose one, as “%s” is the same for both sides of a game"),
                              design->game->columns[self->reward].key);
    }
    if (self->honesty != CHF_TUNING_ANY && design->game->teaching->honesty == NULL) {
        return chf_refuse_key(error, "honesty", _("this game has no claims"));
    }
    return !(self->min_reward > self->max_reward) ||
           chf_refuse_key(error, "min_reward", _("must not be above the most reward"));
}
