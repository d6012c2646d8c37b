"""Metrics against factors, overlays and saved figures, checked by the data beside each figure."""

import json

import pytest
from support.cli import BAD_INPUT, read_csv
from support.designs import bargaining, naming
from support.scoring import by_keywords, score

CATTLE = {
    "name": "cattle",
    "game": "bargaining",
    "replications": 12,
    "vary": {"agents.seller.exponent": [0.5, 1, 3], "rules.opener": ["seller", "buyer"]},
}


SOFT = {"seller": {"kind": "time-dependent", "exponent": 2}, "buyer": {"kind": "time-dependent"}}


@pytest.fixture
def cattle(cli):
    cli.run(CATTLE)
    return cli


def plotted(cli, *arguments):
    cli("figure", cli.project, *arguments, "-o", "f.svg")
    return read_csv((cli.folder / "f.plotted.csv").read_bytes())


def caption(cli):
    return (cli.folder / "f.caption.txt").read_text()


def test_a_metric_against_a_factor_is_the_summary(cattle):
    options = "--metric seller_share --against seller.exponent --colour opener"
    rows = plotted(cattle, "cattle", *options.split())
    summary = cattle.summary()
    assert len(rows) == 6
    for row in rows:
        condition = f"seller.exponent={row['x']}, opener={row['series'].lower()}"
        expected = summary[condition, "seller_share"]
        assert [row[key] for key in ("y", "y_low", "y_high", "n")] == [
            expected[key] for key in ("estimate", "low", "high", "n")
        ]


def test_an_overlay_says_who_played(cattle, tmp_path):
    games = tmp_path / "people.csv"
    games.write_text("price,seller_reserve,buyer_reserve\n60,50,100\n90,50,100\n,50,100\n")
    cattle("import", cattle.project, "people", games, "--game", "bargaining")
    options = "--with people --metric deal_rate --against experiment"
    filters = "--only opener=buyer --only seller.exponent=1.0"
    rows = plotted(cattle, "cattle", *options.split(), *filters.split())
    assert [(row["x_category"], row["n"]) for row in rows] == [
        ("cattle (scripted)", "12"),
        ("people (imported)", "3"),
    ]
    assert float(rows[1]["y"]) == pytest.approx(2 / 3)
    assert "Only opener: Buyer, or not set." in caption(cattle)

    plotted(cattle, "cattle", "price-vs-value", "--with", "people")
    assert "Experiment: cattle (scripted)." in caption(cattle)
    assert "Imported results" not in caption(cattle)


def test_a_level_that_is_not_set_keeps_its_place_in_a_label(cli, tmp_path):
    cli.run(bargaining(vary={"rules.max_messages": [4, 6]}))
    games = tmp_path / "people.csv"
    games.write_text("price,seller_reserve,buyer_reserve,room\n60,50,100,4\n90,50,100,5\n")
    cli("import", cli.project, "people", games, "--game", "bargaining", "--factor", "room")
    labels = {row["series"] for row in plotted(cli, "cattle", "surplus", "--with", "people")}
    assert {"cattle (scripted), 4", "people (imported); –; 4"} <= labels


def test_another_experiment_has_the_level_that_it_was_played_with(cattle):
    cattle.run({"name": "soft", "game": "bargaining", "replications": 5, "agents": SOFT})
    options = "--with soft --metric seller_share --against seller.exponent --only experiment=soft"
    assert [
        (row["x_category"] or row["x"], row["n"])
        for row in plotted(cattle, "cattle", *options.split())
    ] == [("2", "5")]


def test_a_setting_that_is_idle_in_some_conditions_does_not_split_a_line(cli):
    cli.run(bargaining(name="varied", vary={"agents.seller.exponent": [0.5, 3]}))
    cli.run(bargaining(name="fixed", vary={"rules.max_messages": [4, 10]}))
    rows = plotted(cli, "fixed", "--with", "varied", "--metric=price", "--against=max_messages")
    assert [row["x"] for row in rows if row["series"] == "fixed (scripted), 1"] == ["4", "10"]


def test_an_overlay_names_the_settings_that_differ_and_counts_only_what_is_drawn(cli):
    for name, runs, limit in ("long", 7, 12), ("short", 4, 6):
        rules = {"max_messages": limit}
        cli.run(
            {"name": name, "game": "bargaining", "replications": runs, "seed": runs}
            | {"rules": rules}
        )
    plotted(cli, "long", "ends", "--with", "short")
    assert "n = 4 to 7 per condition." in caption(cli)
    assert "They differ in max messages (long: 12; short: 6)." in caption(cli)
    rows = plotted(cli, "long", "ends", "--with", "short", "--hide", "long (scripted)")
    assert {row["n"] for row in rows} == {"4"}
    assert "Scripted agents; n = 4. " in caption(cli)
    assert "Not drawn, and not in n: long (scripted)." in caption(cli)


def test_a_line_stays_hidden_when_more_runs_change_its_slope(cli):
    vary = {"agents.crowd.count": [4, 6, 9], "agents.crowd.pi": [0.9, 1]}
    cli.run(naming(replications=3, vary=vary))
    first, second = sorted({row["series"] for row in plotted(cli, "naming", "time-vs-size")})
    cli("figure", cli.project, "naming", "time-vs-size", "--hide", first, "--save", "F")
    cli("extend", cli.project, "naming", "--replications", 6)
    (shown,) = {row["series"] for row in plotted(cli, "--saved", "F")}
    assert shown != second and shown.startswith("1: slope")


def test_a_saved_ranking_is_not_taken_over_by_a_new_level(cli):
    vary = {"rules.max_messages": [10]}
    agents = {"firm": {"exponent": 0.2}, "soft": {"exponent": 3}}
    cli.run(bargaining(replications=3, tournament={}, agents=agents, vary=vary))
    before = plotted(cli, "cattle", "ranking", "--save", "F")
    cli("extend", cli.project, "cattle", "--level", "max_messages=4")
    assert plotted(cli, "--saved", "F") == before


def test_saved_figures(cattle):
    view = ["--colour", "opener", "--hide", "Buyer", "--title", "甲", "--title", "B"]
    direct = plotted(cattle, "cattle", "surplus", "ends", *view, "--width-mm", 200, "--save", "One")
    assert {row["panel"] for row in direct} == {"a", "b"}
    assert "Buyer" not in {row["series"] for row in direct}
    picture = (cattle.folder / "f.svg").read_bytes()

    cattle("figures", "rename", cattle.project, "One", "图 1")
    assert plotted(cattle, "--saved", "图 1") == direct
    assert (cattle.folder / "f.svg").read_bytes() == picture
    listed = cattle("figures", "list", cattle.project).output.decode()
    assert listed == "图 1\tsurplus (cattle); ends (cattle)\n"

    again = ["figure", cattle.project, "--saved", "图 1", "--y-range", ":50%", "--save", "图 1"]
    assert "--replace" in cattle(*again, status=BAD_INPUT).errors
    cattle(*again, "--replace")
    spec = json.loads(cattle("figures", "show", cattle.project, "图 1").output)
    assert (spec["width_mm"], spec["views"][1]["y_range"]) == (200, [None, 0.5])

    cattle("figures", "delete", cattle.project, "图 1")
    assert cattle("figures", "list", cattle.project).output == b""


def test_damaged_figures_are_listed_and_refused(cattle):
    view = {"experiments": [1], "chart": "ends"}
    specs = ["{", {"views": [7]}, {"views": [view], "width_mm": "wide"}, {"views": [view] * 27}]
    for name, spec in enumerate(specs):
        text = spec if isinstance(spec, str) else json.dumps(spec)
        cattle.sql("INSERT INTO figures (name, spec) VALUES (?, ?)", name, text)
    assert cattle("figures", "list", cattle.project).output.count(b"cannot be read") == len(specs)
    refused = cattle("figure", cattle.project, "--saved", "2", "-o", "f.svg", status=BAD_INPUT)
    assert "width" in refused.errors


@pytest.mark.slow
def test_bad_views_change_nothing(cattle):
    cattle.run({"name": "cars", "game": "lemons", "replications": 1})
    before = cattle.files()
    for options, cause in [
        ("surplus --colour model", "there are experiment, seller.exponent, opener"),
        ("surplus --only opener=nobody", "it has Buyer; Seller"),
        ("surplus --with cars", "different games"),
        ("surplus --against opener", "--against needs --metric"),
        ("surplus --hide Nobody", "has no “Nobody”"),
        ("surplus --x-range 0,5:1", "LOW:HIGH"),
        ("surplus --title a --title b", "once for each chart"),
        ("--metric profit", "deal_rate"),
        ("--metric deal_rate --against opener --facet opener", "runs along"),
    ]:
        command = ["figure", cattle.project, "cattle", *options.split(), "--save", "A"]
        assert cause in cattle(*command, "-o", "f.svg", status=BAD_INPUT).errors
    assert cattle.files() == before


@pytest.mark.slow
def test_export_all_has_each_ranking_and_each_scored_item(cli):
    agents = {"firm": {"exponent": 0.2}, "soft": {"exponent": 3}}
    vary = {"rules.max_messages": [4, 10]}
    cli.run(bargaining(replications=3, tournament={}, agents=agents, vary=vary))
    cli.run({"name": "cars", "game": "lemons", "replications": 4})
    score(cli, by_keywords("honesty"))
    cli("export-all", cli.project, "paper")
    for stem, options in [
        ("ranking*4", "cattle ranking --condition max_messages=4"),
        ("heat-map-buyer*10", "cattle heat-map-buyer --condition max_messages=10"),
        ("p-support", "cars support --pass p"),
    ]:
        (path,) = cli.folder.glob(f"paper/*/figures/{stem}.plotted.csv")
        assert read_csv(path.read_bytes()) == plotted(cli, *options.split()) != []
