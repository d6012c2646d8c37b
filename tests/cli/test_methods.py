"""Each sentence of the methods agrees with what was run."""

import json
import subprocess
from datetime import UTC, datetime

import pytest
from support.cli import finish
from support.designs import bargaining, lemons, model_bargaining, model_naming, naming, one_offer
from support.model_server import SERVED_MODEL, completion, fault, legal_reply
from support.scoring import judged, pass_table, score, talk


def test_the_methods_give_the_models_as_returned_what_was_sent_and_what_was_lost(cli, server):
    server.respond = lambda request: "No idea" if request.temperature == 1.5 else None
    vary = {"agents.seller.temperature": [0.25, 1.5]}
    model = {"api": "llama.cpp", "max_tokens": 77, "extra": {"top_k": 9}}
    days = {datetime.now(UTC).date().isoformat()}
    cli.run(one_offer(server, model, replications=3, vary=vary))
    days.add(datetime.now(UTC).date().isoformat())
    text = cli.methods()
    for fact in (
        f"which the server named “{SERVED_MODEL}”, answered 12 calls",
        "temperature = 0.25 or 1.5",
        "max_tokens = 77",
        "top_k = 9",
        "min_p = 0",
        "language = English; reply format = JSON",
        "1200 input and 240 output tokens",
        "up to 3 attempts in all, after which the run was invalid",
        "Of 12 replies, 9 could not be played",
        "Of 6 runs, 3 ended invalid",
        "from 0 to 3 in a condition",
    ):
        assert fact in text
    assert any(day in text for day in days) and "127.0.0.1" not in text


def test_an_unfinished_experiment_is_called_so(cli, server):
    cli.run(model_bargaining(server, replications=2))
    cli.sql("UPDATE experiments SET design = json_set(design, '$.replications', 9)")
    assert "unfinished: 2 of its 9 runs" in cli.methods()


@pytest.mark.usefixtures("old")
def test_an_older_project_does_not_claim_that_it_was_never_extended(cli):
    text = cli.methods("naming")
    assert "whether that was itself an extension is not recorded" in text
    assert "never extended" not in text


def test_what_was_left_automatic_or_at_its_default_is_spelled_out(cli):
    network = {"kind": "small-world", "neighbours": 4}
    agents = {"crowd": {"count": 12}, "nobody": {"count": 0}}
    cli.run(naming(agents=agents, rules={"network": network, "interaction": True}))
    text = cli.methods()
    limit = int(text.split("cut off after ")[1].split()[0])
    assert f"Restricted mean times count up to step {limit}." in text and "Kaplan-Meier" in text
    assert "small-world (neighbours 4, rewiring 0.1)" in text and "nobody" not in text


def test_factors_can_be_told_apart_and_named_levels_say_what_they_set(cli):
    mixes = [
        {"peach": 0.5, "medium": 0.4, "lemon": 0.1},
        {"peach": 0.2, "medium": 0.2, "lemon": 0.6},
    ]
    talk_length = {"levels": {"short": {"rules.max_messages": 2}, "usual": {}}}
    cli.run(lemons(replications=3, vary={"rules.prior": mixes, "talk": talk_length}))
    text = cli.methods()
    assert "“peach 50%, medium 40%, lemon 10%” or “peach 20%, medium 20%, lemon 60%”" in text
    assert "“short” had messages = 2; “usual” had messages = 10." in text
    assert text.count("true mix (") == 1 and "true mix =" not in text
    assert "so the conditions are paired" in text and "Holm’s adjustment" in text


def test_a_changed_name_lost_calls_and_the_want_of_a_second_attempt_are_told(cli, server):
    def respond(request):
        if request.number == 0:
            return fault(500, headers={"Retry-After": "0"})
        return completion(legal_reply(request), model="old" if request.number == 1 else "new")

    server.respond = respond
    design = one_offer(server, on_bad_reply={"reasks": 0})
    cli.run(design)
    cli.run(design | {"replications": 3}, "--accept-new-model")
    text = cli.methods()
    assert "named “old”, answered 1 call" in text and "named “new”, answered 2 calls" in text
    assert text.count("name for this model changed") == text.count("top_p = 1") == 1
    assert "it was not asked for again, and the run was invalid" in text
    assert "never counted as moves (1 in all)" in text


@pytest.mark.slow
def test_json_is_not_said_to_be_enforced_where_it_was_not(cli, server):
    agents = {"a": {"kind": "llm", "count": 2}, "b": {"kind": "llm", "count": 2}}
    agents["b"]["reply_format"] = "line"
    cli.run(model_naming(server, agents=agents, replications=2, rules={"max_steps": 6}))
    text = cli.methods()
    assert "For some groups or conditions, the server was told" in text and "over 5%" in text


@pytest.mark.slow
def test_a_pass_tells_its_items_its_losses_and_its_kappa(cli, server):
    talk(cli, server, replications=8)
    server.respond = lambda request: "Hm." if request.number == 0 else None
    score(cli, judged(server, "style", reasks=0))
    text = cli.methods()
    assert "It covered 8 of the 8 runs" in text and "not checked against a person" in text
    assert "could not be had and were left out" in text and "seller_style (each run: " in text

    sample = json.loads(cli("code", cli.project, cli.experiment, "p", "--sample", 8).output)
    for place, run in sample.items():
        run["labels"] = dict.fromkeys(run["labels"], "tough" if int(place) % 2 else "honest")
    (cli.folder / "codes.json").write_text(json.dumps(sample))
    cli("code", cli.project, cli.experiment, "p", "codes.json")
    text = cli.methods()
    for row in pass_table(cli, "agreement"):
        kappa = "{:.2f} [{:.2f}, {:.2f}]".format(
            *(float(row[k]) for k in ("estimate", "low", "high"))
        )
        assert f"{kappa} for {row['item']} ({row['units']} labels in {row['n']} runs)" in text


@pytest.mark.slow
def test_a_person_is_no_model_and_is_not_paired(cli):
    agents = {"seller": {}, "buyer": {"kind": "human"}}
    design = bargaining(agents=agents, replications=1, vary={"agents.seller.exponent": [1, 2]})
    process = cli.start_run(design, "--play", stdin=subprocess.PIPE)
    process.stdin.write(b"walk\n\nwalk\n\n")
    process.stdin.flush()
    finish(process)
    text = cli.methods()
    assert "2 moves were made by a person, on 2" in text and "are not paired" in text
    assert "model" not in text and "replies" not in text


@pytest.mark.slow
def test_imported_results_get_no_rules_plan_or_pairing(cli):
    (cli.folder / "games.csv").write_text(
        "lab,price,seller_reserve,buyer_reserve\na,60,50,99\nb,,50,99\n"
    )
    cli("import", cli.project, "people", "games.csv", "--game", "bargaining", "--factor", "lab")
    text = cli.methods("people")
    assert "differed in lab (a or b)" in text and "All 2 runs were analysed" in text
    assert not any(word in text for word in ("rules", "seed", "plan", "are paired,", "script"))
