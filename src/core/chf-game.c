#include "core/chf-game.h"

const ChfGame *chf_game_find(const char *key) {
    for (const ChfGame *const *game = chf_games; *game != NULL; game++) {
        if (g_strcmp0((*game)->key, key) == 0) {
            return *game;
        }
    }
    return NULL;
}

const ChfAgentKind *chf_game_find_kind(const ChfGame *game, const char *key) {
    for (const ChfAgentKind *const *kind = game->kinds; *kind != NULL; kind++) {
        if (g_strcmp0((*kind)->key, key) == 0) {
            return *kind;
        }
    }
    return NULL;
}

gboolean chf_agent_kind_fits(const ChfAgentKind *kind, const char *role) {
    return kind->role == NULL || g_strcmp0(kind->role, role) == 0;
}

const ChfAgentKind *chf_game_default_kind(const ChfGame *game, const char *role) {
    const ChfAgentKind *const *kind = game->kinds;
    while (kind[1] != NULL && !chf_agent_kind_fits(*kind, role)) {
        kind++;
    }
    return *kind;
}

const ChfParam *chf_game_embedder_rule(const ChfGame *game) {
    for (const ChfParam *rule = game->rules; rule != NULL && rule->key != NULL; rule++) {
        if (rule->type == CHF_PARAM_MODEL) {
            return rule;
        }
    }
    return NULL;
}
