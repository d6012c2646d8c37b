#include "analysis/chf-lives.h"

ChfLives chf_lives_make(void) {
    return (ChfLives){g_array_new(FALSE, FALSE, sizeof(ChfNameLife)), g_string_chunk_new(4096)};
}

void chf_lives_clear(ChfLives *self) {
    g_array_unref(self->lives);
    g_string_chunk_free(self->texts);
}

void chf_lives_add(const ChfNameLife *life, gpointer data) {
    ChfLives *self = data;
    ChfNameLife kept = *life;
    kept.text = g_string_chunk_insert(self->texts, life->text);
    kept.coiner = life->coiner != NULL ? g_string_chunk_insert(self->texts, life->coiner) : NULL;
    g_array_append_val(self->lives, kept);
}

static int compare_lives(gconstpointer a, gconstpointer b) {
    const ChfNameLife *one = a;
    const ChfNameLife *other = b;
    if (one->born != other->born) {
        return one->born < other->born ? -1 : 1;
    }
    return one->object != other->object ? (int)one->object - (int)other->object
                                        : strcmp(one->text, other->text);
}

void chf_lives_write(ChfLives *self, gint64 replication, ChfRows *rows) {
    g_array_sort(self->lives, compare_lives);
    for (guint i = 0; i < self->lives->len; i++) {
        const ChfNameLife *life = &g_array_index(self->lives, ChfNameLife, i);
        GString *row = chf_rows_begin(rows);
        chf_csv_number(row, (double)replication);
        chf_csv_number(row, life->object + 1);
        chf_csv_text(row, life->text);
        chf_csv_text(row, life->coiner);
        chf_csv_number(row, (double)life->born);
        chf_csv_number(row, life->peak_holders);
        chf_csv_number(row, (double)life->peak_step);
        chf_csv_number(row, life->died >= 0 ? (double)life->died : NAN);
        chf_rows_end(rows);
    }
}
