/* Precompiled: reading these takes longer than compiling most of the window's files. */
#include <adwaita.h>
#include <json-glib/json-glib.h>
#include <math.h>
