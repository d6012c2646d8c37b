#include "run/chf-headroom.h"

#include <unistd.h>

guint chf_headroom_runs(const ChfDesign *design, guint wanted) {
    double largest = 1;
    for (guint i = 0; design->game->run_bytes != NULL && i < design->conditions->len; i++) {
        largest = fmax(largest, design->game->run_bytes(design->conditions->pdata[i]));
    }
    double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return (guint)fmin(wanted, fmax(memory / 2 / largest, 1));
}
