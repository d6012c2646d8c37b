/* Pictures of the networks in a design, as its first replication has them. */
#pragma once

#include "app/model/chf-study.h"

#include <gtk/gtk.h>

GtkWidget *chf_network_pictures_new(void);

/* For a study that has just been checked. `path` is that of its network. */
void chf_network_pictures_show(GtkWidget *pictures, const ChfStudy *study, const char *path);
