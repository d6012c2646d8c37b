"""bargain_python.py's protocol and tactic in NegMAS, with nothing stored. Prints one JSON line.

The negotiators work their offers out in closed form, which is far quicker than NegMAS's own
time-based ones, as those search the outcome space. Importing NegMAS is not timed.
"""
import json
import random
import sys
import time

from negmas import make_issue, make_os
from negmas.sao import ResponseType, SAOMechanism, SAONegotiator

MAX_OFFERS = 10


class Conceder(SAONegotiator):
    def __init__(self, opening, reserve, exponent):
        super().__init__()
        self.opening, self.reserve, self.exponent = opening, reserve, exponent
        self.sells = opening > reserve

    def price(self, offers_made):
        progress = min(offers_made / (MAX_OFFERS - 1), 1.0)
        return self.opening + (self.reserve - self.opening) * progress**self.exponent

    def propose(self, state, dest=None):
        return (self.price(state.step),)

    def respond(self, state, source=None):
        if state.current_offer is None:
            return ResponseType.REJECT_OFFER
        [offer], own = state.current_offer, self.price(state.step)
        good = offer >= own if self.sells else offer <= own
        return ResponseType.ACCEPT_OFFER if good else ResponseType.REJECT_OFFER


def main():
    games, rand = int(sys.argv[1]), random.Random(1).random
    prices = make_os([make_issue((0.0, 100.0), "price")])
    agreed, began = 0, time.perf_counter()
    for _ in range(games):
        cost, value = 20 + 40 * rand(), 40 + 40 * rand()
        game = SAOMechanism(outcome_space=prices, n_steps=MAX_OFFERS + 1, one_offer_per_step=True,
                            extra_callbacks=False)
        game.add(Conceder(100.0, cost, 0.25 + 2.75 * rand()))
        game.add(Conceder(0.0, value, 0.25 + 2.75 * rand()))
        agreed += game.run().agreement is not None
    print(json.dumps({"wall_rate": games / (time.perf_counter() - began), "agreed": agreed / games}))


if __name__ == "__main__":
    main()
