#include "analysis/chf-csv.h"

#include "core/chf-number.h"

#define BUFFER_BYTES (256 << 10)

void chf_csv_number(GString *row, double value) {
    if (isfinite(value)) {
        chf_number_append(row, value);
    }
    g_string_append_c(row, ',');
}

/* A spreadsheet may trim spaces first, and in East Asia takes the wide forms too. */
static gboolean could_run(const char *text) {
    static const char *const wide[] = {"＝", "＋", "－", "＠"};
    const char *start = text + strspn(text, " \t\r\n");
    gboolean runs = *text == '\t' || *text == '\r' || (*start != '\0' && strchr("=+-@", *start));
    for (gsize i = 0; *start == *wide[0] && i < G_N_ELEMENTS(wide); i++) {
        runs |= g_str_has_prefix(start, wide[i]);
    }
    return runs;
}

void chf_csv_text(GString *row, const char *text) {
    if (text != NULL && *text != '\0') {
        /* LibreOffice also splits at semicolons and tabs, which could start a formula. */
        gboolean quoted = strpbrk(text, ",;\t\"\r\n") != NULL;
        if (quoted) {
            g_string_append_c(row, '"');
        }
        if (could_run(text)) {
            g_string_append_c(row, '\'');
        }
        for (const char *p = text; *p != '\0'; p++) {
            if (*p == '"') {
                g_string_append_c(row, '"');
            }
            g_string_append_c(row, *p);
        }
        if (quoted) {
            g_string_append_c(row, '"');
        }
    }
    g_string_append_c(row, ',');
}

void chf_csv_values(GString *row, const ChfColumn *columns, const ChfValue *values) {
    for (guint i = 0; columns[i].key != NULL; i++) {
        if (columns[i].type == CHF_COLUMN_TEXT) {
            chf_csv_text(row, values[i].text);
        } else {
            chf_csv_number(row, values[i].number);
        }
    }
}

void chf_csv_end_row(ChfCsv *csv) {
    csv->buffer->str[csv->buffer->len - 1] = '\r';
    g_string_append_c(csv->buffer, '\n');
    if (csv->buffer->len > BUFFER_BYTES) {
        chf_csv_flush(csv);
    }
}

void chf_csv_flush(ChfCsv *csv) {
    if (csv->error == NULL) {
        g_output_stream_write_all(csv->stream, csv->buffer->str, csv->buffer->len, NULL, NULL,
                                  &csv->error);
    }
    g_string_truncate(csv->buffer, 0);
}

void chf_csv_estimate(GString *row, ChfEstimate estimate) {
    chf_csv_number(row, (double)estimate.n);
    chf_csv_number(row, estimate.estimate);
    chf_csv_number(row, estimate.low);
    chf_csv_number(row, estimate.high);
}

char *chf_csv_take_text(ChfCsv *csv) {
    g_string_append_c(csv->buffer, '\0');
    chf_csv_flush(csv);
    g_output_stream_close(csv->stream, NULL, NULL);
    return g_memory_output_stream_steal_data(G_MEMORY_OUTPUT_STREAM(csv->stream));
}
