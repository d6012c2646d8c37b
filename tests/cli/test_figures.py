"""Figures on paper, and the data and caption that come with them."""

import re
import shutil
import subprocess
from collections import Counter

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat
from pytest import approx
from scipy import stats
from support.cli import BAD_INPUT, read_csv
from support.designs import bargaining, lemons, model_bargaining, naming

POINTS_PER_MM = 72 / 25.4
EXPONENT = "agents.seller.exponent"
NOISY = {side: {"kind": "time-dependent", "temperature": 0.5} for side in ("seller", "buyer")}


def cattle(exponents=(0.2, 5), replications=20):
    return bargaining(replications=replications, agents=NOISY, vary={EXPONENT: list(exponents)})


def draw(cli, chart, name="f.svg", *options, status=0):
    return cli("figure", cli.project, cli.experiment, chart, "-o", name, *options, status=status)


def plotted(cli, chart, mark):
    draw(cli, chart)
    return [row for row in read_csv(cli.files()["f.plotted.csv"]) if row["mark"] == mark]


def numbers(row, *keys):
    return [float(row[key]) for key in keys]


def call(cli, *command):
    return subprocess.check_output(command, cwd=cli.folder, text=True)


def test_one_column_is_89_mm_with_text_in_true_points(cli):
    levels = {"固执": {EXPONENT: 0.2}, "=SUM(A1)": {EXPONENT: 5}}
    cli.run(cattle() | {"vary": {"temper": {"levels": levels}}})
    draw(cli, "surplus", "f.pdf", "--preset", "one-column", "--font-pt", 7, "--bare", "--excel")
    page = re.search(r"Page size: +(\S+) x", call(cli, "pdfinfo", "f.pdf"))
    assert float(page[1]) / POINTS_PER_MM == approx(89, abs=0.001)

    # A zoom of 3 is the most that poppler takes, and it rounds sizes to whole numbers.
    xml = call(cli, "pdftohtml", "-xml", "-stdout", "-zoom", "3", "-i", "f.pdf")
    font = re.search(r'font="(\d+)">Seller’s share of the surplus<', xml)[1]
    assert f'<fontspec id="{font}" size="21"' in xml
    assert "Scripted" not in xml and "is split" not in xml
    fonts = call(cli, "pdffonts", "f.pdf").splitlines()[2:]
    assert all(font.split()[-5] == "yes" for font in fonts)
    if call(cli, "fc-list", ":lang=zh-cn"):
        assert "固执" in xml

    files = cli.files()
    assert "How the surplus is split" in files["f.caption.txt"].decode()
    assert "Scripted agents; n = 20 per condition" in files["f.caption.txt"].decode()
    assert files["f.plotted.csv"].startswith("\ufeffpanel,".encode())
    assert {"固执", "'=SUM(A1)"} <= {row["series"] for row in read_csv(files["f.plotted.csv"])}

    draw(cli, "surplus", "f.png", "--preset", "one-column", "--dpi", 600, "--alone")
    with Image.open(cli.folder / "f.png") as image:
        assert image.width == 2102 and image.info["dpi"] == approx((600, 600), abs=0.02)


def test_points_and_bins_are_the_runs(cli):
    cli.run(cattle())
    deals = [run for run in cli.table("runs") if run["end"] == "deal"]
    assert sorted(
        (row["series"], row["replication"], row["x"], row["y"])
        for row in plotted(cli, "price-vs-value", "point")
    ) == sorted((r[EXPONENT], r["replication"], r["true_value"], r["price"]) for r in deals)

    bins = plotted(cli, "surplus", "bin")
    assert sum(int(row["n"]) for row in bins) == len(deals) > 30
    for row in bins:
        shares = [float(r["seller_share"]) for r in deals if r[EXPONENT] == row["series"]]
        count = sum(float(row["start"]) <= share < float(row["end"]) for share in shares)
        assert numbers(row, "n", "y") == approx([count, count / len(shares)])


def test_bars_and_cells_are_the_summary_and_the_runs(cli):
    cli.run(lemons("lying", "sceptical"))
    summary = {row["metric"]: row for row in cli.table("summary")}
    bars = plotted(cli, "price-by-type", "bar")
    assert len(bars) > 1
    for bar in bars:
        (row,) = (r for m, r in summary.items() if "price" in m and bar["x_category"] in m)
        assert [bar[key] for key in ("y", "y_low", "y_high", "n")] == [
            row[key] for key in ("estimate", "low", "high", "n")
        ]

    runs = cli.table("runs")
    types = Counter(run["car_type"] for run in runs)
    cells = plotted(cli, "claims", "cell")
    assert {cell["y_category"]: int(cell["n"]) for cell in cells} == types
    for cell in cells:
        pair = cell["y_category"], cell["x_category"]
        count = sum((run["car_type"], run["claimed_type"]) == pair for run in runs)
        wilson = stats.binomtest(count, types[pair[0]]).proportion_ci(method="wilson")
        assert numbers(cell, "value", "value_low", "value_high") == approx(
            [count / types[pair[0]], *wilson], abs=1e-6
        )


def test_stacks_are_the_ends_of_the_runs(cli):
    design = cattle([0.1, 0.2, 0.5, 1, 5], 10) | {"rules": {"max_messages": 6}}
    cli.run(design)
    ends = Counter((run[EXPONENT], run["end"]) for run in cli.table("runs"))
    parts = plotted(cli, "ends", "stack")
    assert {
        (part["y_category"], part["series"].lower()): round(float(part["x"]) * 10)
        for part in parts
        if float(part["x"]) > 0
    } == ends
    for part in parts:
        assert float(part["end"]) - float(part["start"]) == approx(float(part["x"]))


def test_a_curve_is_the_series_and_a_network_has_its_agents(cli):
    ring = {"network": {"kind": "ring"}}
    cli.run(naming(rules=ring))
    steps = [row for row in cli.table("series") if row["step"] == "2"]
    (point,) = (row for row in plotted(cli, "names", "line") if row["x"] == "2")
    mean = sum(float(row["names"]) for row in steps) / len(steps)
    assert numbers(point, "y", "n") == approx([mean, 5])

    assert sorted(row["value"] for row in plotted(cli, "network", "node")) == list("123456")
    edges = [row for row in read_csv(cli.files()["f.plotted.csv"]) if row["mark"] == "edge"]
    assert sorted(edge[key] for edge in edges for key in ("start", "end")) == sorted("123456" * 2)


def test_only_the_panels_that_fit_are_in_the_data(cli):
    vary = {"rules.max_messages": [4, 6, 8, 10, 12, 14]}
    cli.run({"game": "bundles", "replications": 1, "vary": vary})
    for height, all_fit in (("--height-mm", 45), False), ((), True):
        draw(cli, "offers", "f.pdf", "--width-mm", 89, *height, "--bare")
        facets = {row["facet"] for row in read_csv(cli.files()["f.plotted.csv"])}
        text = call(cli, "pdftotext", "f.pdf", "-")
        assert facets == set(re.findall(r"\d+ \(run 1\)", text))
        assert facets and (len(facets) == 6) == all_fit


def test_several_charts_are_lettered_in_the_figure_its_data_and_its_caption(cli):
    cli.run(cattle())
    options = "ends", "messages", "--preset", "two-column", "--bare", "--hide", "5"
    draw(cli, "surplus", "f.pdf", *options)
    page = call(cli, "pdftotext", "-layout", "f.pdf", "-")
    assert page.split()[:3] == ["a", "b", "c"]
    rows = [row for row in read_csv(cli.files()["f.plotted.csv"]) if row["mark"] != "guide"]
    assert {(row["panel"], row["mark"], row["series"]) for row in rows} == {
        ("a", "bin", "0.2"),
        ("b", "bar", "0.2"),
        ("c", "bin", "0.2"),
    }
    caption = cli.files()["f.caption.txt"].decode()
    assert re.match(r"\(a\) How the surplus.*\(b\) How games ended.*\(c\) Messages", caption)


def test_a_caption_tells_of_invalid_runs_and_intervals(cli, server):
    server.respond = lambda request: "Hm."
    cli.run(model_bargaining(server, replications=2, on_bad_reply={"reasks": 0}))
    assert plotted(cli, "price-vs-value", "point") == []
    assert "2 invalid runs are left out" in cli.files()["f.caption.txt"].decode()
    draw(cli, "ends")
    assert "95% Wilson intervals" in cli.files()["f.caption.txt"].decode()


def test_what_is_cropped_away_is_not_in_the_data(cli):
    cli.run(cattle())
    draw(cli, "--metric=seller_share", "f.svg", "--against", EXPONENT, "--y-range", "0.6:")
    assert [row["x"] for row in read_csv(cli.files()["f.plotted.csv"])] == ["0.2"]
    draw(cli, "surplus", "f.svg", "--x-range", "0.7:")
    assert {row["mark"] for row in read_csv(cli.files()["f.plotted.csv"])} == {"bin"}


def test_panels_leave_the_name_of_their_line_to_the_key(cli):
    cli.run({"game": "double-auction", "replications": 1, "vary": {"rules.periods": [1, 2, 3]}})
    draw(cli, "supply-and-demand", "f.pdf", "--width-mm", 89)
    assert call(cli, "pdftotext", "f.pdf", "-").count("Equilibrium price") == 1


def test_only_what_an_export_left_is_replaced(cli):
    cli.run(bargaining())
    draw(cli, "ends", "f.svg", "--excel")
    draw(cli, "surplus")
    first = cli.files()
    assert b"surplus" in first["f.caption.txt"]
    edits = [
        ("f.caption.txt", b"Mine: " + first["f.caption.txt"]),
        ("f.caption.txt", first["f.caption.txt"] + b"Mine"),
        ("f.plotted.csv", first["f.plotted.csv"].replace(b",bin,", b",bar,", 1)),
    ]
    for name, edited in edits:
        (cli.folder / name).write_bytes(edited)
        before = cli.files()
        assert name in draw(cli, "ends", status=BAD_INPUT).errors
        assert cli.files() == before
        draw(cli, "surplus", "f.svg", "--replace")
        assert cli.files() == first

    assert "no room" in draw(cli, "ends", "g.pdf", "--font-pt", 40, status=BAD_INPUT).errors
    assert cli.files() == first


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("gs"), reason="ghostscript is not installed")
@pytest.mark.parametrize("chart", ["surplus", "offers", "price-vs-value", "ends"])
def test_eps_is_vector_and_looks_like_pdf(cli, chart):
    cli.run(cattle([0.5, 1, 2], 400))
    for name in "f.eps", "f.pdf":
        draw(cli, chart, name, "--width-mm", 127, "--height-mm", 101.6)
    call(cli, "gs", "-q", "-dSAFER", "-dEPSCrop", "-sDEVICE=pdfwrite", "-o", "eps.pdf", "f.eps")
    images = []
    for name in "eps", "f":
        call(cli, "pdftoppm", "-r", "150", "-singlefile", f"{name}.pdf", name)
        with Image.open(cli.folder / f"{name}.ppm") as image:
            images.append(image.filter(ImageFilter.BoxBlur(4)))
    assert b"/ImageType" not in cli.files()["f.eps"]
    difference = ImageStat.Stat(ImageChops.difference(*images))
    assert max(difference.mean) < 1 and max(high for _, high in difference.extrema) < 40
