/* Precompiled: reading these takes longer than compiling most of the engine's files. */
#include <gio/gio.h>
#include <json-glib/json-glib.h>
#include <math.h>
