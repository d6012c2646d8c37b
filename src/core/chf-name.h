/* Names that agents give to things. */
#pragma once

#include <glib.h>

#define CHF_NAME_MAX_CHARACTERS 60

/* NFKC, trimmed, with single spaces. NULL unless it is 1 to 60 characters on one line. */
char *chf_name_tidy(const char *text);

/* What is compared to tell whether two tidy names are the same. */
char *chf_name_fold(const char *name);
