"""The rules of conventions, written apart from the engine, to check a run's tables by."""

import json
import math
from collections import Counter, defaultdict
from fractions import Fraction

from pytest import approx

from support import naming_referee
from support.tables import grouped, number


def members(group, count, first_name=None):
    return dict.fromkeys(naming_referee.members(group, count), first_name)


def remembered(moves, size=5, first=lambda agent: ()):
    """Each move with its agent's memory before it: (own name, other's name), oldest first."""
    memories = {}
    for move in moves:
        memory = memories.get(move["agent"], first(move["agent"]))
        yield move, memory
        memories[move["agent"]] = (*memory, (move["name"], move["partner_name"]))[-size:]


def meetings(moves):
    """The two moves of each step that was played, after checking that they agree."""
    steps = {int(step): pair for step, pair in grouped(moves, "step").items()}
    for one, other in steps.values():
        assert one["agent"] == other["partner"] != one["partner"] == other["agent"]
        assert (one["name"], one["partner_name"]) == (other["partner_name"], other["name"])
        assert one["success"] == other["success"] == str(int(one["name"] == other["name"]))
    return steps


def check_sample(sample, held, n_agents, matches):
    counts = Counter(held.values())
    shares = [count / len(held) for count in counts.values()]
    entropy = -sum(share * math.log2(share) for share in shares) if held else None
    assert float(sample["consensus"]) == approx(max(counts.values(), default=0) / n_agents)
    assert int(sample["names"]) == len(counts)
    assert number(sample["entropy"]) == approx(entropy)
    rate = sum(name is not None for name in matches) / len(matches) if matches else None
    assert number(sample["success_rate"]) == approx(rate)


def check_conventions(run, moves, series, first_names, rules, goal=None):
    """`first_names` has each agent's starting or committed name, or None. `goal` is that of the
    committed group, which is called "minority"."""
    window = rules.get("consensus_window", 3) * len(first_names)
    needed = Fraction(str(rules.get("consensus", 1))) * window
    held = {agent: name for agent, name in first_names.items() if name}
    steps, samples = meetings(moves), {int(row["step"]): row for row in series}
    matches, sampled, winner = [], 0, None
    lone = defaultdict(int)
    for step in range(1, int(run["steps"]) + 1):
        assert winner is None, "it went on after consensus"
        if step in steps:
            for move in steps[step]:
                lone[move["name"]] += move["agent"] not in held
                held[move["agent"]] = move["name"]
            name = steps[step][0]["name"] if steps[step][0]["success"] == "1" else None
            matches.append(name)
            if name and goal in (None, name) and matches[-window:].count(name) >= needed:
                winner = name
        if step in samples:
            check_sample(samples[step], held, len(first_names), matches[sampled:])
            sampled = len(matches)
    assert max(samples) == int(run["steps"])
    assert int(run["skipped"]) == int(run["steps"]) - len(steps)
    assert int(run["repeated"]) == sum(move["action"] == "repeat" for move in moves)
    if int(run["skipped"]) > int(run["steps"]) / 20:
        assert (run["end"], run["winner"]) == ("invalid", "")
    else:
        assert (run["end"], run["winner"]) == (
            "consensus" if winner else "step-limit",
            winner or "",
        )
        assert winner or int(run["steps"]) == rules["max_steps"]
    shares = {
        name: share for name, share in json.loads(run["lone_choices"] or "{}").items() if share
    }
    assert shares == approx({name: n / sum(lone.values()) for name, n in lone.items() if n})
    others = [held.get(agent) for agent in first_names if not agent.startswith("minority")]
    assert number(run["converted_share"]) == approx(
        others.count(goal) / len(others) if goal else None
    )
