"""Metrics against factors, overlays and saved figures, checked by the data beside each figure."""

import json

import pytest
from support.cli import BAD_INPUT, read_csv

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
    assert "Only opener: Buyer." in caption(cattle)

    plotted(cattle, "cattle", "price-vs-value", "--with", "people")
    assert "Experiment: cattle (scripted)." in caption(cattle)
    assert "Imported results" not in caption(cattle)


def test_another_experiment_has_the_level_that_it_was_played_with(cattle):
    cattle.run({"name": "soft", "game": "bargaining", "replications": 5, "agents": SOFT})
    options = "--with soft --metric seller_share --against seller.exponent --only experiment=soft"
    assert [
        (row["x_category"] or row["x"], row["n"])
        for row in plotted(cattle, "cattle", *options.split())
    ] == [("2", "5")]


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
