"""Languages, reply formats, a design's own templates, and the preview of them all."""

import json
import random
import re

import pytest
from support.cli import BAD_INPUT
from support.designs import bargaining, model_bargaining, model_naming
from support.tables import column

FORMATS = ("json", "fields", "line")
TOLD = {"persona": "甲 {rules}", "strategy": "乙", "examples": "丙\n丁"}


def preview(cli, design, *options, **expected):
    cli.design_file.write_text(json.dumps(design))
    return cli("preview", cli.design_file, *options, **expected)


def samples(cli, design, *options):
    return json.loads(preview(cli, design, "--json", *options).output)["groups"]


def everyone(design, **settings):
    for group in design["agents"].values():
        group |= settings
    return design


def with_set(server, edits, side="seller", **settings):
    design = model_bargaining(server, replications=1, prompts={"mine": {"en": edits}})
    design["agents"][side] |= {"prompt": "mine", **settings}
    return design


@pytest.mark.parametrize(
    ("make", "language", "reply_format"),
    [
        (model_bargaining, "en", "json"),
        (model_bargaining, "zh", "line"),
        (model_naming, "zh", "json"),
        (model_naming, "en", "fields"),
    ],
)
def test_the_preview_is_what_the_server_receives(new_cli, server, make, language, reply_format):
    heading = {"mine": {language: {"examples": ["<", "{examples}", ">"]}}}
    design = make(server, {"max_in_flight": 1}, replications=1, prompts=heading)
    everyone(design, language=language, reply_format=reply_format, prompt="mine", **TOLD)
    groups = samples(new_cli(), design)
    assert not server.requests and groups.keys() == design["agents"].keys()
    for shown in groups.values():
        assert shown["first"]["user"] != shown["later"]["user"]
        assert shown["first"]["system"].endswith("<\n丙\n丁\n>")
        for last, spoilt in (("later", 0), ("first", 1)):
            script = [move["reply"] for move in shown[last]["stand_ins"]]
            place = len(script)
            server.requests.clear()
            script += ["?"] * spoilt
            server.respond = lambda request, script=script: (
                script[request.number] if request.number < len(script) else None
            )
            new_cli().run(design)
            for number, kind in enumerate([last, "reask"][: spoilt + 1], place):
                sent = server.requests[number]
                assert (sent.system, sent.user) == (shown[kind]["system"], shown[kind]["user"])


@pytest.mark.parametrize("make", [model_bargaining, model_naming])
def test_the_languages_have_the_same_templates_and_each_survives_an_editor(cli, server, make):
    design = make(server)
    templates = json.loads(preview(cli, design, "--templates").output)
    for key, template in templates.items():
        used = [sorted(re.findall(r"{(\w+)}", "".join(template[each]))) for each in ("en", "zh")]
        assert used[0] == used[1] and set(used[0]) <= set(template["placeholders"]), key
        assert not re.search(r"[\n\d]", "".join(template["en"] + template["zh"])), key
        english = set(re.findall("[A-Za-z]+", re.sub(r'{\w+}|"\w+"', "", "".join(template["zh"]))))
        labels = {
            "THOUGHT",
            "RESPONSE",
            "OFFER",
            "NAME",
            "ANSWER",
            "ACCEPT",
            "WALK",
            "REPORT",
            "INSPECTION",
            "JSON",
            "null",
        }
        assert english <= labels, key
    for language in ("en", "zh"):
        copy = {key: "\n".join(template[language]) for key, template in templates.items()}
        standard = samples(cli, everyone(make(server), language=language, **TOLD))
        edited = make(server, prompts={"copy": {language: copy}})
        assert samples(cli, everyone(edited, language=language, prompt="copy", **TOLD)) == standard


@pytest.mark.parametrize(
    ("make", "asks"),
    [
        (model_bargaining, ['"price"', "OFFER: ", "My bid is: ", "我的出价是："]),
        (model_naming, ['"name"', "NAME: ", "My proposed name is: ", "我提议的名称是："]),
    ],
)
def test_each_format_is_asked_for_alone(cli, server, make, asks):
    design = make(server)
    design["agents"] = {
        f"{language}-{each}": {"kind": "llm", "language": language, "reply_format": each}
        | ({"role": "seller"} if make is model_bargaining else {})
        for language in ("en", "zh")
        for each in FORMATS
    } | ({"buyer": {}} if make is model_bargaining else {})
    groups = samples(cli, design)
    assert len(groups) == 6
    for name, shown in groups.items():
        language, each = name.split("-")
        text = shown["reask"]["system"] + shown["reask"]["user"]
        wanted = asks[FORMATS.index(each) + (name == "zh-line")]
        assert [ask for ask in asks if ask in text] == [wanted]
        assert ("JSON" in text) == (each == "json")
        assert bool(re.search(r"[a-z]+ [a-z]+ [a-z]+", text)) == (language == "en")


def test_an_object_of_ones_own_is_sent_as_written(cli, server):
    design = everyone(model_naming(server, rules={"objects": ["一只杯子"]}), language="zh")
    assert "：一只杯子。" in samples(cli, design)["crowd"]["first"]["system"]


def test_a_line_goes_only_when_all_its_placeholders_are_empty(cli, server):
    chance = random.Random(3)
    values = {"{own_reserve}": "70", "{persona}": "", "{strategy}": "{persona}", "{knowledge}": ""}
    pieces = [*values, "价", " ", '{"a": ', "}", "$"]
    emptied = {"knowledge.unaware": "", "knowledge.hidden": []}
    for _ in range(8):
        lines = [chance.choices(pieces, k=chance.randrange(4)) for _ in range(6)]
        lines.append(["{strategy}"])
        if sum(line.count("{knowledge}") for line in lines) > 2:
            continue
        edits = {"seller.system": ["".join(line) for line in lines]} | emptied
        design = with_set(server, edits, strategy="{persona}")
        design["rules"] = {"seller_reserve": 70, "tell_prior": False}
        kept = [
            "".join(values.get(piece, piece) for piece in line)
            for line in lines
            if any(map(values.get, line)) or not values.keys() & line
        ]
        assert samples(cli, design, "-g", "seller")["seller"]["first"]["system"] == "\n".join(kept)


@pytest.mark.parametrize(
    "written",
    ["{true_value}", "{Price}", "{own reserve}", "{{persona}}", "{ persona }", "｛persona｝"]
    + ["{own_reserve:.2f}", "{persona", "{0}", "{保留价}"],
)
def test_a_placeholder_that_the_template_lacks_is_refused(cli, server, written):
    design = with_set(server, {"buyer.system": f'{{"a": 1}} {written}\nBuy.'}, "buyer")
    errors = cli.run(design, status=BAD_INPUT).errors
    assert f"prompts.mine.en.buyer.system: “{written}” is not" in errors
    assert "which has {own_reserve}, {knowledge}" in errors
    assert not cli.files() and not server.requests


@pytest.mark.parametrize(
    ("sets", "settings", "message"),
    [
        ({"a": {}}, {"prompt": "b"}, "seller.prompt: there is no .* the sets are standard, a$"),
        ({"standard": {}}, {}, "prompts.standard: "),
        ({"a.b": {}}, {}, "prompts.a.b: a name is"),
        ([], {}, "prompts: must be an object"),
        ({"a": {"en": "Hello"}}, {}, "prompts.a.en: must be an object"),
        ({"a": {"de": {}}}, {}, "prompts.a.de: .* en, zh$"),
        ({"a": {"en": {"seller": "x"}}}, {}, "prompts.a.en.seller: .* are seller.system, "),
        ({"a": {"en": {"reask": [1]}}}, {}, "prompts.a.en.reask: must be text"),
        ({"a": {"en": {"reask": "x" * 20001}}}, {}, "20,000 bytes"),
        ({"a": {"en": dict.fromkeys("abcd", "x" * 20000)}}, {}, "prompts.a: .* 60,000 bytes"),
        ({str(n): {} for n in range(101)}, {}, "at most 100 sets"),
        ({"a": {"en": {"history": "{moves}" * 3}}}, {}, "at most 2 times"),
        ({"a": {"en": {"seller.user": " \n"}}}, {}, "cannot be empty"),
        ({"a": {"zh": {"reask": "x"}}}, {"prompt": "a"}, "seller.prompt: .* same as"),
        ({"a": {"en": {"buyer.user": "x"}}}, {"prompt": "a"}, "seller.prompt: .* same as"),
        ({"a": {"en": {"rules.reply.line": "x"}}}, {"prompt": "a"}, "seller.prompt: .* same as"),
        ({"a": {"en": {"examples": "x"}}}, {"prompt": "a", "examples": "y"}, "seller.examples: "),
        *(
            ({"a": {"en": {"seller.system": "x"}}}, {"prompt": "a", key: "y"}, f"{key}: .* never")
            for key in TOLD
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_set_that_would_mislead_is_refused(cli, server, sets, settings, message):
    design = model_bargaining(server, prompts=sets)
    design["agents"]["seller"] |= settings
    assert re.search(message, cli.run(design, status=BAD_INPUT).errors.strip())


def test_a_persona_may_move_to_the_user_message(cli, server):
    design = with_set(server, {"seller.system": "Sell.", "seller.user": "{persona}!"}, persona="Hi")
    first = samples(cli, design)["seller"]["first"]
    assert (first["system"], first["user"]) == ("Sell.", "Hi!")


def test_a_frozen_experiment_gains_a_set_but_keeps_those_it_used(cli, server):
    sets = {name: {"en": {"seller.user": [name, "{situation}"]}} for name in ("one", "two")}
    vary = {"agents.seller.prompt": ["standard", "one"]}
    design = model_bargaining(server, replications=1, prompts=sets, vary=vary)
    cli.run(design)
    sets["one"]["en"]["seller.user"] = "one\n{situation}"
    sets["two"]["en"]["seller.user"] = "second\n{situation}"
    vary["agents.seller.prompt"].append("two")
    cli.run(design)
    sent = {str(request.seed): request.user.split()[0] for request in server.requests}
    openings = [call for call in cli.table("calls") if call["step"] == "1"]
    assert {call["agents.seller.prompt"]: sent[call["seed"]] for call in openings} == {
        "standard": "This",
        "one": "one",
        "two": "second",
    }
    cli.verify()
    sets["one"]["en"]["seller.user"] += "!"
    assert "prompts.one.en.seller.user has changed" in cli.run(design, status=BAD_INPUT).errors


def test_long_levels_get_short_labels_that_differ(cli, server):
    levels = ["", "Be firm.", *(f"An example.\n{'x' * 500}{end}" for end in "ab")]
    cli.run(model_bargaining(server, replications=1, vary={"agents.seller.examples": levels}))
    runs = cli.table("runs")
    assert column(runs, "agents.seller.examples") == sorted(levels)
    labels = set(column(runs, "condition"))
    assert len(labels) == 4 and "seller.examples=Be firm." in labels
    assert all(len(label) < 60 and "\n" not in label for label in labels)


def test_the_preview_picks_a_condition_and_owns_up_to_stand_ins(cli, server):
    design = model_bargaining(server, vary={"agents.buyer.language": ["en", "zh"]})
    text = preview(cli, design, "--condition", "buyer.language=zh", "--group", "buyer").output
    assert text == preview(cli, design, "-c", "2", "-g", "buyer").output
    assert "你是买方" in text.decode() and b"made-up stand-in" in text and b"You are" not in text
    assert "2  buyer.language=zh" in preview(cli, design, "-c", "3", status=BAD_INPUT).errors
    assert "buyer, seller" in preview(cli, design, "-g", "cow", status=BAD_INPUT).errors
    assert "no language model" in preview(cli, bargaining(), status=BAD_INPUT).errors
    assert not cli.files()


def test_a_group_that_is_never_asked_has_no_preview(cli, server):
    design = everyone(model_naming(server), initial_name="lamp")
    assert samples(cli, design) == {"crowd": {}}
    assert b"asked nothing" in preview(cli, design).output
