"""Made-up records of the conventions game, to import."""

import csv
import io
import random

HEADER = ["run", "step", "agent_a", "agent_b", "name_a", "name_b"]


def play(run, n_agents=4, limit=200):
    """The rows of a run that ends with 3N matches in a row on one name, or at `limit`."""
    draw = random.Random(f"{run} {n_agents}")
    held = [draw.choice("QM") for _ in range(n_agents)]
    rows = []
    while len(rows) < limit and winner(rows, 3 * n_agents) is None:
        a, b = draw.sample(range(n_agents), 2)
        rows.append([run, len(rows) + 1, a, b, held[a], held[b]])
        held[a] = held[b] if draw.random() < 0.8 else draw.choice("QM")
    return rows


def winner(rows, streak):
    last = {name for row in rows[-streak:] for name in row[-2:]}
    return last.pop() if len(rows) >= streak and len(last) == 1 else None


def as_text(rows, header=HEADER, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows([header, *rows])
    return text.getvalue()
