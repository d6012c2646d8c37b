"""The charts of a single run, and the table of names."""

import subprocess
from collections import Counter, defaultdict

from support.cli import BAD_INPUT

HOSTILE = "=<b>1&灯</b>"


def naming(count=12, **rules):
    agents = {"crowd": {"count": count}}
    return {"game": "naming", "replications": 3, "rules": rules, "agents": agents}


def figure_text(cli, chart, *options):
    cli("figure", cli.project, cli.experiment, chart, "-o", "chart.pdf", *options)
    text = subprocess.check_output(["pdftotext", cli.folder / "chart.pdf", "-"], text=True)
    return " ".join(text.split())


def lives_from(moves):
    """The rows that one run of the minimal game should have, in order of birth."""
    held, lives = defaultdict(set), {}
    for move in moves:
        name, step = move["name"], move["step"]
        lives.setdefault(name, [name, move["agent"], step, 0, "", ""])
        for agent in move["agent"], move["listener"]:
            held[agent] = {name} if move["success"] == "1" else held[agent] | {name}
        holders = Counter(each for names in held.values() for each in names)
        for life in lives.values():
            if holders[life[0]] > life[3]:
                life[3:5] = holders[life[0]], step
            if holders[life[0]] == 0 and not life[5]:
                life[5] = step
    return [list(map(str, life)) for life in lives.values()]


def test_the_lives_of_names_follow_from_the_moves(cli):
    cli.run(naming() | {"vary": {"agents.crowd.count": [20, 6]}})
    runs = defaultdict(list)
    for move in cli.table("moves"):
        runs[move["condition"], move["replication"]].append(move)
    expected = [[*run, *life] for run, moves in runs.items() for life in lives_from(moves)]
    columns = "condition replication name coiner birth_step peak_holders peak_step death_step"
    assert [[row[key] for key in columns.split()] for row in cli.table("names")] == expected


def test_names_stay_text(cli):
    design = naming()
    design["agents"]["crowd"]["initial_name"] = HOSTILE
    cli.run(design)
    row = cli.table("names")[0]
    assert (row["name"], row["coiner"], row["birth_step"]) == ("'" + HOSTILE, "", "0")
    for chart in "stream", "network":
        assert "=<b>1&" in figure_text(cli, chart)


def test_a_figure_says_which_run_object_and_step_it_shows(cli):
    cli.run(naming(objects=["a lamp", "a dog"]) | {"vary": {"agents.crowd.count": [6, 30]}})
    steps = int(cli.table("runs")[-2]["steps"])
    run = "--condition", "crowd.count=30", "--replication", 2, "--object", 2
    note = "Run 2 (crowd count: 30), object 2 of 2 (a dog). Scripted agents; N = 30. "
    assert f"{note}Consensus at step {steps:,}." in figure_text(cli, "stream", *run)
    for step in 0, steps - 1, steps - 2, steps:
        assert f"names at step {step:,} " in figure_text(cli, "network", *run, "--step", step)


def test_conventions_has_them_too(cli):
    cli.run({"game": "conventions", "replications": 1})
    winner = cli.table("runs")[0]["winner"]
    assert f"“{winner}”" in figure_text(cli, "stream")
    assert "names at step 53 " in figure_text(cli, "network", "--step", 53)


def test_a_run_that_is_not_there_is_refused(cli):
    cli.run(naming() | {"vary": {"agents.crowd.count": [6, 8]}})
    for words, *arguments in [
        ("stream, network", "river"),
        ("crowd.count=8", "stream", "--condition", "8"),
        ("--replication must be a whole number from 1 to 3", "stream", "--replication", 4),
        ("this run has 1 object", "stream", "--object", 2),
        ("--step is for the network", "stream", "--step", 2),
        ("--step must be a whole number", "network", "--step", "1.5"),
        ("this run ended at step", "network", "--step", 10**9),
        ("are for the charts of one run", "consensus", "--replication", 1),
    ]:
        refusal = cli("figure", cli.project, "naming", *arguments, "-o", "x.png", status=BAD_INPUT)
        assert words in refusal.errors
    assert list(cli.files()) == [cli.project.name]


def test_other_games_have_neither(cli):
    cli.run({"game": "bargaining", "replications": 1})
    for command in ("figure", "stream"), ("export", "names"):
        arguments = command[0], cli.project, "bargaining", command[1], "-o", "x.png"
        assert "this game has" in cli(*arguments, status=BAD_INPUT).errors


BUNDLES = {"game": "bundles", "replications": 3, "vary": {"rules.max_messages": [4, 6]}}


def test_a_sketch_is_of_each_first_run_or_of_the_one_named(cli):
    cli.run(BUNDLES)
    text = figure_text(cli, "offers")
    assert "4 (run 1)" in text and "6 (run 1)" in text and "One run only" in text
    run = "--condition", "max_messages=6", "--replication", 3
    text = figure_text(cli, "offers", *run)
    assert "Run 3 (max messages: 6). Scripted agents." in text and "Nash point" in text


def test_a_run_that_cannot_be_sketched_is_refused(cli):
    cli.run(BUNDLES)
    cli.sql("UPDATE runs_bundles SET \"end\" = 'invalid' WHERE id & 255 = 1")
    cli.sql("UPDATE runs_bundles SET moves = x'ff' WHERE id & 255 = 2")
    assert "4 (run 3)" in figure_text(cli, "offers")
    command = "figure", cli.project, cli.experiment, "offers", "-o", "refused.pdf"
    for replication, reason in (1, "is invalid"), (2, "cannot be read"):
        assert reason in cli(*command, "--replication", replication, status=BAD_INPUT).errors
    assert not (cli.folder / "refused.pdf").exists()
