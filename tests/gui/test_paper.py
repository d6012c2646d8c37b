"""From the example project to a paper's folder, and back for a reviewer who wants more."""

import pytest
from support.cli import read_csv
from support.designs import bargaining
from support.desktop import BUTTON, CHECK_BOX, LABEL, wait_for


def test_the_example_goes_to_an_export_all_folder(launch, cli):
    window = launch()
    window.click(BUTTON, "Open Example")
    window.find(LABEL, "Who believes a car seller")
    window.menu("Export All…")
    window.click(CHECK_BOX, "~Naming at three temperatures")
    window.click(CHECK_BOX, "~Who believes a car seller")
    window.click(BUTTON, "Export…")
    folder = cli.folder / "paper"
    window.choose_file(folder)
    wait_for(folder.exists, "the folder")
    window.quit()

    home = folder / "1-stubborn-and-soft-sellers"
    assert {path.name for path in folder.iterdir()} == {"README.txt", "record.chaffer", home.name}
    assert len(read_csv((home / "data" / "runs.csv").read_bytes())) == 3000
    assert (home / "figures" / "surplus.pdf").read_bytes().startswith(b"%PDF")
    assert "1,000 runs" in (home / "methods.txt").read_text().replace("1000", "1,000")
    cli("verify", folder / "record.chaffer")


@pytest.mark.slow
def test_an_extension_is_run_reported_and_shared(launch, cli, new_cli):
    sides = {"seller": {}, "buyer": {}}
    cli.run(bargaining(agents=sides, vary={"agents.seller.exponent": [1, 2]}))
    window = launch(cli.project)
    window.menu("Extend Experiment…")
    window.fill("Replications", "8")
    window.click(CHECK_BOX, "~Add")
    window.find(LABEL, "Adds 14 runs to the 10 that it has.")
    window.click(BUTTON, "Extend and Run")
    window.find(LABEL, "Finished")
    window.menu("Methods…")
    window.find(LABEL, "~extended to 8 runs per condition and by 1 condition")
    window.click(BUTTON, "Copy")

    copy = new_cli()
    copy.experiment = cli.experiment
    window.menu("Share Copy…")
    window.find(BUTTON, "Save…")
    window.point_at(200, 5)
    window.press("Return")
    window.choose_file(copy.project)
    wait_for(copy.project.exists, "the copy")
    window.quit()
    assert len(copy.table("runs")) == 24 and copy.results() == cli.results()
