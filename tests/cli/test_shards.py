"""Shards, once merged, are what one machine would have run."""

import json
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import closing

import pytest
from support.cli import BAD_INPUT, PAUSED, finish
from support.designs import bargaining, lemons, model_bargaining, model_naming, naming
from support.model_server import INPUT_TOKENS, completion, fault, legal_reply

SWEEP = {"vary": {"rules.max_messages": [4, 6, 10]}}
LEARNER = {"kind": "learner", "training_games": 100, "training_seeds": 4, "response_games": 0}
PRICED = {"usd_per_million_input": 1, "usd_per_million_output": 0}


def run_shard(cli, design, number, count, status=0, name=None):
    """Returns its file."""
    cli.experiment = design["name"]
    cli.design_file.write_text(json.dumps(design))
    path = cli.folder / (name or f"{number}.chaffer")
    cli("run", path, cli.design_file, "--shard", f"{number}/{count}", status=status)
    return path


def run_shards(cli, design, count):
    return [run_shard(cli, design, number, count) for number in range(1, count + 1)]


def merge(cli, *shards, status=0):
    return cli("merge", cli.project, *shards, status=status).errors


def query(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def assert_as_on_one_machine(cli, whole, design, *tables):
    whole.run(design)
    for table in "runs", "moves", "summary", *tables:
        assert cli.export(table) == whole.export(table), table
    cli.verify()


@pytest.mark.parametrize(
    ("design", "tables"),
    [
        (bargaining(replications=7, **SWEEP), ()),
        (naming(replications=2), ("series",)),
        (lemons(LEARNER, replications=9, **SWEEP), ("training",)),
        pytest.param(bargaining(replications=20_001), (), marks=pytest.mark.slow),
    ],
    ids=["sweep", "fewer-runs-than-shards", "learners", "large"],
)
def test_scripted_shards_merge_to_the_same_bytes(cli, new_cli, design, tables):
    shards = run_shards(cli, design, 3)
    sizes = [query(path, "SELECT total(finished) FROM conditions")[0][0] for path in shards]
    assert max(sizes) - min(sizes) <= max(2, sum(sizes) / 3 / 256)
    merge(cli, *reversed(shards))
    assert sum(sizes) == len(cli.table("runs"))
    assert_as_on_one_machine(cli, new_cli(), design, *tables)
    trainings = sum(query(path, "SELECT count(*) FROM trainings")[0][0] for path in shards)
    assert [(trainings,)] == cli.sql("SELECT count(*) FROM trainings")


@pytest.mark.parametrize("make_design", [model_bargaining, model_naming])
def test_no_call_is_bought_or_merged_twice(cli, new_cli, server, make_design):
    def respond(request):
        if request.number == 1:
            return fault(503, headers={"Retry-After": "0"})
        return "Hm." if request.seed % 5 == 0 else None

    server.respond = respond
    design = make_design(server, PRICED | {"max_in_flight": 8}, replications=4)
    shards = run_shards(cli, design, 2)
    merge(cli, *shards)
    calls = cli.export("calls")
    assert len(cli.table("calls")) == len(server.requests)
    merge(cli, *shards, shards[0])
    assert cli.export("calls") == calls
    whole = new_cli()
    whole.run(design)
    assert cli.results() == whole.results()
    cli.verify()


def test_missing_and_unfinished_shards_are_named_and_can_follow(cli, new_cli, server):
    design = model_bargaining(server, {"max_in_flight": 1}, replications=8)
    first = run_shard(cli, design, 1, 4)
    refused_from = len(server.requests) + 3
    server.respond = lambda request: fault(401) if request.number >= refused_from else None
    third = run_shard(cli, design, 3, 4, status=PAUSED)
    said = merge(cli, first, third, status=PAUSED)
    assert "Missing, of 4 shards: 2, 4. Unfinished, of 4 shards: 3." in said

    server.respond = lambda request: None
    cli("run", third)
    merge(cli, run_shard(cli, design, 2, 4), third, run_shard(cli, design, 4, 4))
    whole = new_cli()
    whole.run(design)
    assert cli.results() == whole.results()
    cli.verify()


def test_shards_can_gain_replications_but_not_become_other_shards(cli, new_cli):
    design = bargaining(replications=4, **SWEEP)
    merge(cli, *run_shards(cli, design, 2))
    design["replications"] = 9
    merge(cli, *run_shards(cli, design, 2))
    assert_as_on_one_machine(cli, new_cli(), design)

    before = cli.files()
    run_shard(cli, design, 2, 2, BAD_INPUT, name="1.chaffer")
    run_shard(cli, design, 1, 2, BAD_INPUT, name=cli.project.name)
    run_shard(cli, design | {"vary": {"rules.max_messages": [4, 6, 8, 10]}}, 1, 2, BAD_INPUT)
    assert "shard 1/2" in cli("run", "1.chaffer", cli.design_file, status=BAD_INPUT).errors
    assert cli.files() == before


@pytest.mark.parametrize(
    "change", [{"seed": 2}, {"replications": 6}, {"name": "other"}, {"rules": {"max_messages": 4}}]
)
def test_a_different_design_is_refused_with_nothing_made(cli, change):
    first = run_shard(cli, bargaining(), 1, 2)
    other = run_shard(cli, bargaining() | change, 2, 2)
    before = cli.files()
    assert "different design" in merge(cli, first, other, status=BAD_INPUT)
    assert cli.files() == before


def test_the_target_keeps_what_it_has(cli, server):
    design = model_bargaining(server, replications=2)
    cli.run(naming())
    cli.run(design)
    shards = run_shards(cli, design, 2)
    reseeded = run_shard(cli, design | {"seed": 2}, 1, 2, name="reseeded.chaffer")
    cli.sql("INSERT INTO experiments (name, draft) VALUES ('idea', ?)", json.dumps(naming()))
    idea = run_shard(cli, bargaining(name="idea"), 1, 1, name="idea.chaffer")
    before = cli.files()
    assert "into a new project" in merge(cli, *shards, status=BAD_INPUT)
    assert "seed has changed" in merge(cli, reseeded, status=BAD_INPUT)
    assert "game has changed" in merge(cli, idea, status=BAD_INPUT)
    assert "itself a shard" in cli("merge", *shards, status=BAD_INPUT).errors
    assert "holds no shard" in cli("merge", "new.chaffer", cli.project, status=BAD_INPUT).errors
    assert cli.files() == before


def test_shards_that_met_different_models_wait_for_consent(cli, server):
    design = model_bargaining(server, replications=2)
    first = run_shard(cli, design, 1, 2)
    server.respond = lambda request: completion(legal_reply(request), model="newer")
    second = run_shard(cli, design, 2, 2)
    assert "answered as “newer”" in merge(cli, first, second, status=PAUSED)
    assert not cli.project.exists()
    merge(cli, first, second, "--accept-new-model")


def test_the_shards_together_keep_the_cap_and_the_calls_at_once(cli, server):
    at_once, most = Counter(), Counter()

    def respond(request):
        at_once[0] += 1
        most[0] = max(most[0], at_once[0])
        time.sleep(0.005)
        at_once[0] -= 1

    server.respond = respond
    design = model_bargaining(server, PRICED | {"max_in_flight": 4}, replications=60)
    cap = design["budget_usd"] = 0.012
    shards = [run_shard(cli, design, number, 2, status=PAUSED) for number in (1, 2)]
    assert cap / 2 < len(server.requests) * INPUT_TOKENS / 1e6 <= cap
    assert most[0] == 2
    query(shards[0], "UPDATE experiments SET reserved_usd = 0.5")  # as a kill leaves it
    for _ in range(2):
        merge(cli, *shards, status=PAUSED)
        assert cli.sql("SELECT lost_usd FROM experiments") == [(0.5,)]


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/0", "a/b", "1/2/3", "1/10001"])
def test_a_bad_shard_is_refused(cli, shard):
    assert "--shard" in cli.run(bargaining(), "--shard", shard, status=BAD_INPUT).errors
    assert not cli.files()


def test_the_exported_scripts_need_no_other_file(cli, new_cli, tmp_path):
    edges = tmp_path / "ring.csv"
    edges.write_text("".join(f"{i},{(i + 1) % 6}\n" for i in range(6)))
    design = naming(name="$(a) 'b'", rules={"network": {"kind": "file", "path": str(edges)}})
    cli.run(design)
    edges.unlink()
    cli("export-cluster", cli.project, cli.experiment, "job", "--shards", 2)
    job = cli.folder / "job"
    assert "--array=1-2\n" in (job / "shard.sbatch").read_text()
    for script, task in ("shard", "1"), ("shard", "2"), ("merge", ""):
        (job / "shards").mkdir(exist_ok=True)
        variables = {"CHAFFER_CLI": str(cli.program), "SLURM_ARRAY_TASK_ID": task}
        subprocess.run(
            [job / f"{script}.sbatch"], cwd=job, env=cli.environment | variables, check=True
        )
    merged = cli("export", job / "results.chaffer", cli.experiment, "moves").output
    assert merged == cli.export("moves")


def test_an_export_keeps_to_the_server_and_buys_nothing_again(cli, server):
    design = model_bargaining(server, {"max_in_flight": 2})
    finish(cli.start_run(design))
    cli("export-cluster", cli.design_file, "job", "--shards", 100)
    assert "--array=1-5%2\n" in (cli.folder / "job/shard.sbatch").read_text()
    refusal = cli("export-cluster", cli.project, "cattle", "again", status=BAD_INPUT)
    assert "would buy again" in refusal.errors


def test_the_methods_tell_of_an_extension_on_the_cluster(cli, new_cli):
    whole = new_cli()
    for replications in 4, 9:
        design = bargaining(replications=replications, **SWEEP)
        shards = run_shards(cli, design, 2)
        whole.run(design)
    merge(cli, shards[1], status=PAUSED)
    merge(cli, shards[0])
    merge(cli, *shards)
    assert "with 12 runs finished, the experiment was extended" in cli.methods()
    assert cli.methods() == whole.methods()


def test_shards_that_all_failed_can_be_mended_and_merged_again(cli, server):
    server.respond = lambda request: fault(404)
    mistaken = model_bargaining(server, {"model": "typo"})
    merge(cli, *(run_shard(cli, mistaken, n, 2, status=PAUSED) for n in (1, 2)), status=PAUSED)
    server.respond = lambda request: None
    merge(cli, *run_shards(cli, model_bargaining(server), 2))
    assert len(cli.table("runs")) == 5


def test_the_runs_of_a_missing_shard_are_bought_only_on_request(cli, server):
    first = run_shard(cli, model_bargaining(server), 1, 2)
    merge(cli, first, status=PAUSED)
    bought = len(server.requests)
    assert "--without-shards" in cli("run", cli.project, status=PAUSED).errors
    for project in cli.project, first:
        assert "only some of its shards" in cli("export", project, "cattle", "summary").errors
    assert len(server.requests) == bought
    cli("run", cli.project, "--without-shards")
    assert cli("export", cli.project, "cattle", "summary").errors == ""


def test_later_prices_are_merged(cli, server):
    merge(cli, *run_shards(cli, model_bargaining(server), 2))
    merge(cli, *run_shards(cli, model_bargaining(server, PRICED), 2))
    assert all(call["cost_usd"] for call in cli.table("calls"))


def test_the_cluster_gets_what_pilots_left_of_the_cap(cli, server):
    cli.design_file.write_text(json.dumps(model_bargaining(server, PRICED, budget_usd=1)))
    cli("pilot", cli.project, cli.design_file)
    spent = len(server.requests) * INPUT_TOKENS / 1e6
    cli("export-cluster", cli.project, "cattle", "job")
    design = json.loads((cli.folder / "job/design.json").read_text())
    assert design["budget_usd"] == pytest.approx(1 - spent, abs=1e-12)
    for given, kept in (design["budget_usd"], 1), (5, 5):
        merge(cli, *run_shards(cli, design | {"budget_usd": given}, 2))
        assert cli.sql("SELECT design ->> 'budget_usd' FROM experiments WHERE id = 1") == [(kept,)]
