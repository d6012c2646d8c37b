#pragma once

/* Takes the user's language for messages. Files and requests never depend on it. */
void chf_locale_init(void);
