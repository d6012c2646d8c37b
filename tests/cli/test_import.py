import random
import statistics

import pytest
from support.cli import BAD_INPUT, FAILED, FINISHED
from support.meetings import HEADER, as_text, play, winner
from support.programs import PUBLISHED

RUNS = [play(run) for run in (2, 9, 10)] + [play(11, limit=5)]
ROWS = [row for run in RUNS for row in run]
FACTORED = [[0.5, *row] for row in ROWS] + [[10, *row] for row in play(2, n_agents=6)]
FACTORED_HEADER = ["heat", *HEADER]


def take(cli, text, *options, name="old", game="conventions", status=FINISHED):
    path = cli.design_file.with_name("private-name.csv")
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    cli.experiment = name
    return cli("import", cli.project, name, path, "--game", game, *options, status=status).errors


def test_runs_and_moves_are_those_of_the_file(cli):
    assert "4 runs in 1 condition. 4 agents pick from M, Q." in take(cli, as_text(ROWS))
    assert [(row["end"], int(row["steps"]), row["winner"]) for row in cli.table("runs")] == [
        ("consensus" if winner(run, 12) else "step-limit", len(run), winner(run, 12) or "")
        for run in RUNS
    ]
    moves = cli.table("moves")
    assert {
        (int(move["step"]), move["agent"], move["name"]) for move in moves[: 2 * len(RUNS[0])]
    } == {
        (row[1], f"agent#{row[2 + side] + 1}", row[4 + side]) for row in RUNS[0] for side in (0, 1)
    }
    assert {row["played_by"] for row in moves + cli.table("summary")} == {"imported"}
    assert cli.summary()["all", "median_steps"]["censored"] == "1"
    assert list(cli.files()) == ["study.chaffer"]
    assert b"private-name" not in cli.project.read_bytes()
    winners = cli.summary()["all", "winner.M"]
    assert (winners["n"], winners["censored"]) == ("3", "1") and "cut off" in winners["note"]
    cli("figure", cli.project, "old", "consensus", "-o", "figure.svg")

    cli.verify()
    cli.sql("UPDATE runs_conventions SET steps = steps + 1 WHERE replication = 2")
    assert "replication 2" in cli.verify(status=FAILED).errors


def test_the_default_step_limit_cuts_no_imported_run_short(cli):
    def disagree(arm, steps):
        return [
            [arm, 1, i, i % 4, (i + 1) % 4, "Q", "M" if i < steps else "Q"]
            for i in range(steps + 12)
        ]

    rows = disagree("quick", 100) + disagree("slow", 1500)
    take(cli, as_text(rows, ["arm", *HEADER]), "--factor", "arm")
    row = cli.summary()["arm=slow", "restricted_steps"]
    assert row["estimate"] == row["time_horizon"] == "1512"
    cli("figure", cli.project, "old", "--metric", "restricted_steps", "-o", "steps.svg")
    assert any(b"No run was cut off" in text for text in cli.files().values())


def test_a_run_that_is_there_twice_is_pointed_out(cli):
    assert "repeat" not in take(cli, as_text(ROWS))
    copy = [["again", *row[1:]] for row in RUNS[0]]
    assert "1 run repeats another" in take(cli, as_text(ROWS + copy), name="twice")


def test_a_factor_called_temperature_can_be_charted(cli):
    take(cli, as_text(FACTORED, ["Temperature", *HEADER]), "--factor", "Temperature")
    cli("figure", cli.project, "old", "time-vs-temperature", "-o", "figure.svg")
    assert (cli.folder / "figure.svg").exists()


def test_conditions_have_their_own_runs_and_populations(cli):
    take(cli, as_text(FACTORED, ["Condition", *HEADER]), "--factor", "condition")
    quality = cli.table("quality")
    assert [
        (row["source_condition"], row["runs_planned"], row["runs_finished"]) for row in quality
    ] == [
        ("0.5", "4", "4"),
        ("10", "1", "1"),
    ]
    assert int(cli.table("runs")[-1]["steps"]) == len(play(2, n_agents=6))
    assert "Nothing is unfinished" in cli("run", cli.project).errors
    assert b"5 runs replay" in cli.verify().output


def test_files_as_people_save_them_give_the_same_results(cli):
    clean = as_text(FACTORED, FACTORED_HEADER)
    shuffled = random.Random(1).sample(FACTORED, len(FACTORED))
    relabelled = [
        [heat, f"run {run}", step - 1, f"{a}.0", b, name_a, name_b]
        for heat, run, step, a, b, name_a, name_b in shuffled
    ]
    spaced = [f" {heading.upper().replace('_', ' ')} " for heading in FACTORED_HEADER]
    variants = [
        as_text(relabelled, spaced, quoting=1).encode("utf-8-sig"),
        "A title, of March;;\r\n;;\r\n"
        + clean.replace(",", ";").replace(".", ",").replace("\n", "\r\n\r\n"),
        ("sep=\t\n" + clean.replace(",", "\t")).encode("utf-16"),
    ]
    take(cli, clean, "--factor", "heat")
    expected = cli.results()
    for number, variant in enumerate(variants):
        take(cli, variant, "--factor", "heat", name=f"variant {number}")
        assert cli.results() == expected, number


def test_columns_and_rules_can_be_set(cli):
    rows = [[1, step, "ann", "bob", "Oak", "oak"] for step in range(1, 7)]
    text = as_text(rows, ["session", *HEADER[1:]])
    assert "the only name" in take(cli, text, "--column", "run=session", status=BAD_INPUT)
    rules = ["--rule", "names=Elm, OAK", "--rule", "consensus_window=2", "--rule", "match_payoff=7"]
    assert "2 rows are left out" in take(cli, text, "--column", "run=session", *rules)
    assert [(row["steps"], row["winner"]) for row in cli.table("runs")] == [("4", "OAK")]
    assert {move["payoff"] for move in cli.table("moves")} == {"7"}


GOOD = "1,1,a,b,Q,M\n"
TWO_SIZES = as_text(
    [[run, step, 0, 1 + step % run, "Q", "M"] for run in (1, 2) for step in range(1, 20)]
)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (GOOD * 2, [], "line 3: step 1 of run “1” is on line 2 too"),
        (GOOD + "1,3,a,b,Q,M", [], "line 3: run “1” has step 3 where step 2 should come"),
        (GOOD + "2,2,a,b,Q,M", [], "line 3: run “2” has step 2 where step 1"),
        (GOOD + "1,1.5,a,b,Q,M", [], "line 3: “1.5” in the column “step” is not a whole number"),
        (GOOD + "1,2,a,a,Q,M", [], "line 3: agent “a” meets itself"),
        (GOOD + "1,2,a,b,Q", [], "line 3: the column “name_b” has no value"),
        (GOOD + "1,2,a,b,NA,M", [], "line 3: the column “name_a” has no value"),
        (GOOD + "1,2,,b,Q,M", [], "line 3: the column “agent_a” has no value"),
        (TWO_SIZES.partition("\n")[2], [], "line 2: run “1” has 2 agents, but run “2” has 3"),
        (GOOD, ["--rule", "names=Q,X"], "line 2: “M” is not one of the names"),
        (GOOD, ["--rule", "memory_size=many"], "rules.memory_size"),
        (GOOD, ["--rule", "max_steps=5"], "expected one of memory_size"),
        (GOOD, ["--column", "run=session"], "no column called “session”"),
        (GOOD, ["--column", "name_b=name_a"], "cannot be both"),
        (GOOD, ["--factor", "model"], "no column called “model”"),
        (GOOD, ["--factor", "run", "--factor", "run"], "is there twice"),
        (GOOD, ["--game", "naming"], "“naming” cannot be imported"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_mistake_is_named_and_creates_nothing(cli, rows, options, message):
    assert message in take(cli, as_text([]) + rows, *options, status=BAD_INPUT)
    assert cli.files() == {}


def test_nothing_can_join_or_replace_imported_results(cli, server):
    take(cli, as_text(ROWS))
    before = cli.files()
    assert "already" in take(cli, as_text(RUNS[0]), status=BAD_INPUT)
    design = {
        "name": "old",
        "game": "conventions",
        "replications": 9,
        "rules": {"names": ["M", "Q"]},
    }
    design["agents"] = {"agent": {"count": 4}}
    assert "imported" in cli.run(design, status=BAD_INPUT).errors
    design |= {"agents": {"agent": {"count": 4, "kind": "llm"}}, "models": {"m": server.model()}}
    cli.run(design, status=BAD_INPUT)
    assert "imported" in cli("pilot", cli.project, cli.design_file, status=BAD_INPUT).errors
    assert cli.files() == before


@pytest.mark.parametrize(("model", "wins", "median"), [("llama31", 40, 232), ("llama2", 36, 424)])
def test_published_runs_give_the_published_figures(cli, model, wins, median):
    path = PUBLISHED / f"conventions-{model}.csv"
    if not path.exists():
        pytest.skip("set CHAFFER_PUBLISHED_DATA to the folder of the published runs")
    take(cli, path.read_bytes())
    runs = cli.table("runs")
    assert [run["end"] for run in runs] == ["consensus"] * 40
    assert [run["winner"] for run in runs].count("M") == wins
    assert statistics.median(int(run["steps"]) for run in runs) == median
