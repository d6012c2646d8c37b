"""Extending adds rows and touches none, and the methods tell what was done."""

from support.cli import BAD_INPUT
from support.designs import bargaining, one_offer
from support.tables import column

EXPONENT = "agents.seller.exponent"


def extend(cli, *options, **keys):
    return cli("extend", cli.project, cli.experiment, *options, **keys)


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

    text = cli.methods()
    assert "with a plan of 5 runs in each of 2 conditions." in text
    assert "with 10 runs finished, the experiment was extended to 8 runs per condition." in text
    assert "with 16 runs finished, the experiment was extended by 1 condition (seller.exp" in text
    assert text.count("extended") == 2 and "All 24 runs were analysed" in text
    assert f"deal ({column(cli.table('runs'), 'end').count('deal')})" in text
    assert "8 runs in each of 3 conditions, and was never extended" in whole.methods()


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
