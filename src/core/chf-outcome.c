#include "core/chf-outcome.h"

guint chf_columns_count(const ChfColumn *columns) {
    guint count = 0;
    while (columns != NULL && columns[count].key != NULL) {
        count++;
    }
    return count;
}
