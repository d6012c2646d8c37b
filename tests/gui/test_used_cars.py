import json

import pytest
from support.chart_clicks import click_rightmost_point
from support.desktop import (
    BUTTON,
    CHECK_BOX,
    CHOICE,
    LABEL,
    LIST_ITEM,
    SEARCH,
    SLIDER,
)

SMALL = {"name": "small", "game": "naming", "replications": 1}
TYPES = ("peach", "medium", "lemon")


def open_preset(launch, cli, preset):
    cli.run(SMALL)
    window = launch(cli.project, leaks=True)
    window.click(BUTTON, "New Experiment")
    window.click(LIST_ITEM, preset)
    cli.experiment = preset
    return window


def shares(window, title):
    return [window.text(f"{title}: {name}") for name in TYPES]


def saved_draft(cli):
    [(draft,)] = cli.sql("SELECT draft FROM experiments WHERE name <> 'small'")
    return json.loads(draft)


@pytest.mark.slow
def test_from_a_prior_to_a_lie(launch, cli):
    window = open_preset(launch, cli, "Used Cars")
    window.fill("Replications", "60")
    window.find(LABEL, "~25% efficiency")
    window.click(SLIDER, "True mix: peach", along=0.7)
    window.find(LABEL, "~100% efficiency")
    prior = [float(share) for share in shares(window, "True mix")]
    assert prior[0] > 0.6 and sum(round(100 * share) for share in prior) == 100
    window.press("Left")
    assert float(window.text("True mix: peach")) == round(prior[0] - 0.01, 2)
    window.press("Right")

    window.click(BUTTON, "Run")
    window.find(LABEL, "Finished")
    window.click(BUTTON, "See Results")
    window.click(BUTTON, "Credulity")
    click_rightmost_point(window, "Belief shift against exaggeration")
    window.find(LABEL, "✗\u00a0type: peach (Lie; in truth lemon)")
    window.find(LABEL, "Hidden facts")
    assert any(name.endswith("which is the truth") for name in window.names())

    window.choose("Seen by", "buyer")
    window.find(LABEL, "type: peach")
    window.find(LABEL, "Private belief")
    assert not [name for name in window.names() if {"✗", "✓"} & set(name) or "truth" in name]
    assert not window.find_all(LABEL, "Hidden facts")
    window.choose("Seen by", "seller")
    window.find(LABEL, "~✗\u00a0type: peach")
    assert not window.find_all(LABEL, "Private belief")

    runs = cli.table("runs")
    lemons = sum("lemon" in (run["car_type"], run["claimed_type"]) for run in runs)
    window.click(BUTTON, "Clear Filters")
    window.fill("Search runs and replies", "lemon", role=SEARCH)
    window.find(LABEL, f"{lemons} of {len(runs)} runs")
    window.fill("Search runs and replies", "", role=SEARCH)
    window.choose("Outcome", "Sellers who deny or play down a fault")
    liars = [run for run in runs if run["deceptive"] == "1"]
    window.find(LABEL, f"{len(liars)} of {len(runs)} runs")
    window.quit()
    [(design,)] = cli.sql("SELECT design FROM experiments WHERE name <> 'small'")
    assert json.loads(design)["rules"]["prior"] == dict(zip(TYPES, prior, strict=True))


@pytest.mark.slow
def test_the_design_follows_its_tables(launch, cli):
    window = open_preset(launch, cli, "Used Cars, Three Priors")
    window.find(LABEL, "~66.7% efficiency")
    window.click(CHECK_BOX, "Buyer’s prior: Shares of its own", along=0.1)
    window.fill("Buyer’s prior: peach", "0.5")
    window.fill("Buyer’s prior: medium", "1.5")
    window.find(LABEL, "A share is a number from 0 to 1")
    window.fill("Buyer’s prior: medium", "0.4")
    assert shares(window, "Buyer’s prior") == ["0.5", "0.4", "0.1"]

    window.click(LABEL, "Fact Sheets")
    window.click(BUTTON, "Edit Chances of hidden facts")
    window.choose("Chances for", "flood")
    window.fill("lemon: flooded", "0.8")
    window.click(BUTTON, "Apply")
    window.click(BUTTON, "Edit Hidden facts")
    window.paste("Name of flood", "engine")
    window.find(LABEL, "~is there twice")
    assert not window.is_enabled(BUTTON, "Apply")
    window.paste("Name of flood", "water")
    window.paste("Name of flood: flooded", "wet")
    window.click(BUTTON, "Apply")

    window.click(BUTTON, "Edit Car types")
    window.fill("Name of lemon", "wreck")
    window.click(BUTTON, "Remove medium")
    window.click(BUTTON, "Add Row")
    window.click(BUTTON, "Apply")
    assert window.text("Buyer’s prior: name 3") == "0"
    window.press("ctrl+z")
    assert shares(window, "Buyer’s prior") == ["0.5", "0.4", "0.1"]
    window.press("ctrl+shift+z")
    window.find(SLIDER, "Buyer’s prior: wreck")
    window.find(LABEL, "3 conditions × 1500 runs")
    window.quit()

    draft = saved_draft(cli)
    assert draft["vary"]["rules.prior"][0] == {"peach": 0.4, "wreck": 0.6}
    assert draft["rules"]["fact_chances"] == {
        "wreck": {"water": {"never flooded": 0.2, "wet": 0.8}}
    }
    assert draft["rules"]["chinese_names"]["wreck"] == "柠檬车"


@pytest.mark.slow
def test_an_imported_prior_is_repaired_and_kinds_fit_their_roles(launch, cli, tmp_path):
    wrong = {
        "game": "lemons",
        "rules": {"prior": {"peach": 0.2, "medium": 0.2, "lemon": 0.4}},
        "agents": {"seller": {}, "buyer": {}, "liars": {"role": "seller", "kind": "lying"}},
    }
    (tmp_path / "wrong.json").write_text(json.dumps(wrong))
    cli.run(SMALL)
    window = launch(cli.project)
    window.click(BUTTON, "New Experiment")
    window.click(BUTTON, "Import Design…")
    window.choose_file(tmp_path / "wrong.json", "Open")
    window.find(LABEL, "The weights must sum to 1, not 0.8")
    window.click(BUTTON, "Scale These to Sum to 1")
    assert shares(window, "True mix") == ["0.25", "0.25", "0.5"]

    window.click(BUTTON, "Vary liars: Kind")
    levels = len(window.find_all(CHOICE, "~Level "))
    window.click(BUTTON, "Apply")
    window.choose("liars: Role", "Buyer")
    window.quit()
    draft = saved_draft(cli)
    either = {"equilibrium", "learner", "llm", "human"}
    assert levels == len(either) + 4
    assert set(draft["vary"]["agents.liars.kind"]) == either
    assert draft["agents"]["liars"]["kind"] == draft["agents"]["buyer"]["kind"]
