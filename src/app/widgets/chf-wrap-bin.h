/* A bin whose least width does not depend on its height. Where it does, GTK searches for it by
 * laying out every wrapping label inside at a dozen widths, which stalls a page of text. */
#pragma once

#include <adwaita.h>

#define CHF_TYPE_WRAP_BIN (chf_wrap_bin_get_type())
G_DECLARE_FINAL_TYPE(ChfWrapBin, chf_wrap_bin, CHF, WRAP_BIN, AdwBin)
