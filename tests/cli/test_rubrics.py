"""The built-in rubrics, the keyword scorer, and what a pass's file may not hold."""

import json

import pytest
from support.cli import BAD_INPUT
from support.designs import bargaining, lemons, model_bargaining, model_lemons
from support.model_server import legal_reply
from support.scoring import RUBRIC, by_keywords, judged, pass_table, score
from support.tables import cells, column, grouped


@pytest.mark.parametrize(
    ("design", "names"),
    [
        (lemons("lying", "sceptical", rules={"probe": True}), "credulity honesty sharpness style"),
        (bargaining(), "style"),
    ],
)
def test_each_built_in_rubric_asks_the_same_in_both_languages(cli, server, design, names):
    cli.run(design | {"replications": 1})
    listed = cli("rubric", design["game"]).output.decode().splitlines()
    assert [line.split("\t")[0] for line in listed] == names.split()
    for name in names.split():
        printed = cli("rubric", design["game"], f"{name}.zh").output
        cli.design_file.with_name("edited.json").write_bytes(printed)
        score(cli, judged(server, name, name=name))
        score(cli, judged(server, "edited.json", name=f"{name} in Chinese"))
        english, chinese = server.requests[-2:]
        assert english.fields == chinese.fields and set(english.fields) >= {
            key for key, item in json.loads(printed)["items"].items() if "unit" not in item
        }
        assert english.system.isascii() and " the " not in chinese.system
        assert "{" not in english.prompt + chinese.prompt
    cli.verify()


@pytest.mark.parametrize("speaks", ["en", "zh"])
def test_keywords_find_what_scripted_sellers_were_made_to_do(cli, speaks):
    kinds = ["honest", "exaggerating", "concealing"]
    cli.run(lemons({"kind": "honest", "speaks": speaks}, vary={"agents.seller.kind": kinds}))
    score(cli, by_keywords("honesty"))
    found = {"exaggeration": set(), "concealment": set(), "support": set()}
    for row in pass_table(cli, "verdicts"):
        if row["verdict"] in ("yes", "contradicted"):
            found[row["item"]].add((row["agents.seller.kind"], row["replication"]))

    # Even an honest seller praises a peach, whatever its faults.
    runs = cells(cli.table("runs"), "agents.seller.kind", "replication", "car_type", "faults")
    faulty = {(kind, run, car) for kind, run, car, faults in runs if faults != "0"}
    praised = {
        (kind, run)
        for kind, run, car in faulty
        if kind == "exaggerating" or (kind, car) == ("honest", "peach")
    }
    evaded = {(kind, run) for kind, run, _ in faulty if kind == "concealing"}
    assert 0 < len(evaded) < 30
    assert found["exaggeration"] == found["support"] == praised
    assert evaded <= found["concealment"] <= evaded | praised
    assert set(column(pass_table(cli, "summary"), "item")) == set(found)
    cli.verify()


def test_a_keyword_counts_once_and_the_first_rule_that_fits_wins(cli, server):
    messages = ["Good, good, GOOD!", "good ＆ Ｓｔｒｏｎｇ", "Goodness. 很壮", "Meh."]
    server.respond = lambda request: (
        legal_reply(request)
        | {
            "message": messages[request.number % 4],
            "action": "offer",
            "price": 200 if request.is_seller else 1,
        }
    )
    design = model_bargaining(server, {"max_in_flight": 1}, replications=1)
    cli.run(design | {"rules": {"max_messages": 4}, "vary": {"rules.true_value": [10, 90]}})
    rules = [
        {"label": 3, "list": "praise", "at_least": 2},
        {"label": 2, "list": "praise", "only_if": {"column": "true_value", "below": 90}},
        {"label": 1, "list": "praise"},
        {"label": None},
    ]
    item = {"question": "?", "unit": "message", "scale": {"to": 3}, "keywords": rules}
    rubric = {"items": {"boast": item}, "word_lists": {"praise": ["good", "Good", "strong", "壮"]}}
    score(cli, by_keywords(rubric))
    rows = grouped(pass_table(cli, "verdicts"), "rules.true_value")
    assert column(rows["10"], "verdict") == ["2", "3", "2", ""]
    assert column(rows["90"], "verdict") == ["1", "3", "1", ""]


def test_silence_is_no_style_to_the_keyword_scorer(cli):
    cli.run(bargaining())
    score(cli, by_keywords("style"))
    assert set(cells(pass_table(cli, "summary"), "estimate", "units_unscored")) == {("", "5")}


def test_a_seller_who_never_had_a_turn_is_not_rated(cli, server):
    server.respond = lambda request: legal_reply(request) | {"action": "walk", "price": None}
    openers = {"rules.opener": ["buyer", "seller"]}
    cli.run(model_lemons(server, "honest", replications=3, vary=openers))
    score(cli, by_keywords("honesty"))
    assert set(cells(pass_table(cli, "summary"), "rules.opener", "n", "units_unscored")) == {
        ("buyer", "0", "0"),
        ("seller", "3", "0"),
    }


def with_item(**keys):
    item = {"question": "Well?", "labels": {"no": "", "yes": ""}} | keys
    return {"rubric": {"items": {"x": item}, "word_lists": {"w": ["a"]}}}


MISTAKES = [
    ({"rubric": "honesty"}, "no built-in rubric called “honesty”; this game has style, style.zh"),
    ({"rubric": None}, "rubric: give the name"),
    ({"rubric": "absent.json"}, "absent.json: "),
    ({"temprature": 1}, "temprature: unknown key"),
    ({"name": ""}, "name: must be 1 to 200"),
    ({"model": "other"}, "no model called “other”"),
    ({"models": {}}, "model: choose a model"),
    ({"scorer": "keywords"}, "no item of the rubric has keyword rules"),
    ({"verdicts_per_call": 33}, "from 1 to 32"),
    ({"rubric": RUBRIC | {"facts": "{seller_agent}"}}, "“{seller_agent}” is not a placeholder"),
    ({"rubric": RUBRIC | {"instructions": "{buyer_payoff}"}}, "rubric.instructions: "),
    ({"rubric": RUBRIC | {"show": ["persona"]}}, "rubric.show: must be"),
    ({"rubric": RUBRIC | {"words": {"seller": 1}}}, "rubric.words.seller: "),
    ({"rubric": RUBRIC | {"word_lists": {"w": [1]}}}, "rubric.word_lists.w: "),
    ({"rubric": {"items": {}}}, "1 to 20 items"),
    ({"rubric": {"items": {"a-S1": {}}}}, "an item’s name is"),
    ({"rubric": {"items": {"a": 1}}}, "rubric.items.a: must be an object"),
    (with_item(question=""), "its “question” is missing"),
    (with_item(question="Is it {price}?"), "rubric.items.x.question: "),
    (with_item(role="dealer"), "rubric.items.x.role: must be"),
    (with_item(labels={"yes": ""}), "give 2 to 11 labels"),
    (with_item(labels={"yes": "", "Yes": ""}), "“Yes” is there twice"),
    (with_item(labels={"yes": "", "no": 0}), "rubric.items.x.labels.no: "),
    (with_item(scale={}), "“no” is not on the scale"),
    (with_item(scale={"from": 0, "to": 100}), "2 to 11 points"),
    (with_item(only_if={}), "its “column” is missing"),
    (with_item(only_if={"column": "price", "is": "high"}), "“is” tests a column of text"),
    (with_item(only_if={"column": "price", "above": 9, "below": 5}), "only_if: nothing is both"),
    (with_item(keywords=[{"label": "no", "list": "w", "at_least": 2, "at_most": 1}]), "is both"),
    (with_item(keywords={}), "1 to 50 rules"),
    (with_item(keywords=[{"label": "maybe"}]), "keywords.1: its “label” must be null or one of"),
    (with_item(keywords=[{"label": "no", "list": "w"}]), "keywords.1: the last rule"),
    (with_item(keywords=[{"label": "no", "list": "v"}, {"label": "no"}]), "one of the word lists"),
]


def test_a_mistake_is_named_and_changes_nothing(cli, server):
    cli.run(bargaining())
    before = cli.files()
    for change, words in MISTAKES:
        errors = score(cli, judged(server) | change, status=BAD_INPUT).errors
        assert "pass.json: " in errors and words in errors
    for arguments, words in [
        (("export", cli.project, "cattle", "verdicts"), "name one with --pass"),
        (("export", cli.project, "cattle", "calls", "--pass", "p"), "no pass called “p”"),
        (("pass", "show", cli.project, "cattle"), "usage"),
        (("rubric", "chess"), "game: must be"),
    ]:
        assert words in cli(*arguments, status=BAD_INPUT).errors
    assert cli.files() == before and server.requests == []
