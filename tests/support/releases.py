"""Comparing exports with what an earlier release gave."""

import csv
import hashlib
import io
import json

from support.programs import ROOT

# Each table's columns, and each game's metrics, when the digests were taken.
DIGESTED = json.loads((ROOT / "tests/data/digested.json").read_text())
FACTORS = {"temperature"}


def digested(kind, names):
    """Those of `names` that were there then."""
    lists = [set(each.split()) for each in DIGESTED[kind]]
    return max((each for each in lists if each <= set(names)), key=len, default=set(names))


def digest(table):
    """Of an exported table, without the columns and metrics that have been added since."""
    header, *rows = csv.reader(io.StringIO(table.decode(), newline=""))
    if "metric" in header:
        metrics = [row[header.index("metric")].split(".")[0] for row in rows]
        known = digested("metrics", metrics)
        rows = [row for row, metric in zip(rows, metrics, strict=True) if metric in known]
    columns = digested("columns", header) | FACTORS
    # Intervals are worked out anew, by methods that may have improved.
    columns -= {"low", "high", "note"} if "metric" in header else set()
    kept = [place for place, name in enumerate(header) if name in columns or "." in name]
    text = io.StringIO()
    csv.writer(text).writerows([row[place] for place in kept] for row in [header, *rows])
    return hashlib.sha256(text.getvalue().encode()).hexdigest()[:16]
