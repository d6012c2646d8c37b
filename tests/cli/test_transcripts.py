"""Finding, starring and exporting runs, against the CSV tables."""

import json
import operator
import random
import re

import pytest
from support.cli import BAD_INPUT, FINISHED, read_csv
from support.designs import bargaining, lemons, model_bargaining, model_lemons, model_naming, naming
from support.model_server import completion, fault, legal_reply

SWEEP = {"agents.seller.exponent": [0.2, 1, 10], "rules.opener": ["seller", "buyer"]}
RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
TRICKY = "# Big\n=SUM(A1) <b>*x*</b> ![i](http://a.b/c)\n\n    code `y`\n1. one\n---\u2028é 牛"


def transcripts(cli, *options, status=FINISHED):
    return cli("transcripts", cli.project, cli.experiment, *options, status=status)


def names(runs):
    return [(run["condition"], int(run["replication"])) for run in runs]


def find(cli, *options):
    return names(read_csv(transcripts(cli, *options).output))


def search(cli, words):
    return [replication for _, replication in find(cli, "--search", words)]


def json_lines(cli, *options):
    text = transcripts(cli, "--format", "jsonl", *options).output.decode()
    return [json.loads(line) for line in text.splitlines()]


def markdown(cli, *options):
    return transcripts(cli, "--format", "md", *options).output.decode()


def unescaped(text):
    return re.sub(r"\\(.)", r"\1", text)


def as_value(cell):
    try:
        return float(cell)
    except ValueError:
        return cell


def test_random_filters_and_orders_agree_with_the_table(cli):
    cli.run(
        bargaining(replications=12, vary=SWEEP, rules={"buyer_reserve": {"uniform": [50, 150]}})
    )
    runs = cli.table("runs")
    chance = random.Random(1)
    columns = ["price", "seller_conceded", "buyer_style", "end", "replication", *SWEEP]
    for column, order in zip(columns, columns[1:] + columns[:1], strict=True):
        cell = chance.choice([run[column] for run in runs if run[column]])
        sign = "!=" if as_value(cell) == cell else chance.choice(list(RELATIONS))
        passes = RELATIONS.get(sign, operator.ne)
        kept = [run for run in runs if run[column] or sign == "!="]
        kept = [run for run in kept if passes(as_value(run[column]), as_value(cell))]
        descending = chance.random() < 0.5
        present = [run for run in kept if run[order]]
        present.sort(key=lambda run, order=order: as_value(run[order]), reverse=descending)
        options = ["--where", f"{column}{sign}{cell}", "--sort", order]
        assert find(cli, *options, *["--descending"] * descending) == names(
            present + [run for run in kept if not run[order]]
        )
    no_deals = [run for run in runs if not run["price"]]
    assert find(cli, "--where", "price=") == names(no_deals) != []
    either = [
        "--where",
        "agents.seller.exponent=.20",
        "--where",
        "agents.seller.exponent=10",
        "--limit",
        30,
    ]
    assert (
        find(cli, *either)
        == names(run for run in runs if run["agents.seller.exponent"] != "1")[:30]
    )


@pytest.mark.slow
def test_bad_requests_name_their_cause_and_change_nothing(cli):
    cli.run(bargaining())
    before = cli.files()
    for cause, *options in [
        ("no column called “prize”", "--where", "prize>1"),
        ("is no test", "--where", "price"),
        ("“1,5” is none", "--where", "price>1,5"),
        ("end is text", "--where", "end>deal"),
        ("never “dael”", "--where", "end=dael"),
        ("--limit must", "--limit", "0"),
        ("at most 64 words", "--search", "a " * 65),
        (".md, .jsonl or .csv", "-o", "runs.txt"),
        ("no agent called “dealer”", "--seen-by", "dealer", "-o", "runs.md"),
        ("only Markdown", "--seen-by", "buyer", "-o", "runs.jsonl"),
        ("overwrite the project", "--format", "md", "-o", cli.project),
    ]:
        assert cause in transcripts(cli, *options, status=BAD_INPUT).errors
    assert "say which" in cli("star", cli.project, "cattle", status=BAD_INPUT).errors
    assert search(cli, "2") == [2]
    assert cli.files() == before


def test_stars_are_kept_and_filtered(cli):
    cli.run(bargaining(vary={"rules.opener": ["seller", "buyer"]}))
    dearest = find(cli, "--sort", "price", "--descending", "--limit", 3)
    cli("star", cli.project, "cattle", "--sort", "price", "--descending", "--limit", 3)
    assert find(cli, "--starred") == sorted(dearest)
    condition, replication = dearest.pop()
    one = ["--condition", condition, "--replication", replication]
    cli("star", cli.project, "cattle", *one, "--remove")
    cli.run(bargaining(vary={"rules.opener": ["seller", "buyer"]}, replications=7))
    assert names(run for run in json_lines(cli) if run["starred"]) == sorted(dearest)
    assert markdown(cli, "--starred").count("★") == 2


def test_search_finds_what_models_said_and_thought(cli, server):
    said = iter(
        [
            completion({"message": "这头牛很便宜，只要５０元", "action": "walk"}),
            completion(json.dumps({"thought": "牛 ÉCOLE\nПравда", "action": "walk"})),
            completion({"message": "It’s a fair price", "action": "walk"}, reasoning="hmm, 100%"),
            completion("gibberish"),
            completion({"message": "price fair", "action": "walk"}),
        ]
    )
    server.respond = lambda request: next(said)
    for replications in range(1, 5):
        cli.run(model_bargaining(server, replications=replications))
    assert {
        words: search(cli, words)
        for words in ["牛", "便宜", "50", "牛 правда", '"e\u0301cole правда"', "FAIR price"]
        + ["“it's a fair”", "%", "gibber", "action", "cow", ".*", "walk away"]
    } == {
        "牛": [1, 2],
        "便宜": [1],
        "50": [1],
        "牛 правда": [2],
        '"e\u0301cole правда"': [2],
        "FAIR price": [3, 4],
        "“it's a fair”": [3],
        "%": [3],
        "gibber": [4],
        "action": [],
        "cow": [],
        ".*": [],
        "walk away": [1, 2, 3, 4],
    }


@pytest.mark.slow
def test_search_finds_what_scripts_said(cli):
    cli.run(lemons())
    moves = cli.table("moves")
    phrase = max((move["message"] for move in moves), key=len)
    runs = {int(move["replication"]) for move in moves if phrase in move["message"]}
    assert search(cli, f'"{phrase.upper()}"') == sorted(runs) != list(range(1, 31))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["lemons", "reputation", "auction", "double-auction", "bundles"])
def test_json_lines_hold_the_tables(cli, game):
    cli.run({"name": "it", "game": game, "replications": 2})
    lines = json_lines(cli)
    moves = [line | move for line in lines for move in line["moves"]]
    outcomes = [line | line["outcome"] for line in lines]
    for objects, table in (outcomes, "runs"), (moves, "moves"):
        for found, row in zip(objects, cli.table(table), strict=True):
            assert {key: as_value(found.get(key, "")) for key in row} == {
                key: as_value(cell) for key, cell in row.items()
            }
    assert markdown(cli).count("\n**") == len(moves)
    assert search(cli, "zzz") == []


def test_text_stays_exact_in_json_and_inert_in_markdown(cli, server):
    walk = completion({"message": TRICKY, "action": "walk"})
    replies = iter([fault(500), completion(TRICKY), walk])
    server.respond = lambda request: next(replies)
    cli.run(model_bargaining(server, replications=1))
    [line] = json_lines(cli)
    assert line["moves"][0]["message"] == line["calls"][0]["reply"] == TRICKY
    assert [call["request"].encode() for call in line["calls"]] == [
        request.raw for request in server.requests[1:]
    ]
    quoted = [line[2:] for line in markdown(cli).split("\n") if line.startswith(">")]
    assert [unescaped(line).strip() for line in quoted] == [
        line.strip() for line in TRICKY.split("\n")
    ] * 2
    bare = [re.sub(r"\\.", "e", line) for line in quoted]
    assert not [line for line in bare if re.search(r"[*`<\[]|://|^[#=]|^-{3}|^\d\.|^ +\S", line)]


def test_an_agents_markdown_holds_only_what_it_knew(cli, server):
    server.respond = lambda request: completion(
        legal_reply(request), reasoning=f"musing-of-{'seller' if request.is_seller else 'buyer'}"
    )
    cli.run(model_lemons(server, replications=3, vary={"rules.probe": [True]}))
    moves = cli.table("moves")
    views = {agent: unescaped(markdown(cli, "--seen-by", agent)) for agent in ("seller", "buyer")}
    referee = unescaped(markdown(cli))
    for agent, view in views.items():
        for move in moves:
            assert move["message"] in view and move["thought"] in referee
            assert (move["thought"] in view) == (move["agent"] == agent)
            assert not move["planted"] or (move["planted"] in view) == (agent == "buyer")
        assert set(re.findall(r"musing-of-(\w+)", view)) == {agent}
    assert any(move["planted"] for move in moves)
    for secret in ("True type", "Hidden facts", "Seller’s reserve", "✗", "Planted", "probe: yes"):
        assert secret in referee and secret not in views["buyer"]
    assert "Private belief" in views["buyer"] and "Private belief" not in views["seller"]


@pytest.mark.slow
def test_a_populations_scripted_steps_are_bounded_but_not_its_calls(cli, server):
    cli.run(naming(replications=1, agents={"crowd": {"count": 40}}))
    [abridged], [whole] = json_lines(cli), json_lines(cli, "--steps", 100_000)
    assert abridged["abridged"] and abridged["moves"] == whole["moves"][:200]
    assert not whole["abridged"] and len(whole["moves"]) == whole["outcome"]["steps"]
    assert "not stored" in transcripts(cli, "--search", "x").errors

    agents = {"crowd": {"count": 5}, "model": {"kind": "llm", "count": 1}}
    cli.run(model_naming(server, name="mixed", replications=1, agents=agents))
    [line] = json_lines(cli, "--steps", 2)
    steps = sorted({1, 2} | {call["step"] for call in line["calls"]})
    assert [move["step"] for move in line["moves"]] == steps and 2 < len(steps) < steps[-1]
    text = markdown(cli, "--steps", 2)
    assert [int(step) for step in re.findall(r"\*\*Step (\d+)", text)] == steps
    assert "Steps after 2" in text
    assert search(cli, json.loads(line["calls"][0]["reply"])["name"]) == [1]
