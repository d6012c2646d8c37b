"""Tables and figures as files."""

import re
import resource
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image
from pytest import approx
from support.cli import finish
from support.designs import bargaining, model_bargaining, model_naming, naming
from support.tables import cells, column

LEAST_COLUMNS = {
    ("cattle", "runs"): "replication end messages price seller_reserve buyer_reserve seller_share "
    "true_value",
    ("cattle", "moves"): "replication step agent action price message thought",
    ("cattle", "summary"): "metric n estimate low high",
    ("naming", "runs"): "replication end steps peak_words peak_names winner",
    ("naming", "moves"): "replication step agent action name message thought listener success",
    ("naming", "series"): "replication step consensus names words success_rate entropy",
}


def test_tables_have_their_published_columns_and_order(cli):
    varied = {"cattle": "rules.max_messages", "naming": "agents.crowd.count"}
    cli.run(bargaining(replications=11, vary={varied["cattle"]: [10, 9]}))
    cli.run(naming(replications=11, vary={varied["naming"]: [10, 9]}))
    for (experiment, table), columns in LEAST_COLUMNS.items():
        rows = cli.table(table, experiment)
        assert set(rows[0]) >= {"condition", varied[experiment], *columns.split()}
        keys = [key for key in (varied[experiment], "replication", "step") if key in rows[0]]
        order = [tuple(map(int, row)) for row in cells(rows, *keys)]
        assert order == sorted(order) and order[0] == (9, 1, 1)[: len(keys)]
        assert set(column(rows, "played_by")) == {"scripted"}


def test_awkward_text_survives_and_no_cell_is_a_formula(cli, server):
    plain = ['Say "moo", twice', "two\nlines", "two\r\nlines", "成交 🐄", "a=b", "a;=b"]
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", '=T("a,b")', "＝1+1"]
    texts = plain + formulas
    server.respond = lambda request: {
        "message": texts[request.number],
        "price": 200 if request.is_seller else 50,
    }
    vary = {'=odd, "name"': {"levels": {"@level": {}}}}
    cli.run(model_bargaining(server, replications=1, vary=vary, rules={"max_messages": 12}))
    moves = cli.table("moves")
    assert column(moves, "message") == plain + [f"'{formula}" for formula in formulas]
    assert moves[0]['\'=odd, "name"'] == "'@level"
    assert b',"a;=b",' in cli.export("moves")
    for table in "moves", "calls", "runs", "summary", "quality", "codebook":
        for row in cli.table(table):
            for cell in *row, *row.values():
                assert not cell.startswith(tuple("=+-@")) or re.fullmatch(r"-[\d.]+", cell)


def test_a_negative_number_stays_a_number(cli, server):
    server.respond = lambda request: {"price": 50}
    cli.run(model_bargaining(server, replications=1, rules={"seller_reserve": 80.5}))
    assert column(cli.table("runs"), "seller_payoff") == ["-30.5"]


def test_a_file_holds_what_is_printed_and_excel_gets_its_mark(cli):
    cli.run(bargaining())
    printed = cli.export("runs")
    assert printed.count(b"\r\n") == printed.count(b"\n") == 6
    (cli.folder / "plain.csv").write_text("older and longer " * 1000)
    cli("export", cli.project, "cattle", "runs", "-o", "plain.csv")
    cli("export", cli.project, "cattle", "runs", "-o", "für Excel.csv", "--excel")
    files = cli.files()
    del files[cli.project.name]
    assert files == {"plain.csv": printed, "für Excel.csv": b"\xef\xbb\xbf" + printed}


def test_an_export_that_is_killed_leaves_no_half_of_a_table(cli):
    cli.run(bargaining(replications=3000))
    (cli.folder / "old.csv").write_text("old")
    for name in "old.csv", "new.csv":
        killed = subprocess.run(
            [cli.program, "export", cli.project, "cattle", "moves", "-o", cli.folder / name],
            env=cli.environment,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
            capture_output=True,
            check=False,
        )
        assert killed.returncode != 0
    assert cli.files()["old.csv"] == b"old" and "new.csv" not in cli.files()


def test_a_reader_that_stops_early_leaves_nothing_behind(cli):
    cli.run(bargaining(replications=3000))
    process = cli.start("export", cli.project, "cattle", "moves")
    assert process.stdout.readline().startswith(b"condition,")
    process.stdout.close()
    assert finish(process).errors == ""
    assert list(cli.files()) == [cli.project.name]


@pytest.mark.parametrize(
    ("design", "chart", "options", "size", "dpi"),
    [
        (bargaining(), "surplus", [], (1890, 1299), 300),
        (bargaining(), "price-vs-value", ["--dpi", 96], (605, 416), 96),
        (naming(), "consensus", ["--width-mm", 127, "--height-mm", 50.8], (1500, 600), 300),
    ],
)
def test_a_png_has_its_size_and_records_its_dpi(cli, design, chart, options, size, dpi):
    cli.run(design)
    cli("figure", cli.project, cli.experiment, chart, "-o", "chart.png", *options)
    with Image.open(cli.folder / "chart.png") as image:
        assert image.size == size
        assert image.info["dpi"] == approx((dpi, dpi), abs=0.02)
        assert any(max(rgb) - min(rgb) > 80 for _, rgb in image.convert("RGB").getcolors(1 << 24))


def test_a_figure_says_who_played_and_how_many_runs_it_shows(cli):
    cli.run(bargaining(replications=12, vary={"agents.seller.exponent": [0.2, 2]}))
    cli("figure", cli.project, "cattle", "surplus", "-o", "chart.pdf")
    text = subprocess.check_output(["pdftotext", cli.folder / "chart.pdf", "-"], text=True)
    for words in "Scripted agents", "n = 12 per condition", "Even split", "seller exponent":
        assert words in text


def test_an_experiment_with_no_valid_run_still_has_figures(cli, server):
    server.respond = lambda request: "Hm."
    cli.run(model_bargaining(server, replications=1))
    cli.run(model_naming(server, replications=1, on_bad_reply={"then": "invalid"}))
    for chart in ("cattle", "surplus"), ("cattle", "price-vs-value"), ("naming", "consensus"):
        cli("figure", cli.project, *chart, "-o", "chart.svg")
        assert ElementTree.parse(cli.folder / "chart.svg").getroot().tag.endswith("svg")
