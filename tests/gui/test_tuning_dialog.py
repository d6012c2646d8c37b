"""Exporting fine-tuning data from the window."""

import json

import pytest
from support.designs import bargaining
from support.desktop import BUTTON, LABEL, wait_for


@pytest.mark.slow
def test_the_counts_follow_the_options_and_the_folder_is_the_commands(launch, cli):
    cli.run(bargaining(replications=20, vary={"agents.seller.exponent": [1, 2]}))
    cli("export-tuning", cli.project, cli.experiment, "expected", "--role", "seller")
    expected = cli.folder / "expected"
    window = launch(cli.project)
    window.menu("Export Fine-Tuning Data…")
    window.choose("Role", "Seller")
    counts = json.loads((expected / "manifest.json").read_text())
    window.find(LABEL, str(counts["examples"]["train"]))

    window.fill("Least reward", "1000")
    window.find(LABEL, "~40 sides of games are left out")
    assert not window.is_enabled(BUTTON, "Export…")
    window.fill("Least reward", "")
    window.find(LABEL, str(counts["examples"]["train"]))

    window.click(BUTTON, "Export…")
    folder = cli.folder / "data"
    window.choose_file(folder)
    wait_for(folder.exists, "the folder")
    window.quit()
    for file in expected.iterdir():
        assert (folder / file.name).read_bytes() == file.read_bytes()
