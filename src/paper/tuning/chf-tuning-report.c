/* The counts of an export, for people and for programs. */
#include "paper/tuning/chf-tuning.h"

#include <glib/gi18n.h>

static const ChfChoice fates[CHF_N_SEAT_FATES] = {
    [CHF_SEAT_TAKEN] = {"taken"},
    [CHF_SEAT_INVALID] = {"invalid", N_("the game was invalid")},
    [CHF_SEAT_FILTERED] = {"filtered", N_("the reward or honesty is not as asked")},
    [CHF_SEAT_UNMEASURED] = {"unmeasured", N_("the reward or honesty was not measured")},
    [CHF_SEAT_STRAYED] =
        {"strayed",
         N_("the game takes another course once its moves are written as a model’s replies")},
    [CHF_SEAT_NO_DEMONSTRATIONS] = {"no_demonstrations",
                                    N_("in this game only models’ replies can be exported")},
};

static gint64 both(const gint64 *splits) {
    return splits[CHF_SPLIT_TRAIN] + splits[CHF_SPLIT_TEST];
}

static const char *explain_lack(const ChfTuningCounts *counts, gint64 left_out) {
    if (both(counts->examples) == 0) {
        return left_out > 0 ? NULL
                            : _("No finished game has a move by such a player in that role.");
    }
    if (both(counts->pairs) > 0) {
        return NULL;
    }
    return counts->ties > 0
               ? _("No pairs: wherever two replies to one prompt differ, their rewards are equal. "
                   "Choose another reward, or loosen the filters.")
               : _("No pairs: a pair needs two different replies to one prompt, with a reward, "
                   "from conditions that share the rules and the opponent. Vary a model’s "
                   "temperature or a script’s exponent, or add a factor whose levels change "
                   "nothing, so that a model plays each scenario again.");
}

char *chf_tuning_notes(const ChfTuningCounts *counts) {
    GString *notes = g_string_new(NULL);
    gint64 left_out = 0;
    for (ChfSeatFate fate = CHF_SEAT_TAKEN + 1; fate < CHF_N_SEAT_FATES; fate++) {
        gint64 count = counts->seats[fate];
        if (count > 0) {
            g_string_append_printf(g_string_append(notes, notes->len > 0 ? "\n" : ""),
                                   ngettext("%ld side of a game is left out, as %s.",
                                            "%ld sides of games are left out, as %s.", count),
                                   (long)count, _(fates[fate].label));
        }
        left_out += count;
    }
    const char *lack = explain_lack(counts, left_out);
    if (lack != NULL) {
        g_string_append(g_string_append(notes, notes->len > 0 ? "\n" : ""), lack);
    }
    return g_string_free(notes, notes->len == 0);
}

static void put_splits(JsonObject *manifest, const char *key, const gint64 *counts) {
    JsonObject *splits = json_object_new();
    for (ChfTuningSplit split = 0; split < CHF_N_SPLITS; split++) {
        json_object_set_int_member(splits, chf_tuning_splits[split], counts[split]);
    }
    json_object_set_object_member(manifest, key, splits);
}

char *chf_tuning_manifest(const ChfExperiment *experiment, const ChfTuningOptions *options,
                          const ChfTuningCounts *counts) {
    const ChfDesign *design = experiment->design;
    g_autoptr(JsonObject) manifest = json_object_new();
    json_object_set_string_member(manifest, "chaffer", CHF_VERSION);
    json_object_set_string_member(manifest, "experiment", design->name);
    json_object_set_string_member(manifest, "game", design->game->key);
    json_object_set_int_member(manifest, "seed", design->seed);
    json_object_set_object_member(manifest, "options", json_object_ref(options->json));
    put_splits(manifest, "scenarios", counts->scenarios);
    put_splits(manifest, "examples", counts->examples);
    put_splits(manifest, "pairs", counts->pairs);
    json_object_set_int_member(manifest, "ties", counts->ties);
    json_object_set_int_member(manifest, "standstills_broken", counts->standstills_broken);
    JsonObject *sides = json_object_new();
    for (ChfSeatFate fate = 0; fate < CHF_N_SEAT_FATES; fate++) {
        json_object_set_int_member(sides, fates[fate].key, counts->seats[fate]);
    }
    json_object_set_object_member(manifest, "sides", sides);
    g_autofree char *text = chf_json_object_text(manifest, CHF_JSON_PRETTY);
    return g_strconcat(text, "\n", NULL);
}
