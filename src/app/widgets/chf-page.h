/* A page that shows the selected study. */
#pragma once

#include "app/model/chf-study.h"

#include <adwaita.h>

#define CHF_TYPE_PAGE (chf_page_get_type())
G_DECLARE_DERIVABLE_TYPE(ChfPage, chf_page, CHF, PAGE, AdwBin)

struct _ChfPageClass {
    AdwBinClass parent_class;
    /* Forget the study that was shown, and stop the work for it. May be NULL. */
    void (*reset)(ChfPage *page);
    /* Show the study as it is now. Called only while the page is on screen, and at most once for a
     * burst of the study's signals. */
    void (*refresh)(ChfPage *page, ChfStudy *study, guint changes);
};

typedef enum {
    CHF_CHANGE_EDITED = 1 << 0,
    CHF_CHANGE_RESHAPED = 1 << 1,
    CHF_CHANGE_CHECKED = 1 << 2,
    CHF_CHANGE_PROGRESSED = 1 << 3,
    CHF_CHANGE_REPORTED = 1 << 4,
    CHF_CHANGE_PILOTED = 1 << 5,
    CHF_CHANGE_GRADED = 1 << 6,
} ChfChange;

/* `study` may be NULL. */
void chf_page_set_study(ChfPage *self, ChfStudy *study);
ChfStudy *chf_page_get_study(gpointer page);
/* That of the page in which a widget lies. */
ChfStudy *chf_page_find_study(gpointer widget);
