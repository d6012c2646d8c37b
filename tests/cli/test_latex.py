"""Tables as LaTeX: their numbers are those of the CSV, and they fit a page."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support.cli import BAD_INPUT
from support.designs import bargaining, lemons, model_bargaining, naming
from support.model_server import legal_reply
from support.scoring import by_keywords, score

AWKWARD = r"[50%] & $x_1^2 #{a}~\b <c> --d"
OPENERS = {"rules.opener": ["seller", "buyer"]}
TOURNAMENT = json.loads((Path(__file__).parents[2] / "data/presets/tournament.json").read_text())
NUMBER = r"(?:\$-\$)?\d[\d.]*(?:\\,\d{3})*(?:\.\d+)?"


def latex(cli, table, *options):
    cli("export", cli.project, cli.experiment, table, "-o", "table.tex", *options)
    return (cli.folder / "table.tex").read_text()


def rows_of(source):
    """The cells of each row that has an estimate."""
    lines = [line for line in source.splitlines() if " & " in line and "interval" not in line]
    return [line.removesuffix(r" \\").removeprefix(r"\quad ").split(" & ") for line in lines]


def check_rounding(cells, row, *keys):
    shown = re.findall(NUMBER, " ".join(cells))
    shown = [number.replace("$-$", "-").replace(r"\,", "") for number in shown]
    decimals = len(shown[0].partition(".")[2])
    assert shown == [f"{float(row[key]):.{decimals}f}" for key in keys]
    return decimals


def test_a_summary_has_the_chosen_estimates_with_the_digits_that_they_support(cli):
    cli.run(lemons(replications=60, vary=OPENERS))
    for metric, most_decimals in ("price", 0), ("deal_rate_by_type.lemon", 3):
        source = latex(cli, "summary", "--metric", metric)
        exact = [row for row in cli.table("summary") if row["metric"] == metric]
        assert len(rows_of(source)) == len(exact) == 2
        for (_, n, *estimate), row in zip(rows_of(source), exact, strict=True):
            assert n == row["n"]
            assert check_rounding(estimate, row, "estimate", "low", "high") <= most_decimals
        assert "Scripted agents" in source and r"\toprule" in source


def test_what_is_missing_is_not_available_with_the_reason(cli):
    cli.run(bargaining(replications=1, rules={"seller_reserve": 100, "buyer_reserve": 50}))
    source = latex(cli, "summary", "--metric", "price", "--metric", "seller_payoff")
    price, payoff = rows_of(source)
    assert price[1:] == ["0", r"\multicolumn{2}{c}{not available\rlap{\textsuperscript{a}}}"]
    assert payoff[1:] == ["1", "0", r"not available\rlap{\textsuperscript{b}}"]
    notes = re.findall(r"^\\textsuperscript\{.\}\\,(.*?)(?:\\par)?$", source, re.MULTILINE)
    summary = cli.summary()
    assert len(notes) == 2 and summary["all", "price"]["note"].endswith(notes[0])


def test_comparisons_and_rankings_have_the_numbers_of_their_tables(cli):
    cli.run(bargaining(replications=30, vary={"agents.seller.exponent": [0.5, 0.6, 2]}))
    exact = [row for row in cli.table("comparisons") if row["metric"] == "price"]
    source = latex(cli, "comparisons", "--metric", "price")
    assert len(exact) == 3 and "Paired t" in source
    for (_, n, effect, interval, _, holm), row in zip(rows_of(source), exact, strict=True):
        assert n == f"{row['n']}, {row['reference_n']}"
        check_rounding([effect, interval], row, "effect", "low", "high")
        p = float(row["p_holm"])
        assert holm == ("$<$0.001" if p < 0.001 else f"{p:.3f}")

    cli.run(TOURNAMENT | {"replications": 5})
    for cells, row in zip(rows_of(latex(cli, "ranking")), cli.table("ranking"), strict=True):
        assert cells[0].startswith(f"{row['rank']}. ")
        check_rounding(cells[2:4], row, "score", "low", "high")


def test_text_stays_text_and_mistakes_are_named(cli):
    cli.run(bargaining(name="50% & more", vary={"arm": {"levels": {AWKWARD: {}, "中文": {}}}}))
    source = latex(cli, "summary", "--metric", "price")
    assert r"{[}50\%{]} \& \$x\_1\textasciicircum{}2 \#\{a\}\textasciitilde{}" in source
    assert r"50\% \& more" in source and source.startswith("% Has characters that pdfLaTeX lacks")
    for options, message in [
        (["runs", "-o", "no.tex"], "only summary"),
        (["summary", "-o", "no.tex", "--metric", "prize"], "prize"),
        (["summary", "-o", "no.csv", "--metric", "price"], "FILE.tex"),
    ]:
        refusal = cli("export", cli.project, cli.experiment, *options, status=BAD_INPUT)
        assert message in refusal.errors
    assert sorted(cli.files()) == ["study.chaffer", "table.tex"]


@pytest.mark.slow
@pytest.mark.skipif(shutil.which("pdflatex") is None, reason="needs pdflatex and booktabs")
@pytest.mark.parametrize("points", [10, 12])
def test_tables_compile_and_fit_a_page(cli, server, points):
    long = "a_level_with_a_very_long_name/that-goes-on " * 3
    awkward = {"arm": {"levels": {AWKWARD: {}, long.strip(): {}, "W" * 60: {}}}}
    server.respond = lambda request: "Hm." if request.seed % 5 == 0 else legal_reply(request)
    sources = []
    for design in (
        bargaining(name="one"),
        lemons(name="cars", replications=30, vary=OPENERS | awkward),
        naming(rules={"max_steps": 500}, vary={"agents.crowd.count": [10, 20, 40]}),
        model_bargaining(server, replications=12, vary=OPENERS, on_bad_reply={"reasks": 0}),
    ):
        cli.run(design)
        tables = ["summary", "comparisons"] if "vary" in design else ["summary"]
        sources += [latex(cli, table) for table in tables]
    cli.experiment = "cars"
    score(cli, by_keywords("honesty"))
    sources.append(latex(cli, "summary", "--pass", "p"))
    cli.run(TOURNAMENT | {"replications": 5})
    sources.append(latex(cli, "ranking"))
    (cli.folder / "paper.tex").write_text(
        rf"\documentclass[{points}pt]{{article}}\usepackage{{booktabs,tabularx}}\begin{{document}}"
        + "\n\\clearpage\n".join(["", *sources, r"\end{document}"])
    )
    log = subprocess.check_output(
        ["pdflatex", "-interaction=nonstopmode", "paper.tex"], cwd=cli.folder
    ).decode(errors="replace")
    assert "Overfull" not in log and "Float too large" not in log
    text = subprocess.check_output(["pdftotext", cli.folder / "paper.pdf", "-"], text=True)
    assert "[50%] & $x" in text
