"""Comparing exports with what an earlier release gave."""

import csv
import hashlib
import io

# Columns that have been added since the digests were taken.
ADDED = {
    *("known_verdicts", "known_yes", "unknown_verdicts", "unknown_yes", "converted_share"),
    *("committed_won", "lone_consensus", "lone_choices", "winner_by_object"),
    *("twin_decisions", "twin_outside", "object_number", "listener_knew", "listener_verdict"),
    *("listener_names", "speaker_temperature", "listener_temperature"),
    *("agreement_within", "agreement_between", "mean_temperature", "temperature_sent"),
    *("past_end", "calls_embedding_ok", "calls_embedding_unusable", "calls_past_end"),
}


def digest(table):
    """Of an exported table without those columns."""
    rows = list(csv.reader(io.StringIO(table.decode(), newline="")))
    kept = [place for place, name in enumerate(rows[0]) if name not in ADDED]
    text = io.StringIO()
    csv.writer(text).writerows([row[place] for place in kept] for row in rows)
    return hashlib.sha256(text.getvalue().encode()).hexdigest()[:16]
