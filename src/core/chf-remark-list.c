#include "core/chf-remark-list.h"

#include "core/chf-number.h"

enum { SAID, TRUTH };

static const char *write_amount(ChfRemarkList *self, int part, double amount) {
    g_return_val_if_fail(self->length < CHF_MAX_LISTED_REMARKS, NULL);
    if (!isfinite(amount)) {
        return NULL;
    }
    return g_ascii_formatd(self->numbers[self->length][part], G_ASCII_DTOSTR_BUF_SIZE, "%.15g",
                           chf_number_round(amount, CHF_ROUND_NEAREST));
}

static void add(ChfRemarkList *self, ChfRemark remark) {
    g_return_if_fail(self->length < CHF_MAX_LISTED_REMARKS);
    if (remark.text != NULL) {
        self->remarks[self->length++] = remark;
    }
}

void chf_remark_list_claim(ChfRemarkList *self, const char *subject, double amount, double truth,
                           gboolean is_true) {
    add(self,
        (ChfRemark){CHF_REMARK_CLAIM, subject, write_amount(self, SAID, amount), .is_true = is_true,
                    .truth = is_true ? NULL : write_amount(self, TRUTH, truth)});
}

void chf_remark_list_estimate(ChfRemarkList *self, const char *subject, double amount,
                              double truth) {
    chf_remark_list_guess(self, subject, write_amount(self, SAID, amount),
                          write_amount(self, TRUTH, truth));
}

void chf_remark_list_guess(ChfRemarkList *self, const char *subject, const char *text,
                           const char *truth) {
    add(self, (ChfRemark){CHF_REMARK_BELIEF, subject, text, .truth = truth});
}
