"""A run that another program makes, a copy during it, and shards there and back."""

import json
import subprocess

import pytest
from support.cli import PAUSED, finish
from support.designs import bargaining, model_bargaining, naming
from support.desktop import BUTTON, IMAGE, LABEL, LIST_ITEM, TAB, wait_for

pytestmark = pytest.mark.slow


def test_a_run_of_the_command_is_watched_and_copied(launch, cli, new_cli, server):
    cli.run(naming())
    window = launch(cli.project)
    server.hold(lambda request: request.number >= 12)
    running = cli.start_run(model_bargaining(server, {"max_in_flight": 1}, replications=8))
    server.wait_until(lambda: server.held)
    window.click(LIST_ITEM, "~Running elsewhere")
    window.click(TAB, "Run")
    window.find(LABEL, "~Running in another program")
    assert not window.is_enabled(BUTTON, "Resume")

    copy = new_cli()
    window.menu("Save a Copy…")
    window.choose_file(copy.project)
    wait_for(copy.project.exists, "the copy")
    assert copy.sql("SELECT count(*) FROM calls") == [(12,)]
    server.release()
    finish(running)
    window.click(BUTTON, "See Results")
    window.find(IMAGE, "Deal price against true value")
    window.quit()


def test_a_draft_goes_to_a_cluster_and_its_shards_come_back(launch, cli, new_cli):
    whole = new_cli()
    whole.run(bargaining(replications=40))
    cli.run(naming())
    window = launch(cli.project)
    window.menu("Import Design…")
    window.choose_file(whole.design_file, "Open")
    window.find(LABEL, "~40 runs")
    window.menu("Export for Cluster…")
    window.fill("Shards", "2")
    window.find(LABEL, "Each shard has about 20 of the 40 runs.")
    window.click(BUTTON, "Export…")
    folder = cli.folder / "job"
    window.choose_file(folder)
    wait_for(folder.exists, "the folder")
    (folder / "shards").mkdir()

    def run_and_merge(number):
        task = {"CHAFFER_CLI": str(cli.program), "SLURM_ARRAY_TASK_ID": str(number)}
        subprocess.run(["sh", "shard.sbatch"], cwd=folder, env=cli.environment | task, check=True)
        window.menu("Merge Shards…")
        window.choose_file(folder, "Open")

    run_and_merge(1)
    window.find(LABEL, "~Missing, of 2 shards: 2.")
    window.click(BUTTON, "Close")
    run_and_merge(2)
    window.find(IMAGE, "Deal price against true value")
    window.quit()
    cli.experiment = "cattle"
    assert cli.results() == whole.results()


def test_a_missing_shards_calls_are_bought_only_on_request(launch, cli, server):
    cli.design_file.write_text(json.dumps(model_bargaining(server)))
    cli("run", "1.chaffer", cli.design_file, "--shard", "1/2")
    cli("merge", cli.project, "1.chaffer", status=PAUSED)
    bought = len(server.requests)
    window = launch(cli.project, leaks=True)
    window.click(BUTTON, "Resume")
    window.find(LABEL, "~would buy their calls again")
    assert len(server.requests) == bought
    window.click(BUTTON, "Buy the Missing Runs Here")
    window.find(LABEL, "Finished")
    window.quit()
    assert len(cli.table("runs", "cattle")) == 5
