"""Compare on the Results page, and the power calculator there and beside a pilot."""

import json

import pytest
from support.cli import read_csv
from support.designs import bargaining, lemons, model_bargaining
from support.desktop import BUTTON, IMAGE, LABEL, TAB, wait_for
from support.scoring import by_keywords, score

DIFFERENCE = "~Smallest difference that would matter"


def advice(cli, *options):
    return read_csv(cli("power", cli.project, "cattle", *options).output)[0]["replications"]


@pytest.mark.slow
def test_the_window_compares_as_the_command_does(launch, cli):
    agents = {side: {"kind": "zero-intelligence"} for side in ("seller", "buyer")}
    cli.run(bargaining(replications=40, agents=agents, vary={"rules.max_messages": [4, 8, 12]}))
    options = "--metric", "seller_payoff", "--baseline", "max_messages=8"
    rows = read_csv(cli("compare", cli.project, "cattle", *options).output)
    needed = advice(cli, *options, "--difference", "4")
    window = launch(cli.project, leaks=True)
    window.click(TAB, "Results")
    window.click(BUTTON, "Compare")
    window.find(LABEL, "max messages: 12 vs 4")
    window.choose("Metric to compare", "Seller’s payoff")
    window.choose("Family of tests", "Each against a baseline")
    window.choose("Baseline", "max messages: 8")
    window.find(LABEL, "4 vs 8")
    window.find(LABEL, f"{max(float(row['p_holm']) for row in rows):.3f}")
    window.find(IMAGE, "Seller’s payoff")
    window.click(BUTTON, "Replications Needed…")
    window.fill(DIFFERENCE, "4")
    window.find(LABEL, f"{needed} replications per condition, at no cost")
    window.click(BUTTON, "Close")
    window.quit()


@pytest.mark.slow
def test_scores_are_compared_and_their_plot_exported(launch, cli):
    cli.run(lemons("lying", vary={"agents.seller.rate": [0.2, 0.8]}))
    score(cli, by_keywords("honesty"))
    window = launch(cli.project, leaks=False)
    window.click(TAB, "Results")
    window.click(BUTTON, "Compare")
    window.choose("Results to compare", "Scores: p")
    window.find(IMAGE, "~Support by the fact sheet")
    window.choose("Metric to compare", "Exaggeration: yes")
    window.find(LABEL, "Exact McNemar")
    window.click(BUTTON, "Export the forest plot")
    window.click(BUTTON, "Export…")
    window.choose_file(cli.folder / "forest.pdf")
    wait_for((cli.folder / "forest.caption.txt").exists, "the caption")
    assert (cli.folder / "forest.caption.txt").read_text().startswith("Exaggeration: yes")
    window.quit()


@pytest.mark.slow
def test_a_pilot_says_how_many_replications_to_run(launch, cli, server):
    design = model_bargaining(server, vary={"rules.opener": ["buyer", "seller"]})
    cli.design_file.write_text(json.dumps(design))
    cli("pilot", cli.project, cli.design_file)
    needed = advice(cli, "--pilot", "--metric", "deal_rate", "--difference", "0.2")
    window = launch(cli.project)
    window.click(BUTTON, "Replications Needed…")
    window.fill(DIFFERENCE, "0.2")
    window.find(LABEL, f"~{needed} replications per condition")
    window.click(BUTTON, "Close")
    window.quit()
