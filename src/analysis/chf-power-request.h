/* What planning for power must know of the experiment that is to be run. */
#pragma once

#include "analysis/chf-compare-family.h"
#include "analysis/chf-forecast.h"

typedef struct {
    double difference;          /* as for chf_power_plan(); at first NAN */
    guint n_tests;              /* the pairs in its family */
    double usd_per_replication; /* of all its conditions; NAN if that is unknown */
} ChfPowerRequest;

/* For more of the runs that a family compares, and their scoring. `other` is the references'
 * experiment, or NULL. */
gboolean chf_power_request_read(ChfProject *project, const ChfCompareFamily *family,
                                const ChfExperiment *experiment, const ChfExperiment *other,
                                ChfPowerRequest *request, GError **error);

/* For a design, from its last pilot. Returns all pairs of the conditions that the pilot played.
 * Refuses a pilot that is missing, unfinished or out of date. */
ChfCompareFamily *chf_power_request_read_pilot(ChfProject *project, ChfDesign *design,
                                               ChfPowerRequest *request, GError **error);
