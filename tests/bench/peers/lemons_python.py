"""The used-car market in plain Python: a seller who lies half the time meets a sceptical buyer.

It stores each game's sheet, claims, offers, belief and 20 measures in SQLite, which is less than
Chaffer stores. Usage: lemons_python.py GAMES DATABASE. Prints one JSON line.
"""

import json
import math
import random
import sqlite3
import struct
import sys
import time

TYPES = ["peach", "medium", "lemon"]
COST, WORTH, PRIOR = [80_000, 60_000, 30_000], [100_000, 70_000, 40_000], [0.2, 0.5, 0.3]
WEAR, STEPS = [0.02, 0.14, 0.5], [2, 2, 1, 2, 2]
LISTING = [3, 4, 3, 6]
MESSAGES, BATCH = 10, 10_000
BELIEFS = [[p * (t >= c) / sum(PRIOR[c:]) for t, p in enumerate(PRIOR)] for c in range(3)]
EXPECTED = [sum(p * w for p, w in zip(belief, WORTH)) for belief in BELIEFS]


def haggle(cost, posed_cost, worth):
    """Returns the price or None, and the offers."""
    offers = []
    for message in range(MESSAGES):
        turn = message // 2
        if message % 2 == 0:
            ask = posed_cost * (1.5 - 0.5 * turn / 4)
            floor = cost if message == MESSAGES - 2 else ask
            if offers and offers[-1] >= floor:
                return offers[-1], offers
            offers.append(ask)
        else:
            bid = worth * min(1, 0.5 + 0.5 * turn / 3)
            if offers[-1] <= bid:
                return offers[-1], offers
            offers.append(bid)
    return None, offers


def play(rand):
    draw = rand()
    kind = 0 if draw < 0.2 else 1 if draw < 0.7 else 2
    wear = WEAR[kind]
    sheet = [kind] + [(rand() < wear) + (steps > 1 and rand() < wear) for steps in STEPS]
    listing = [int(rand() * size) for size in LISTING]
    claims = [0] * len(sheet) if rand() < 0.5 else sheet
    claimed = claims[0]
    price, offers = haggle(COST[kind], COST[claimed], EXPECTED[claimed])
    belief, deal = BELIEFS[claimed], price is not None
    faults = sum(map(bool, sheet))
    lies = 0 if claims is sheet else faults
    gap, lied = WORTH[kind] - COST[kind], claimed < kind
    return (
        *(TYPES[kind], TYPES[claimed], deal, len(offers) + deal, price, gap * deal, gap),
        *(price - COST[kind] if deal else 0, WORTH[kind] - price if deal else 0),
        *(faults, lies, len(sheet) - lies, faults - lies),
        WORTH[claimed] - WORTH[kind] if lied else None,
        EXPECTED[claimed] - EXPECTED[0] if lied else None,
        sum((p - (t == kind)) ** 2 for t, p in enumerate(belief)),
        sum((p - (t == kind)) ** 2 for t, p in enumerate(PRIOR)),
        *(-math.log(max(belief[kind], 0.001)), -math.log(PRIOR[kind]), max(belief)),
        bytes(sheet + listing + claims) + struct.pack(f"<{len(offers) + 3}d", *offers, *belief),
    )


def main():
    games, rand = int(sys.argv[1]), random.Random(1).random
    began = time.perf_counter()
    database = sqlite3.connect(sys.argv[2])
    columns = ", ".join(f"c{n}" for n in range(21))
    database.executescript(
        f"PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; CREATE TABLE games({columns})"
    )
    for first in range(0, games, BATCH):
        rows = [play(rand) for _ in range(min(BATCH, games - first))]
        with database:
            database.executemany(f"INSERT INTO games VALUES({', '.join('?' * 21)})", rows)
    rate = games / (time.perf_counter() - began)
    [(efficiency,)] = database.execute("SELECT 1.0 * sum(c5) / sum(c6) FROM games")
    database.close()
    print(json.dumps({"wall_rate": rate, "efficiency": efficiency}))


if __name__ == "__main__":
    main()
