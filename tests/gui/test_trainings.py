import pytest
from support.designs import bargaining
from support.desktop import BUTTON, CHECK_BOX, LABEL, TAB
from support.tables import column


@pytest.mark.slow
def test_a_training_is_planned_extended_and_deleted(launch, cli):
    learner = {"kind": "learner", "training_games": 500, "training_seeds": 2, "response_games": 0}
    agents = {"seller": learner, "buyer": {}}
    cli.run(bargaining(agents=agents, replications=4, vary={"agents.buyer.exponent": [1]}))
    window = launch(cli.project, leaks=True)
    window.click(TAB, "Design")
    window.find(LABEL, "~Time to train: ")
    window.find(LABEL, "~A simple script stands in for each learner that trains")
    window.menu("Extend Experiment…")
    window.click(CHECK_BOX, "~Add")
    window.find(LABEL, "~The new conditions take 2 trainings.")
    window.click(BUTTON, "Extend and Run")
    window.find(LABEL, "8 of 8")
    assert len(set(column(cli.table("training"), "condition"))) == 2
    assert b"4 trainings repeat exactly" in cli.verify().output

    window.menu("Delete Experiment…")
    window.click(BUTTON, "Delete")
    window.quit()
    for table in "trainings", "training_points", "policies":
        assert cli.sql(f"SELECT count(*) FROM {table}") == [(0,)]
