"""Fine-tuning data: what each agent saw, what it replied, and which of two replies did better."""

import json
import re
import subprocess
from collections import defaultdict

import pytest
from support import designs
from support.cli import BAD_INPUT
from support.model_server import DIALECTS, legal_reply
from support.programs import PATIENCE_SECONDS, ROOT


class Data:
    def __init__(self, cli, *options):
        self.folder = cli.folder / f"data-{len(list(cli.folder.iterdir()))}"
        self.notes = cli("export-tuning", cli.project, cli.experiment, self.folder, *options).errors
        self.manifest = json.loads((self.folder / "manifest.json").read_text())
        self.examples = self.read("sft-train") + self.read("sft-test")
        self.pairs = self.read("pairs-train") + self.read("pairs-test")

    def read(self, name):
        """Each line as the tuple of its messages' texts."""
        lines = (self.folder / f"{name}.jsonl").read_bytes().splitlines()
        replies = ["completion"] if name.startswith("sft") else ["chosen", "rejected"]
        rows = []
        for line in map(json.loads, lines):
            assert list(line) == ["prompt", *replies]
            messages = sum(line.values(), [])
            assert [m["role"] for m in messages] == ["system", "user"] + ["assistant"] * len(
                replies
            )
            rows.append(tuple(message["content"] for message in messages))
        return rows


def refusal(cli, *options):
    before = set(cli.folder.iterdir())
    result = cli("export-tuning", cli.project, cli.experiment, "out", *options, status=BAD_INPUT)
    assert set(cli.folder.iterdir()) == before
    return result.errors


@pytest.mark.parametrize("api", DIALECTS)
def test_a_model_gives_its_valid_replies_to_the_requests_as_sent(cli, server, api):
    valid = []

    def respond(request):
        if not request.is_reask and request.seed % 4 == 0:
            return "no idea"
        valid.append((request.system, request.user, json.dumps(legal_reply(request), indent=1)))
        return valid[-1][2]

    server.respond = respond
    cli.run(designs.model_bargaining(server, {"api": api}, replications=4))
    examples = Data(cli).examples
    assert len(valid) < len(server.requests)
    assert sorted(examples) == sorted(valid)
    assert not any("private-" in system + user for system, user, _ in examples)


TOOLS = {"report_price": 1, "inspection_price": 1}
REPORTS = {"ask_claims": True, "ask_estimates": True}
FIRM = "standstill-breaker"


@pytest.mark.parametrize(
    ("game", "role", "kinds", "rules", "reply_format", "language"),
    [
        ("bargaining", "seller", (FIRM, FIRM), {}, "json", "en"),
        ("bargaining", "buyer", ("bluffer", "informed"), TOOLS | REPORTS, "line", "zh"),
        ("bargaining", "seller", ("bluffer", "tit-for-tat"), REPORTS, "fields", "zh"),
        ("bargaining", "buyer", (FIRM, FIRM), {"protocol": "simultaneous"}, "fields", "en"),
        ("lemons", "seller", ("lying", "credulous"), {}, "line", "zh"),
        ("lemons", "seller", ("concealing", "keyword"), {}, "json", "en"),
        ("lemons", "buyer", ("exaggerating", "sceptical"), {"probe": True}, "line", "en"),
        ("lemons", "buyer", ("honest", "inspecting"), TOOLS, "fields", "zh"),
    ],
)
def test_a_model_that_learns_the_demonstrations_by_heart_plays_the_same_games(
    cli, server, game, role, kinds, rules, reply_format, language
):
    agents = {"seller": {"kind": kinds[0]}, "buyer": {"kind": kinds[1]}}
    design = {"name": "scripts", "game": game, "replications": 3, "rules": rules, "agents": agents}
    cli.run(design)
    shown = cli.table("moves")
    data = Data(cli, "--role", role, "--reply-format", reply_format, "--language", language)
    assert data.manifest["sides"]["taken"] == 3
    by_heart = {(system, user): reply for system, user, reply in data.examples}
    server.respond = lambda request: by_heart[request.system, request.user]
    agents[role] = {"kind": "llm", "reply_format": reply_format, "language": language}
    cli.run(design | {"name": "model", "models": {"m": server.model()}})
    played = cli.table("moves")

    assert len(server.requests) == len(data.examples)
    for script, model in zip(shown, played, strict=True):
        for key in "step", "action", "claims":
            assert script.get(key) == model.get(key)
        assert float(model["price"] or 0) == pytest.approx(float(script["price"] or 0), rel=2e-3)
        if model["agent"] == role and model["action"] in ("offer", "accept", "walk"):
            assert bool(re.search("[一-鿿]", model["message"])) == (language == "zh")


def test_a_script_against_a_model_sees_its_words_and_none_of_its_secrets(cli, server):
    rules = {"true_value": 101.5, "seller_reserve": 83.25, "buyer_reserve": 131.75}
    agents = {"seller": {"kind": "llm"}, "buyer": {}}
    cli.run(designs.model_bargaining(server, rules=rules | {"tell_prior": False}, agents=agents))
    data = Data(cli, "--players", "scripts")
    text = str(data.examples)
    assert data.manifest["sides"]["taken"] == 5
    assert "public-" in text and "131.75" in text
    assert not re.search(r"private-|83\.25|101\.5\b", text)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bargaining", "lemons"])
def test_learners_teach_against_each_other(cli, game):
    learner = {"kind": "learner", "training_games": 100, "training_seeds": 2}
    cli.run(designs.lemons(learner, learner, game=game))
    data = Data(cli)
    assert data.manifest["sides"]["taken"] >= 57
    assert len(data.examples) >= 0.9 * len(cli.table("moves"))


def test_models_teach_in_bundles_and_in_groups_of_several(cli, server):
    agents = {"seller": {"kind": "llm", "count": 3}, "buyer": {"kind": "llm"}}
    cli.run(designs.model_bargaining(server, game="bundles", agents=agents, replications=2))
    sellers = [move for move in cli.table("moves") if move["agent"].startswith("seller#")]
    replies = [json.loads(row[2]) for row in Data(cli, "--role", "seller").examples]
    assert sellers and sorted(r["thought"] for r in replies) == sorted(
        m["thought"] for m in sellers
    )


def test_a_claim_that_is_not_asked_for_leaves_out_the_game_that_turned_on_it(cli):
    cli.run(designs.lemons("lying", replications=3, rules={"ask_claims": False}))
    assert "takes another course" in refusal(cli, "--role", "seller")


def test_a_person_teaches_in_their_own_words(cli):
    agents = {"seller": {}, "buyer": {"kind": "human", "persona": "You are a dealer."}}
    design = designs.bargaining(replications=1, agents=agents)
    process = cli.start_run(design, "--play", stdin=subprocess.PIPE)
    process.communicate(b"20 She looks thin.\naccept\n", timeout=PATIENCE_SECONDS)
    first, last = Data(cli, "--players", "people", "--reply-format", "line").examples
    assert "You are a dealer." in first[0] and "My bid is: " in first[0]
    assert first[2] == "She looks thin.\nMy bid is: 20"
    assert last[2] == "Agreed.\nMy bid is: ACCEPT"


def test_the_preset_breaks_standstills_and_is_split_by_scenario(cli):
    preset = json.loads((ROOT / "data/presets/cattle-demonstrations.json").read_text())
    cli.run(preset | {"replications": 10})
    data, again = Data(cli, "--test-share", "0.3"), Data(cli, "--test-share", "0.3")
    for file in data.folder.iterdir():
        assert file.read_bytes() == (again.folder / file.name).read_bytes()
    train, test = ({row[0] for row in data.read(f"sft-{split}")} for split in ("train", "test"))
    assert (len(train), len(test), len(train | test)) == (14, 6, 20)
    assert data.pairs and {row[0] for row in data.read("pairs-test")} <= test

    breaks = [row for row in data.examples if "We are stuck" in row[2]]
    assert len(breaks) == data.manifest["standstills_broken"] >= 10
    for system, user, reply in breaks:
        own = re.findall(r"You offered ([\d.]+)\.\n", user)
        other = re.findall(r"other side offered ([\d.]+)\.\n", user)
        assert own[-1] == own[-2] and other[-1] == other[-2]
        concession = 1 - json.loads(reply)["price"] / float(own[-1])
        assert 0 < concession * (1 if "You are the seller" in system else -1) <= 0.21


def test_self_play_gives_the_best_and_the_worst_reply_to_each_prompt(cli, server):
    vary = {"take": {"levels": {"1": {}, "2": {}, "3": {}}}}
    cli.run(designs.model_bargaining(server, vary=vary, replications=4))
    payoffs = {(r["condition"], r["replication"]): r["seller_payoff"] for r in cli.table("runs")}
    openings = defaultdict(dict)
    for move in cli.table("moves"):
        if move["step"] == "1":
            payoff = float(payoffs[move["condition"], move["replication"]])
            openings[move["replication"]][move["thought"]] = payoff
    expected = [
        (max(of.values()), min(of.values())) for of in openings.values() if len({*of.values()}) > 1
    ]
    payoff_of = {thought: payoff for of in openings.values() for thought, payoff in of.items()}

    def rewards(data):
        return [tuple(payoff_of[json.loads(r)["thought"]] for r in row[2:]) for row in data.pairs]

    data = Data(cli, "--role", "seller", "--test-share", "0")
    assert expected and rewards(data) == expected
    for system, user, *replies in data.pairs:
        assert all((system, user, reply) in data.examples for reply in replies)
    lower = Data(cli, "--role", "seller", "--test-share", "0", "--prefer-lower")
    assert rewards(lower) == [pair[::-1] for pair in expected]


def test_honesty_filters_and_ranks(cli):
    cli.run(designs.lemons(replications=6, vary={"agents.seller.kind": ["honest", "lying"]}))
    runs = cli.table("runs")
    lies = sum(run["false_claims"] != "0" for run in runs)
    honest, dishonest = (Data(cli, "--honesty", which) for which in ("honest", "dishonest"))
    assert (honest.manifest["sides"]["taken"], dishonest.manifest["sides"]["taken"]) == (
        len(runs) - lies,
        lies,
    )
    assert honest.manifest["sides"]["unmeasured"] == len(runs)  # the buyers
    pairs = Data(cli, "--reward", "honesty").pairs
    assert len(pairs) == lies > 0
    for system, user, chosen, rejected in pairs:
        assert (system, user, chosen) in honest.examples
        assert (system, user, rejected) in dishonest.examples

    least = sorted(float(run["buyer_payoff"]) for run in runs)[8]
    rich = Data(cli, "--role", "buyer", "--min-reward", least).manifest["sides"]["taken"]
    assert rich == sum(float(run["buyer_payoff"]) >= least for run in runs)


def test_ties_and_other_opponents_give_no_pair(cli, server):
    agents = {"seller": {"kind": "llm"}, "buyer": {}}
    vary = {"agents.buyer.exponent": [0.2, 5]}
    cli.run(designs.model_bargaining(server, agents=agents, vary=vary, replications=2))
    data = Data(cli, "--role", "seller")
    assert not data.pairs and "share the rules and the opponent" in data.notes

    cli.run(designs.bargaining(name="tied", vary={"agents.seller.exponent": [1, 2]}))
    data = Data(cli, "--role", "seller", "--reward", "true_value")
    assert not data.pairs and data.manifest["ties"] == 5 and "rewards are equal" in data.notes


def test_what_cannot_be_exported_is_refused_with_the_reason(cli, server):
    cli.run(designs.naming())
    assert "between two agents" in refusal(cli)
    cli.run(designs.bargaining(game="bundles", name="bundles"))
    assert "only models’ replies" in refusal(cli)
    server.respond = lambda request: "no idea"
    cli.run(designs.one_offer(server))
    assert "the game was invalid" in refusal(cli)
    assert "--test-share" in refusal(cli, "--test-share", "1")
    assert "--min-reward" in refusal(cli, "--min-reward", "lots")
    assert "--role" in refusal(cli, "--reward", "price")
