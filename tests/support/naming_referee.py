"""The naming game's rules, written apart from the engine, to check runs against their moves."""

import json
import math
import unicodedata
from collections import Counter
from statistics import fmean

from pytest import approx

from support.tables import number


def fold(name):
    return unicodedata.normalize("NFKC", name).casefold().strip()


class Agent:
    def __init__(self, settings, n_objects):
        self.settings = settings
        self.weights = [{} for _ in range(n_objects)]  # by name, the one held longest first
        self.preferred = [None] * n_objects
        committed = settings.get("kind") == "committed"
        self.cause = fold(settings["name"]) if committed else None
        self.temperature = None if committed else settings.get("temperature", 1)
        if first := self.cause or settings.get("initial_name"):
            self.learn(0, fold(first))

    def holds_elsewhere(self, thing, name):
        return any(name in held for other, held in enumerate(self.weights) if other != thing)

    def learn(self, thing, name):
        for other, held in enumerate(self.weights):
            if name in held and (other, name) != (0, self.cause):
                self.drop(other, name)
        self.weights[thing][name] = 1
        self.preferred[thing] = self.preferred[thing] or name

    def drop(self, thing, name):
        del self.weights[thing][name]
        if self.preferred[thing] == name:
            self.preferred[thing] = next(iter(self.weights[thing]), None)

    def forget(self, thing, name, rules):
        held, memory = self.weights[thing], rules.get("memory")
        if memory == "last":
            held[name] = held.pop(name)
        while memory in ("last", "top") and len(held) > rules.get("memory_size", 5):
            self.drop(thing, min(held, key=held.get) if memory == "top" else next(iter(held)))
        while memory == "weighted" and len(held) > 1 and min(held.values()) < 0.1:
            self.drop(thing, min(held, key=held.get))

    def feel(self, success):
        step = self.settings.get("after_success" if success else "after_failure")
        if step and self.temperature is not None:
            low, high = (
                self.settings.get("min_temperature", 0),
                self.settings.get("max_temperature", 2),
            )
            self.temperature = min(max(round(self.temperature + step, 6), low), high)


class Population:
    """`members` has each agent's label, with its group's settings."""

    def __init__(self, members, **rules):
        self.rules = rules
        self.things = range(len(rules.get("objects", [None])))
        self.agents = {label: Agent(each, len(self.things)) for label, each in members.items()}
        self.causes = {agent.cause for agent in self.agents.values()} - {None}
        self.meets = rules.get("interaction", True)

    def held(self, label, move):
        return self.agents[label].weights[int(move["object_number"]) - 1]

    def gives_verdict(self, listener, thing, name):
        settings = listener.settings
        if settings.get("kind") == "llm":
            judges = self.rules.get("ask", "speaker") != "speaker"
        else:
            judges = (settings.get("pi", 1), settings.get("phi", 0)) != (1, 0)
        return judges and not listener.holds_elsewhere(thing, name)

    def play(self, move):
        speaker, name = self.agents[move["agent"]], fold(move["name"])
        thing = int(move["object_number"]) - 1
        assert move["action"] == ("say" if speaker.weights[thing] else "invent")
        assert number(move["speaker_temperature"]) == speaker.temperature
        if not self.meets:
            assert (move["action"], move["listener"], move["success"]) == ("invent", "", "")
            return speaker.learn(thing, name)

        listener = self.agents[move["listener"]]
        assert listener is not speaker
        assert number(move["listener_temperature"]) == listener.temperature
        knew, success = name in listener.weights[thing], move["success"] == "1"
        assert (int(move["listener_knew"]), int(move["listener_names"])) == (
            knew,
            len(listener.weights[thing]),
        )
        if not self.gives_verdict(listener, thing, name):
            assert (success, move["listener_verdict"]) == (knew, "")
        elif self.rules.get("then") != "repeat" or move["listener_verdict"]:
            assert move["listener_verdict"] == move["success"]

        for agent in (speaker, listener) if self.rules.get("memory") == "weighted" else ():
            for each in agent.weights[thing]:
                agent.weights[thing][each] *= 1 - self.rules.get("forgetting", 0.1)
        if not speaker.weights[thing]:
            speaker.learn(thing, name)
        assert name in speaker.weights[thing]
        if not knew and not (listener.cause and (thing == 0 or name == listener.cause)):
            listener.learn(thing, name)
        for agent in speaker, listener:
            if success:
                others = agent.weights[thing] if self.rules.get("on_success") == "keep" else {}
                agent.weights[thing] = others | {name: agent.weights[thing][name] + 1}
                agent.preferred[thing] = name
            if name in agent.weights[thing]:
                agent.forget(thing, name, self.rules)
            agent.feel(success)
        return success

    def holders(self, thing):
        return Counter(name for agent in self.agents.values() for name in agent.weights[thing])

    def favourite(self, thing):
        """The name that most prefer, and their share."""
        counts = Counter(filter(None, (agent.preferred[thing] for agent in self.agents.values())))
        name, count = max(counts.items(), key=lambda item: item[1], default=(None, 0))
        return name, count / len(self.agents)

    def measure(self):
        counts = [self.holders(thing) for thing in self.things]
        entropies = [entropy_in_bits(held.values()) for held in counts if held]
        return {
            "consensus": fmean(self.favourite(thing)[1] for thing in self.things),
            "names": sum(map(len, counts)),
            "words": sum(held.total() for held in counts),
            "entropy": fmean(entropies) if entropies else None,
        }

    def is_settled(self, thing):
        name, share = self.favourite(thing)
        if not self.meets:
            return self.holders(thing).total() == len(self.agents)
        if self.rules.get("consensus") is None:
            return self.holders(thing) == {name: len(self.agents)}
        return share >= self.rules["consensus"] and (thing > 0 or name in (self.causes or {name}))

    def has_ended(self):
        return all(map(self.is_settled, self.things))


def entropy_in_bits(counts):
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)


def members(group, count, initial_name=None, **settings):
    labels = [group] if count == 1 else [f"{group}#{n + 1}" for n in range(count)]
    return dict.fromkeys(labels, settings | {"initial_name": initial_name})


def members_of(design):
    return {
        label: settings
        for name, group in design["agents"].items()
        for label, settings in members(name, **group).items()
    }


def check_verdicts(run, moves):
    for knew, kind in enumerate(("unknown", "known")):
        verdicts = [m["listener_verdict"] for m in moves if m["listener_knew"] == str(knew)]
        assert int(run[f"{kind}_yes"] or 0) == verdicts.count("1")
        assert int(run[f"{kind}_verdicts"] or 0) == len(verdicts) - verdicts.count("")


def check_naming(run, moves, series, everyone, max_steps=None, **rules):
    """Returns the population as it ended."""
    population = Population(everyone, **rules)
    steps = int(run["steps"])
    played = {int(move["step"]): move for move in moves}
    samples = {int(row["step"]): row for row in series}
    assert (
        len(played)
        == len(moves)
        == (steps - int(run["skipped"]) if population.meets else len(moves))
    )
    assert len(samples) == len(series) and max(samples) == steps

    history, successes = [population.measure()], []
    for step in range(1, steps + 1):
        assert not population.has_ended()
        if step in played:
            successes.append(population.play(played[step]))
        history.append(population.measure())
        if step in samples:
            rate = fmean(successes) if successes and population.meets else None
            expected = history[-1] | {"success_rate": rate}
            if samples[step]["mean_temperature"]:
                each = [agent.temperature for agent in population.agents.values()]
                expected["mean_temperature"] = fmean(t for t in each if t is not None)
            assert {key: number(samples[step][key]) for key in expected} == approx(expected)
            successes = []

    assert int(run["peak_words"]) == max(measures["words"] for measures in history)
    assert int(run["peak_names"]) == max(measures["names"] for measures in history)
    check_verdicts(run, moves)
    if int(run["skipped"]) > 0.05 * steps:
        assert (run["end"], run["winner"]) == ("invalid", "")
    elif not population.has_ended():
        assert (run["end"], steps, run["winner"]) == ("step-limit", max_steps, "")
    elif population.meets:
        winners = json.loads(run["winner_by_object"] or "null") or [run["winner"]]
        assert (run["end"], run["winner"]) == ("consensus", winners[0])
        assert list(map(fold, winners)) == [
            population.favourite(thing)[0] for thing in population.things
        ]
    else:
        assert (run["end"], run["winner"]) == ("apart", "")
    return population


def lives_of_names(moves, everyone, **rules):
    """For each life: its object, name, coiner, birth, peak holders, peak step and death."""
    population, living, lives = Population(everyone, **rules), {}, []

    def look(step, coiner):
        for thing in population.things:
            holders = population.holders(thing)
            for name, count in holders.items():
                if (thing, name) not in living:
                    lives.append([thing + 1, name, coiner, step, 0, "", ""])
                    living[thing, name] = lives[-1]
                if count > living[thing, name][4]:
                    living[thing, name][4:6] = count, step
            for key in [key for key in living if key[0] == thing and key[1] not in holders]:
                living.pop(key)[6] = step

    look(0, "")
    for move in moves:
        population.play(move)
        look(move["step"], move["agent"])
    return sorted(list(map(str, life)) for life in lives)
