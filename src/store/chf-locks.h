#pragma once

/* Makes SQLite's file locks outlast other code's opening and closing of the same file. Call it
 * before each connection is opened; only the first call does anything. */
void chf_locks_protect(void);
