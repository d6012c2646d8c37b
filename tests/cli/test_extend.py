"""Extending adds rows and touches none, and the methods tell what was done."""

from datetime import UTC, datetime

import pytest
from support.cli import BAD_INPUT
from support.designs import bargaining, model_bargaining, one_offer
from support.model_server import SERVED_MODEL
from support.tables import column

EXPONENT = "agents.seller.exponent"


def extend(cli, *options, **keys):
    return cli("extend", cli.project, cli.experiment, *options, **keys)


def methods(cli, experiment=None):
    return cli("methods", cli.project, experiment or cli.experiment).output.decode()


def test_it_gives_what_the_larger_design_would_have_and_keeps_the_old_rows(cli, new_cli):
    sides = {"seller": {}, "buyer": {}}
    cli.run(bargaining(agents=sides, vary={EXPONENT: {"from": 1, "to": 2, "step": 1}}))
    before = cli.sql("SELECT * FROM runs_bargaining")
    extend(cli, "--replications", 8)
    extend(cli, "--level", "seller.exponent=0.5")
    cli("run", cli.project)
    assert set(before) < set(cli.sql("SELECT * FROM runs_bargaining"))
    whole = new_cli()
    whole.run(bargaining(agents=sides, replications=8, vary={EXPONENT: [0.5, 1, 2]}))
    assert cli.results() == whole.results()

    text = methods(cli)
    assert "with a plan of 5 runs in each of 2 conditions." in text
    assert "with 10 runs finished, the experiment was extended to 8 runs per condition." in text
    assert "with 16 runs finished, the experiment was extended by 1 condition (seller.exp" in text
    assert text.count("extended") == 2 and "All 24 runs were analysed" in text
    assert f"deal ({column(cli.table('runs'), 'end').count('deal')})" in text
    assert "8 runs in each of 3 conditions, and was never extended" in methods(whole)


def test_a_level_may_be_a_word_or_a_named_set_of_values(cli):
    pace = {"levels": {"slow": {EXPONENT: 0.2}}}
    vary = {"rules.opener": ["seller"], "pace": pace}
    cli.run(bargaining(agents={"seller": {}, "buyer": {}}, vary=vary))
    extend(cli, "--level", "opener=buyer", "--level", f'pace={{"quick": {{"{EXPONENT}": 3}}}}')
    found = {(row["rules.opener"], row["pace"]) for row in cli.table("runs")}
    assert found == {(side, pace) for side in ("seller", "buyer") for pace in ("slow", "quick")}


def test_what_is_no_extension_is_refused_and_changes_nothing(cli):
    cli.run(bargaining(agents={"seller": {}, "buyer": {}}, vary={EXPONENT: [1]}))
    before = cli.files()
    for options, cause in (
        ((), "give --replications"),
        (("--replications", 3), "has fewer"),
        (("--level", "opener=buyer"), f"it varies {EXPONENT}"),
        (("--level", "seller.exponent=high"), EXPONENT),
        (("--level", "seller.exponent"), "FACTOR=LEVEL"),
    ):
        assert cause in extend(cli, *options, status=BAD_INPUT).errors
    assert cli.files() == before


def test_only_the_new_calls_are_bought(cli, server):
    cli.run(one_offer(server, replications=2))
    extend(cli, "--replications", 5)
    assert len(server.requests) == len({request.raw for request in server.requests}) == 5


def test_the_methods_give_the_models_as_returned_what_was_sent_and_what_was_lost(cli, server):
    server.respond = lambda request: "No idea" if request.temperature == 1.5 else None
    vary = {"agents.seller.temperature": [0.25, 1.5]}
    model = {"api": "llama.cpp", "max_tokens": 77, "extra": {"top_k": 9}}
    days = {datetime.now(UTC).date().isoformat()}
    cli.run(one_offer(server, model, replications=3, vary=vary))
    days.add(datetime.now(UTC).date().isoformat())
    text = methods(cli)
    for fact in (
        f"which the server named “{SERVED_MODEL}”, answered 12 calls",
        "temperature = 0.25 or 1.5",
        "max_tokens = 77",
        "top_k = 9",
        "min_p = 0",
        "Of 12 replies, 9 could not be played",
        "Of 6 runs, 3 ended invalid",
        "from 0 to 3 in a condition",
    ):
        assert fact in text
    assert any(day in text for day in days) and "127.0.0.1" not in text


def test_an_unfinished_experiment_is_called_so(cli, server):
    cli.run(model_bargaining(server, replications=2))
    cli.sql("UPDATE experiments SET design = json_set(design, '$.replications', 9)")
    assert "unfinished: 2 of its 9 runs" in methods(cli)


@pytest.mark.usefixtures("old")
def test_an_older_project_does_not_claim_that_it_was_never_extended(cli):
    text = methods(cli, "naming")
    assert "whether that was itself an extension is not recorded" in text
    assert "never extended" not in text
