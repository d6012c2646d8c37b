/* Folds the write-ahead log into the project on a thread of its own, so that the writer need not
 * wait for the disk, and a file that is copied without its log after a crash lacks little. */
#pragma once

#include "store/chf-project.h"

typedef struct ChfCheckpointer ChfCheckpointer;

/* It follows the commits of `writer`, which must outlive it. */
ChfCheckpointer *chf_checkpointer_new(ChfProject *writer, GError **error);
void chf_checkpointer_free(ChfCheckpointer *self);
