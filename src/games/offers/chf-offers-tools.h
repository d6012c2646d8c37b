/* Readings that a side may buy before it moves. */
#pragma once

#include "games/offers/chf-offers.h"

/* The truth times a log-normal factor with a median of 1. The factor's normal score depends on the
 * scenario alone, so conditions are paired. */
double chf_tools_read(const OfferRules *rules, ChfStream scenario, Side side, Tool tool,
                      double truth);

/* The log of how likely a reading is, given the truth, up to a term that is free of the truth. */
double chf_tools_log_likelihood(const OfferRules *rules, const Purchase *purchase, double truth);

/* Fills in a side's columns on tools, and takes what it spent off its payoff. */
void chf_tools_charge(const OfferRules *rules, const Kit *kit, Side side, ChfValue *values);

/* Tells apart, in the journal, the questions that a side is put at one step. */
const char *chf_tools_purpose(const Position *position);

/* Adds the tools to the rules, and to the situation what the side has read and may still buy. */
void chf_tools_show(ChfQuestion *question, ChfPhrase *situation, const Position *position,
                    GStrvBuilder *options);
