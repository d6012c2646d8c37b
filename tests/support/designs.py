"""Designs to start a test from. Every model in them is at a server that the test names."""

import json

from support.programs import ROOT

SAMPLES = ROOT / "tests" / "data" / "designs"


def sample(name, url=None, **changes):
    design = json.loads((SAMPLES / f"{name}.json").read_text())
    for model in design.get("models", {}).values():
        assert url, "a sample's own address may be somebody's real server"
        model["url"] = url
    return design | changes


def bargaining(**keys):
    return {"name": "cattle", "game": "bargaining", "replications": 5} | keys


def lemons(seller="honest", buyer="credulous", **keys):
    """Each side is a kind's name, or a whole group."""
    sides = {"seller": seller, "buyer": buyer}
    agents = {side: {"kind": of} if isinstance(of, str) else of for side, of in sides.items()}
    return {"name": "cars", "game": "lemons", "replications": 30, "agents": agents} | keys


def model_lemons(server, seller="llm", buyer="llm", **keys):
    return lemons(seller, buyer, models={"m": server.model()}, **keys)


def naming(**keys):
    crowd = {"crowd": {"count": 6}}
    return {"name": "naming", "game": "naming", "replications": 5, "agents": crowd} | keys


def conventions(**keys):
    return naming(name="conventions", game="conventions") | keys


def model_bargaining(server, model=None, **keys):
    """`model` holds settings for the one model, which is called "m"."""
    agents = {"seller": {"kind": "llm"}, "buyer": {"kind": "llm"}}
    return bargaining(agents=agents, models={"m": server.model(**model or {})}) | keys


def model_naming(server, model=None, **keys):
    agents = {"crowd": {"kind": "llm", "count": 6}}
    return naming(agents=agents, models={"m": server.model(**model or {})}) | keys


def one_offer(server, model=None, **keys):
    """A single call, if its reply is good: the seller's opening, which a script answers."""
    rules = {"opener": "seller", "max_messages": 2}
    agents = {"seller": {"kind": "llm"}, "buyer": {}}
    return model_bargaining(server, model, replications=1, rules=rules, agents=agents) | keys


# For each game: a scripted preset, replications that take it a moment, and a preset with models.
EVERY_GAME = {
    "bargaining": ("cattle", 10_000, "cattle-models"),
    "lemons": ("lemons", 4000, "lemons-models"),
    "bundles": ("bundles", 8000, "bundles-models"),
    "reputation": ("reputation", 200, "reputation-models"),
    "auction": ("auction", 8000, "auction-models"),
    "double-auction": ("double-auction", 600, "double-auction-models"),
    "naming": ("naming", 300, "naming-models"),
    "conventions": ("conventions", 300, "conventions-bias"),
}


def preset(name, server=None, model=None, **changes):
    design = json.loads((ROOT / "data" / "presets" / f"{name}.json").read_text())
    if server is not None:
        design["models"] = {"m": server.model(**model or {})}
    return design | {"name": name} | changes
