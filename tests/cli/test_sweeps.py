"""From a design's `vary` to its conditions, and what an experiment with results may gain."""

import pytest
from support.cli import BAD_INPUT
from support.designs import bargaining, model_bargaining, naming
from support.tables import cells, column, grouped

TEMPERATURE = "agents.seller.temperature"


@pytest.mark.parametrize(
    ("start", "stop", "step", "levels"),
    [
        (0, 2, 0.1, [f"{tenths / 10:g}" for tenths in range(21)]),
        (0.3, 0.1, -0.1, ["0.1", "0.2", "0.3"]),
        (0.07, 0.3, 0.07, ["0.07", "0.14", "0.21", "0.28"]),
        (8, 10, 1, ["8", "9", "10"]),
        (1, 1, 5, ["1"]),
    ],
)
def test_range_levels_are_decimal_and_sorted_by_size(cli, start, stop, step, levels):
    vary = {TEMPERATURE: {"from": start, "to": stop, "step": step}}
    cli.run(bargaining(replications=1, vary=vary))
    expected = [(f"seller.temperature={level}", level) for level in levels]
    assert cells(cli.table("runs"), "condition", TEMPERATURE) == expected


def test_conditions_are_the_cross_product(cli):
    vary = {"rules.seller_reserve": [20, 100, 3], "rules.buyer_reserve": [200, 150]}
    cli.run(bargaining(replications=2, vary=vary))
    runs = cli.table("runs")
    expected = [(s, b, r) for s in ("3", "20", "100") for b in ("150", "200") for r in "12"]
    assert cells(runs, *vary, "replication") == expected
    assert cells(runs, "seller_reserve", "buyer_reserve", "replication") == expected


def test_a_named_factor_sets_several_paths_and_whole_groups(cli):
    levels = {
        "bold": {"agents.seller.opening_margin": 2, "agents.buyer.opening_margin": 0.75},
        "replaced": {"agents.seller": {"opening_margin": 0.25}},
        "as given": {},
    }
    agents = {"seller": {"opening_margin": 1}, "buyer": {}}
    rules = {"seller_reserve": 100, "buyer_reserve": 120}
    cli.run(
        bargaining(replications=1, rules=rules, agents=agents, vary={"style": {"levels": levels}})
    )
    openings = {
        style: column(moves[:2], "price")
        for style, moves in grouped(cli.table("moves"), "style").items()
    }
    assert openings == {"as given": ["200", "60"], "bold": ["300", "30"], "replaced": ["125", "60"]}


def test_a_path_is_applied_after_the_group_that_it_is_in(cli):
    vary = {"agents.seller.opening_margin": [1], "agents.seller": [{"exponent": 2}]}
    cli.run(bargaining(replications=1, rules={"seller_reserve": 100}, vary=vary))
    assert cli.table("moves")[0]["price"] == "200"


def test_a_mix_can_change_at_a_fixed_size(cli):
    agents = {"old": {"initial_name": "Old"}, "new": {"initial_name": "New"}}
    levels = {f"{n} new": {"agents.new.count": n, "agents.old.count": 4 - n} for n in (0, 4)}
    cli.run(naming(replications=1, agents=agents, vary={"mix": {"levels": levels}}))
    assert cells(cli.table("runs"), "mix", "winner", "peak_words") == [
        ("0 new", "Old", "4"),
        ("4 new", "New", "4"),
    ]


def test_a_setting_may_be_idle_in_some_conditions(cli):
    vary = {"agents.crowd.temperature": [0.5, 2], "rules.name_prior": [{}, {"a": 2, "b": 1}]}
    cli.run(naming(replications=1, vary=vary))
    assert len(cli.table("runs")) == 4


def test_an_extension_equals_the_larger_experiment_run_at_once(new_cli):
    grown, whole = new_cli(), new_cli()
    larger = bargaining(replications=40, vary={TEMPERATURE: [0.5, 1, 2, 3]})
    grown.run(bargaining(replications=7, vary={TEMPERATURE: [3.0, 1]}))
    grown.run(larger)
    whole.run(larger)
    assert grown.results() == whole.results()
    assert grown.export("summary") == whole.export("summary")


def test_a_new_level_buys_only_its_own_calls(cli, server):
    cli.run(model_bargaining(server, vary={TEMPERATURE: [1]}))
    server.requests.clear()
    cli.run(model_bargaining(server, vary={TEMPERATURE: [0.5, 1]}))
    assert {each.body["temperature"] for each in server.requests if each.is_seller} == {0.5}
    assert len(cli.table("runs")) == 10


def test_stating_a_default_is_no_change(cli):
    cli.run(bargaining())
    before = cli.results()
    cli.run(bargaining(seed=1, rules={"max_messages": 10.0}, on_bad_reply={"then": "invalid"}))
    assert cli.results() == before


def test_an_experiment_with_results_is_frozen(cli, server):
    def design(model=None, **changes):
        levels = {"a": {}, "b": {"rules.opener": "buyer"}}
        return model_bargaining(server, model, vary={"start": {"levels": levels}}) | changes

    cli.run(design())
    before, calls = cli.files(), len(server.requests)
    talkative = {"seller": {"kind": "llm", "persona": "Talkative."}, "buyer": {"kind": "llm"}}
    for changed, cause in [
        (design(seed=2), "seed"),
        (design(replications=4), "replications"),
        (design(rules={"true_value": {"uniform": [50, 151]}}), "rules.true_value"),
        (design(agents=talkative), "agents.seller.persona"),
        (design(on_bad_reply={"reasks": 1}), "on_bad_reply.reasks"),
        (design({"model": "another"}), "models.m.model"),
        (design({"extra": {"top_p": 0.9}}), "models.m.extra"),
        (design(vary={"start": {"levels": {"a": {}}}}), "start=b"),
        (design(vary={"start": {"levels": {"a": {}, "b": {}}}}), "rules.opener"),
        (naming(name="cattle"), "game"),
    ]:
        errors = cli.run(changed, status=BAD_INPUT).errors
        assert cause in errors and "new name" in errors
        assert cli.files() == before
    assert len(server.requests) == calls


def test_every_kind_gets_the_temperature_that_the_design_gives(cli, server):
    agents = {"seller": {"temperature": 0}, "buyer": {}}
    vary = {"agents.seller.kind": ["time-dependent", "llm"]}
    cli.run(model_bargaining(server, agents=agents, vary=vary))
    assert {request.body["temperature"] for request in server.requests} == {0}


def test_default_agents_do_not_join_groups_that_a_factor_adds(cli):
    design = {"game": "naming", "vary": {"mix": {"levels": {"a": {"agents.town": {"count": 8}}}}}}
    assert "agents: a factor adds the group" in cli.run(design, status=BAD_INPUT).errors
    cli.run({**design, "agents": {}})
    assert len({move["agent"] for move in cli.table("moves")}) == 8
