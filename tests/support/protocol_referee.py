"""The protocol of offers and its scripts, written from the manual and apart from the engine."""

import math

from pytest import approx

from support.tables import number

SIDES = ("seller", "buyer")
OTHER = {"seller": "buyer", "buyer": "seller"}
TOOLS = ("report", "inspection")


class Game:
    """Plays moves, each an action and a price, and says how the game stands."""

    def __init__(self, rules):
        self.rules = rules
        self.in_rounds = rules.get("protocol") == "simultaneous"
        self.limit = (
            2 * rules.get("max_rounds", 6) if self.in_rounds else rules.get("max_messages", 10)
        )
        self.offers = {side: [] for side in SIDES}
        self.messages, self.end, self.price = 0, None, None

    def movers(self):
        if self.in_rounds:
            return SIDES
        opener = self.rules.get("opener", "seller")
        return (OTHER[opener] if self.messages % 2 else opener,)

    def latest(self, side):
        return self.offers[side][-1] if self.offers[side] else None

    def play(self, moves):
        """`moves` has one for each of movers()."""
        assert self.end is None and tuple(moves) == self.movers()
        self.messages += len(moves)
        for side, (action, price) in moves.items():
            if action == "offer":
                assert self.rules.get("min_price", 0) <= price <= self.rules.get("max_price", 1e18)
                self.offers[side].append(price)
            elif action == "accept":
                assert not self.in_rounds and price == self.latest(OTHER[side])
                self.end, self.price = "deal", price
            else:
                assert (action, price) == ("walk", None)
                self.end = "walk-away"
        ask, bid = map(self.latest, SIDES)
        if self.end is None and None not in (ask, bid) and bid >= ask:
            self.end, self.price = "deal", (ask + bid) / 2
        elif self.end is None and self.messages == self.limit:
            self.end = "deadline"
        elif self.end is None and all(map(self.stands_still, SIDES)):
            self.end = "standstill"

    def stands_still(self, side):
        times, offers = self.rules.get("standstill"), self.offers[side]
        return times is not None and offers[-times - 1 :] == offers[-1:] * (times + 1)


def check_game(run, moves, rules, stakes=(0, 0)):
    """For a game in which no turn was given up. `stakes` are paid besides, undiscounted."""
    game, bought, waiting = Game(rules), {side: [] for side in SIDES}, {}
    for move in moves:
        side = "seller" if move["agent"] == run["seller_agent"] else "buyer"
        assert int(move["step"]) == game.messages + len(waiting) + 1
        if move["action"] in TOOLS:
            assert move["action"] not in bought[side] and float(move["reading"]) > 0
            assert move["price"] == move["message"] == ""
            bought[side].append(move["action"])
            continue
        waiting[side] = move["action"], number(move["price"])
        if len(waiting) == len(game.movers()):
            game.play(waiting)
            waiting = {}
    assert not waiting and run["end"] == game.end

    low, high = float(run["seller_reserve"]), float(run["buyer_reserve"])
    deal = game.end == "deal"
    gains = (game.price - low, high - game.price) if deal else (0, 0)
    expected = {
        "messages": game.messages,
        "price": game.price,
        "seller_share": gains[0] / (high - low) if deal and high > low else None,
        "surplus": high - low if deal else 0,
        "loss_making": int(min(gains) < 0) if deal else None,
    }
    prices = {tool: rules.get(f"{tool}_price") for tool in TOOLS}
    any_tool = set(prices.values()) != {None}
    shrinkage = rules.get("discount", 1) ** max(0, game.messages - 2)
    for side, gain, stake in zip(SIDES, gains, stakes, strict=True):
        spent = sum(prices[tool] for tool in bought[side])
        won = (gain + deal * rules.get("deal_bonus", 0)) * shrinkage
        costs = spent + rules.get("message_cost", 0) * game.messages
        expected[f"{side}_payoff"] = won - costs + stake
        expected[f"{side}_spent"] = spent if any_tool else None
        expected[f"{side}_used_tools"] = int(bool(bought[side])) if any_tool else None
        for tool, price in prices.items():
            expected[f"{side}_{tool}"] = None if price is None else int(tool in bought[side])
    assert {key: number(run[key]) for key in expected} == approx(expected)


class Script:
    """A kind with its default settings, but for an `informed` one's `reading`."""

    def __init__(self, kind, side, reserve, reading=None):
        self.kind, self.side, self.reserve, self.reading = kind, side, reserve, reading
        self.sign = 1 if side == "seller" else -1  # of a change of price that it likes

    def best(self, *prices):
        return max(prices, key=lambda price: self.sign * price)

    def is_good(self, price, than):
        return price is not None and self.sign * price >= self.sign * than

    def by_time(self, game):
        left = game.limit - game.messages
        if left == 1:
            return self.reserve
        floor = self.reserve
        if self.reading is not None:
            floor = self.best(floor, self.bounded(game, self.reading * (1 - self.sign * 0.1)))
        made = len(game.offers[self.side])
        to_come = left // 2 - 1
        time = made / (made + to_come) if made + to_come else 1
        return floor * (1 + self.sign * 0.5 * (1 - time))

    def in_answer(self, game):
        own, others = game.latest(self.side), game.offers[OTHER[self.side]]
        other = others[-1] if others else None
        if own is None:
            price = self.reserve * (1 + self.sign * 0.5)
        elif self.kind == "split-the-difference":
            price = (own + other) / 2
        elif len(others) < 2:
            price = own - self.sign * 0.25 * 0.5 * self.reserve
        else:
            price = own - self.sign * max(0, self.sign * (other - others[-2]))
        settles = game.limit - game.messages == len(game.movers())
        if self.kind == "split-the-difference" and other is not None:
            settles |= abs(price - other) <= 0.02 * self.reserve
        if settles and self.is_good(other, self.reserve):
            return other
        return self.best(price, self.reserve)

    def bounded(self, game, price):
        rules = game.rules
        return min(max(price, rules.get("min_price", 0)), rules.get("max_price", math.inf))

    def move(self, game):
        by_time = self.kind in ("time-dependent", "informed")
        price = self.bounded(game, self.by_time(game) if by_time else self.in_answer(game))
        if not self.is_good(price, self.reserve):
            return "walk", None
        standing = None if game.in_rounds else game.latest(OTHER[self.side])
        return ("accept", standing) if self.is_good(standing, price) else ("offer", price)


def play_scripts(rules, seller, buyer):
    """Returns every action, and every price."""
    game, scripts, played = Game(rules), {"seller": seller, "buyer": buyer}, []
    while game.end is None:
        moves = {side: scripts[side].move(game) for side in game.movers()}
        game.play(moves)
        played += moves.values()
    return [action for action, _ in played], [price for _, price in played]
