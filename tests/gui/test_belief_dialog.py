import json

import pytest
from support import designs
from support.desktop import BUTTON, LABEL, TAB, wait_for

pytestmark = pytest.mark.slow


def test_the_dialog_learns_what_the_command_learns(launch, cli):
    cli.run(designs.lemons({"kind": "lying", "rate": 0.5}, replications=200))
    cli("belief", cli.project, "cars", "-o", "model.json")
    window = launch(cli.project, leaks=True)
    window.click(TAB, "Results")
    window.click(BUTTON, "Learn Belief…")
    window.find(LABEL, "~beats the prior on games that it has not seen")
    window.click(BUTTON, "Create Experiment")
    wait_for(lambda: window.is_enabled(BUTTON, "Run"), "the design to be sound")
    window.click(BUTTON, "Run")
    window.find(BUTTON, "See Results")
    window.quit()
    ((design,),) = cli.sql("SELECT design FROM experiments WHERE name = 'cars-learned-belief'")
    model = json.loads(design)["rules"]["belief_model"]
    assert model == json.loads((cli.folder / "model.json").read_text())
