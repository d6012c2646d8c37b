/* A list of check boxes, which scrolls once it is long and makes only the rows in view. It emits
 * "changed" when the user has. */
#pragma once

#include <adwaita.h>

#define CHF_TYPE_CHECK_LIST (chf_check_list_get_type())
G_DECLARE_FINAL_TYPE(ChfCheckList, chf_check_list, CHF, CHECK_LIST, AdwBin)

ChfCheckList *chf_check_list_new(void);
void chf_check_list_append(ChfCheckList *self, const char *label, gboolean is_checked);

gboolean chf_check_list_is_checked(const ChfCheckList *self, guint place);

/* Counts as the user's doing. */
void chf_check_list_check_all(ChfCheckList *self, gboolean is_checked);
