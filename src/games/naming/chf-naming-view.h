/* What a model is shown. */
#pragma once

#include "core/chf-template.h"
#include "games/naming/chf-history.h"

/* One agent's side of an exchange. */
typedef struct {
    const Crowd *crowd;
    const Exchange *exchange;
    gboolean listens;
} Side;

static inline guint32 chf_side_agent(Side side) {
    return side.listens ? side.exchange->meeting.pair.listener
                        : side.exchange->meeting.pair.speaker;
}

/* One sample of its decision. `shown` holds Recollections. */
ChfQuestion *chf_naming_ask(Side side, const GPtrArray *shown, gint64 sample);

/* For the vector of an earlier meeting; or, given NULL, of the present one. */
ChfQuestion *chf_naming_ask_vector(Side side, const Recollection *earlier, gint64 sample);

ChfVerdict chf_naming_judge(const ChfQuestion *question, const ChfValue *reply);

/* chf-naming-templates.c */
extern const ChfTemplate chf_naming_templates[];
