"""Reading the rows that Cli.table() gives."""

from collections import defaultdict


def number(cell):
    return float(cell) if cell != "" else None


def numbers(rows, column):
    """Those that are not missing."""
    return [float(row[column]) for row in rows if row[column] != ""]


def column(rows, name):
    return [row[name] for row in rows]


def cells(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def grouped(rows, name):
    groups = defaultdict(list)
    for row in rows:
        groups[row[name]].append(row)
    return dict(groups)


def by_run(runs, *tables):
    """Each row of `runs`, followed by its rows in each of the other tables."""
    joined = {(run["condition"], run["replication"]): (run, *([] for _ in tables)) for run in runs}
    for place, table in enumerate(tables, 1):
        for row in table:
            joined[row["condition"], row["replication"]][place].append(row)
    assert len(joined) == len(runs) > 0
    return list(joined.values())
