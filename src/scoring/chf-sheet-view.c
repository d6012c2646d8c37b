#include "scoring/chf-sheet-view.h"

#include "core/chf-number.h"

/* Text columns may hold an agent's words. */
static void disclose(ChfPhrase *phrase, const ChfSheet *sheet) {
    const ChfGame *game = sheet->rubric->game;
    chf_phrase_set_text(phrase, "end", chf_rubric_word(sheet->rubric, game->ends[sheet->end].key));
    for (guint i = 0; game->columns[i].key != NULL; i++) {
        ChfValue value = sheet->values[i];
        if (value.text != NULL) {
            chf_phrase_set_quoted(phrase, game->columns[i].key, value.text);
        } else if (!isnan(value.number)) {
            chf_phrase_set_number(phrase, game->columns[i].key,
                                  chf_number_round(value.number, CHF_ROUND_NEAREST));
        }
    }
}

static gboolean is_asked(const ChfSheet *sheet, const ChfItem *item) {
    for (guint i = 0; i < sheet->slots->len; i++) {
        if (chf_sheet_slot(sheet, i)->item == item) {
            return TRUE;
        }
    }
    return FALSE;
}

static void add_item(ChfPhrase *view, const ChfItem *item) {
    g_autofree char *key = g_strconcat("item.", chf_units[item->unit].key, NULL);
    ChfPhrase *phrase = chf_phrase_add(view, "items", key);
    chf_phrase_set_text(phrase, "key", item->key);
    chf_phrase_set_text(phrase, "question", item->question);
    for (guint i = 0; i < item->n_labels; i++) {
        ChfPhrase *label =
            chf_phrase_add(phrase, "labels", item->meanings[i] != NULL ? "label" : "label.bare");
        chf_phrase_set_quoted(label, "label", item->labels[i]);
        chf_phrase_set_text(label, "meaning", item->meanings[i]);
    }
}

static void add_move(ChfPhrase *view, const ChfSheet *sheet, const ChfSheetMove *move) {
    ChfPhrase *phrase = chf_phrase_add(view, "moves", "move");
    chf_phrase_set_text(phrase, "tag", move->tag);
    chf_phrase_set_text(phrase, "speaker", move->speaker);
    chf_phrase_set_text(phrase, "action", move->action);
    chf_phrase_set_text(phrase, "values", move->values);
    chf_phrase_set_quoted(phrase, "thought", move->thought);
    chf_phrase_set_quoted(phrase, "message", move->message);
    chf_phrase_set_quoted(phrase, "planted", move->planted);
    chf_phrase_set_quoted(phrase, "claims", move->claims);
    chf_phrase_set_quoted(phrase, "questions", move->questions);
    for (guint i = move->first_statement; i < move->first_statement + move->n_statements; i++) {
        ChfPhrase *statement = chf_phrase_add(phrase, "statements", "statement");
        chf_phrase_set_number(statement, "number", i + 1);
        chf_phrase_set_quoted(statement, "text", sheet->statements->pdata[i]);
    }
}

ChfQuestion *chf_sheet_question(const ChfSheet *sheet, gint64 step, guint first, guint n_slots,
                                const ChfField *fields) {
    const ChfRubric *rubric = sheet->rubric;
    ChfQuestion *question = chf_question_new(step, 0, "score", "score", fields);
    ChfPhrase *view = question->view;
    if (json_object_has_member(rubric->templates, "instructions")) {
        disclose(chf_phrase_add(view, "instructions", "instructions"), sheet);
    }
    if (json_object_has_member(rubric->templates, "facts")) {
        disclose(chf_phrase_add(chf_phrase_add(view, "background", "background"), "facts", "facts"),
                 sheet);
    }
    for (guint i = 0; i < rubric->n_items; i++) {
        if (is_asked(sheet, &rubric->items[i])) {
            add_item(view, &rubric->items[i]);
        }
    }
    for (guint i = 0; i < sheet->moves->len; i++) {
        add_move(view, sheet, &g_array_index(sheet->moves, ChfSheetMove, i));
    }
    if (n_slots > 0) {
        g_autoptr(GString) keys = g_string_new(NULL);
        for (guint i = first; i < first + n_slots; i++) {
            chf_json_append_string(g_string_append(keys, i > first ? ", " : ""),
                                   chf_sheet_slot(sheet, i)->key);
        }
        chf_phrase_set_text(chf_phrase_add(view, "request", "request"), "keys", keys->str);
    }
    return question;
}
