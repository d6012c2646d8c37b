"""Every column of every table is in the codebook, with the type that its cells have."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from support.cli import BAD_INPUT, read_csv
from support.designs import bargaining, conventions
from support.scoring import judged, pass_table, score, talk
from support.tables import column, grouped

DATA = Path(__file__).parents[2] / "data"
GAMES = sorted({json.loads(path.read_text())["game"] for path in DATA.glob("presets/*.json")})
LISTED = "end", "action", "status", "test", "interval_kind", "car_type"
CELLS = {
    "integer": r"(-?\d+)?",
    "number": r"(-?[\d.]+(e[-+]?\d+)?)?",
    "text": r"(?s)-\d+|(?![-=+@]).*",
}


def check_table(entries, data):
    header = next(csv.reader(io.StringIO(data.decode())))
    entries = [entry for entry in entries if entry["metric"] == ""]
    assert column(entries, "column") == header
    rows = read_csv(data)
    for entry in entries:
        assert len(entry["meaning"]) > 4 and not re.search("[{}]|SIDE", str([*entry.values()]))
        cells = set(column(rows, entry["column"]))
        assert all(re.fullmatch(CELLS[entry["type"]], cell) for cell in cells), entry
        if entry["type"] == "text" and entry["column"] in LISTED:
            assert cells - {""} <= set(entry["unit_or_values"].split(", ")), entry


def check_every_table(cli, *options, but=()):
    def export(table, **keys):
        return cli("export", cli.project, cli.experiment, table, *options, **keys)

    book = grouped(read_csv(export("codebook").output), "table")
    tables = export("?", status=BAD_INPUT).errors.split(" has ")[-1].strip().split(", ")
    assert set(tables) == set(book) - {"power", "plotted"}
    for table in set(tables) - set(but):
        check_table(book[table], export(table).output)
    return book


@pytest.mark.parametrize("game", GAMES)
def test_a_games_tables_and_metrics_are_all_there(cli, game):
    group = {"naming": "crowd", "conventions": "crowd", "auction": "bidders"}.get(game)
    vary = {f"agents.{group}.count": [3, 4]} if group else {"arm": {"levels": {"a": {}, "b": {}}}}
    cli.run({"name": game, "game": game, "replications": 2, "vary": vary})
    book = check_every_table(cli)
    metrics = {metric.split(".")[0] for metric in column(cli.table("summary"), "metric")}
    assert metrics == set(column(book["summary"], "metric")) - {""}


def test_a_metric_is_defined_by_its_estimator(cli):
    cli.run({"name": "cars", "game": "lemons", "replications": 1})
    book = {row["metric"]: row for row in cli.table("codebook")}
    assert "sum of lies over the sum of reported_faults" in book["lie_rate"]["meaning"]
    assert "the share of valid runs that end in deal" in book["deal_rate_by_type"]["meaning"]
    assert book["price_by_type"]["unit_or_values"] == "money"


@pytest.mark.slow
def test_the_tables_of_power_and_of_figures_are_there(cli):
    cli.run(bargaining(vary={"rules.opener": ["seller", "buyer"]}))
    book = grouped(cli.table("codebook"), "table")
    check_table(book["power"], cli("power", cli.project, "cattle", "--metric", "price").output)
    cli("figure", cli.project, "cattle", "surplus", "-o", "chart.svg")
    check_table(book["plotted"], cli.files()["chart.plotted.csv"])


@pytest.mark.slow
def test_a_tournaments_tables_are_there(cli):
    cli.run(json.loads((DATA / "presets/tournament.json").read_text()) | {"replications": 2})
    assert {"ranking", "pairings", "exploits"} < set(check_every_table(cli, but=["comparisons"]))


@pytest.mark.slow
def test_the_tables_of_models_and_passes_are_there(cli, server):
    talk(cli, server, replications=2, vary={"item": {"levels": {"a": {}, "b": {}}}})
    check_table(grouped(cli.table("codebook"), "table")["calls"], cli.export("calls"))
    score(cli, judged(server))
    book = check_every_table(cli, "--pass", "p")
    assert "vary.item" in column(book["verdicts"], "column") and pass_table(cli, "verdicts")


@pytest.mark.slow
def test_a_twins_report_has_its_codebook(cli):
    cli.run(conventions(replications=5, agents={"crowd": {"count": 4}}))
    cli("twin", cli.project, cli.experiment, "--report", "report", "--format", "svg")
    files = {path.stem: path.read_bytes() for path in cli.folder.glob("report/*.csv")}
    book = grouped(read_csv(files["codebook"]), "table")
    assert set(book) == {name for name in files if "." not in name}
    for table, entries in book.items():
        check_table(entries, files[table])
