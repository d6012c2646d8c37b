import pytest
from support.desktop import BUTTON, CHECK_BOX, LABEL, LIST_ITEM, TAB
from support.meetings import HEADER, as_text, play

ROWS = [
    [model, *row] for model, n in (("old", 3), ("new", 2)) for run in range(n) for row in play(run)
]


def test_a_file_becomes_a_new_project(launch, cli, new_cli):
    path = cli.design_file.with_name("lab.csv")
    header = ["Model", "Session", "Round", "Player 1", "Player 2", "Choice 1", "said"]
    path.write_text(as_text(ROWS, header, delimiter=";"))
    window = launch()
    window.click(BUTTON, "Import Results…")
    window.choose_file(path, "Open")
    window.find(LABEL, "~Choose a column")
    window.choose("Second agent’s pick", "said")
    window.find(LABEL, "~is on line 2 too")
    assert not window.is_enabled(BUTTON, "Import")
    window.click(CHECK_BOX, "Model")
    window.find(LABEL, "~5 runs in 2 conditions")
    window.click(BUTTON, "Import")
    window.choose_file(cli.project)
    window.find(LIST_ITEM, "lab: Conventions · Imported")
    assert not window.find_all(BUTTON, "Run")
    window.quit()

    other = new_cli()
    path.write_text(as_text(ROWS, ["Model", *HEADER]))
    other("import", other.project, "lab", path, "--game", "conventions", "--factor", "Model")
    assert cli.export("moves", "lab") == other.export("moves", "lab")


@pytest.mark.slow
def test_imported_results_are_renamed_and_deleted(launch, cli):
    path = cli.design_file.with_name("lab.csv")
    path.write_text(as_text(ROWS, ["model", *HEADER]))
    cli("import", cli.project, "lab", path, "--game", "conventions", "--factor", "model")
    runs = cli.export("runs", "lab")
    window = launch(cli.project, leaks=True)
    window.click(TAB, "Run")
    window.find(LABEL, "Nothing to Run")
    window.click(TAB, "Design")
    window.find(LABEL, "2 runs")
    window.fill("Name", "people")
    window.press("ctrl+r")
    window.quit()
    assert "Nothing is unfinished" in cli("run", cli.project).errors
    assert cli.export("runs", "people") == runs

    window = launch(cli.project)
    window.menu("Import Results…")
    window.choose_file(path, "Open")
    window.click(CHECK_BOX, "model")
    window.fill("Name", "people")
    window.find(LABEL, "Name: another experiment has this name")
    window.click(BUTTON, "Cancel")
    window.menu("Delete Experiment…")
    window.click(BUTTON, "Delete")
    window.find(LABEL, "New Experiment")
    window.quit()
    assert cli.sql("SELECT count(*) FROM runs_conventions") == [(0,)]
