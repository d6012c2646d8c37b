#pragma once

/* A user's name for something, as part of a file's name on any system: its letters and digits in
 * lower case, with hyphens between. It may be empty, or the same as another's. */
char *chf_file_stem(const char *name);
