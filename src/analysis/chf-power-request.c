#include "analysis/chf-power-request.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>

static gboolean add_cost(ChfProject *project, const ChfExperiment *experiment, double *usd,
                         GError **error) {
    if (experiment == NULL || experiment->design->imported) {
        return TRUE;
    }
    g_autofree ChfTally *tallies = chf_tallies_read(project, experiment, error);
    if (tallies == NULL) {
        return FALSE;
    }
    guint n_conditions = experiment->design->conditions->len;
    const ChfTally *total = &tallies[n_conditions];
    *usd += total->spend.unpriced > 0 || total->finished == 0
                ? NAN
                : fmax(0, total->spend.usd - total->spend.pilot_usd) * n_conditions /
                      (double)total->finished;
    return TRUE;
}

gboolean chf_power_request_read(ChfProject *project, const ChfCompareFamily *family,
                                const ChfExperiment *experiment, const ChfExperiment *other,
                                ChfPowerRequest *request, GError **error) {
    gboolean is_played = !family->design->imported || !family->references->imported;
    *request = (ChfPowerRequest){NAN, family->pairs->len, is_played ? 0 : NAN};
    const ChfFamilyChoice *choice = &family->choice;
    const ChfExperiment *paid[] = {experiment, other,
                                   choice->pass != NULL ? choice->pass->scoring : NULL,
                                   choice->other_pass != NULL ? choice->other_pass->scoring : NULL};
    gboolean sound = TRUE;
    for (gsize i = 0; sound && i < G_N_ELEMENTS(paid); i++) {
        sound = add_cost(project, paid[i], &request->usd_per_replication, error);
    }
    return sound;
}

ChfCompareFamily *chf_power_request_read_pilot(ChfProject *project, ChfDesign *design,
                                               ChfPowerRequest *request, GError **error) {
    g_auto(ChfForecast) forecast = {0};
    if (!chf_forecast_read(project, design, &forecast, error)) {
        return NULL;
    }
    if (forecast.state != CHF_PILOT_FINISHED) {
        chf_refuse(error,
                   forecast.state == CHF_PILOT_NONE ? _("“%s” has had no pilot")
                   : forecast.state == CHF_PILOT_OUTDATED
                       ? _("“%s” has changed since its last pilot")
                       : _("the last pilot of “%s” is unfinished"),
                   design->name);
        return NULL;
    }
    g_autoptr(ChfCompareFamily) planned =
        chf_compare_family_new(design, (ChfFamilyChoice){0}, NULL);
    *request =
        (ChfPowerRequest){NAN, planned != NULL ? planned->pairs->len : design->conditions->len - 1,
                          forecast.usd_per_replication};
    return chf_compare_family_new(forecast.pilot->design, (ChfFamilyChoice){CHF_FAMILY_ALL}, error);
}
