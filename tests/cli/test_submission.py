"""Export All writes a whole folder that agrees with the single exports, or nothing."""

import json
import signal

import pytest
from support.cli import BAD_INPUT, FAILED, FINISHED, finish, read_csv
from support.designs import bargaining, naming, one_offer
from support.model_server import legal_reply
from support.scoring import judged, score


def test_it_holds_all_that_a_paper_needs_and_nothing_private(cli, new_cli, server):
    cli.run(one_offer(server, {"model": "/home/secret/small.gguf"}, name="牛 / beef"))
    score(cli, judged(server))
    cli("export-all", cli.project, "paper", "--excel")
    folder = cli.folder / "paper"
    home = folder / "1-牛-beef"
    assert sorted(path.name for path in cli.folder.iterdir()) == ["paper", "study.chaffer"]
    assert {path.name for path in folder.iterdir()} == {"README.txt", "record.chaffer", home.name}
    for path in folder.rglob("*.*"):
        data = path.read_bytes()
        assert data and b"/home/secret" not in data and b"127.0.0.1" not in data, path
        assert data.startswith(b"\xef\xbb\xbf") == (path.suffix == ".csv"), path

    for table in ("runs", "moves", "summary"):
        assert (home / "data" / f"{table}.csv").read_bytes()[3:] == cli.export(table)
    assert read_csv((home / "data" / "pass1-p-verdicts.csv").read_bytes())
    assert len((home / "data" / "transcripts.jsonl").read_text().splitlines()) == 1
    for suffix in ("pdf", "png", "plotted.csv", "caption.txt"):
        assert (home / "figures" / f"surplus.{suffix}").exists()
    assert server.requests[0].user in (home / "prompts" / "as-sent.txt").read_text()
    assert server.requests[-1].system in (home / "prompts" / "pass1-as-sent.txt").read_text()
    methods = (home / "methods.txt").read_text()
    assert "“small.gguf”" in methods and "scoring pass “p”" in methods
    cli("verify", folder / "record.chaffer")

    design = json.loads((home / "design.json").read_text())
    design["models"]["m"] |= server.model(model="/home/secret/small.gguf")
    again = new_cli()
    again.run(design)
    assert again.results() == cli.results()


def test_what_it_leaves_out_is_named(cli):
    cli.run(bargaining())
    cli.run(naming(replications=2, vary={"agents.crowd.count": [4, 6]}))
    cli("export-all", cli.project, "paper", "--only", "naming")
    readme = (cli.folder / "paper" / "README.txt").read_text()
    assert "The scripts’ moves and transcripts in “naming”" in readme and "cattle" not in readme
    data = {path.name for path in (cli.folder / "paper/1-naming/data").iterdir()}
    assert "series.csv" in data and "moves.csv" not in data
    assert (cli.folder / "paper/1-naming/data/comparisons.csv").read_bytes() == cli.export(
        "comparisons"
    )
    cli("export", cli.project, "naming", "comparisons", "-o", "single.tex")
    latex = (cli.folder / "single.tex").read_bytes()
    assert (cli.folder / "paper/1-naming/tables/comparisons.tex").read_bytes() == latex


def test_a_failure_leaves_nothing_and_a_folder_in_use_is_not_touched(cli):
    cli.run(bargaining())
    (cli.folder / "mine").mkdir()
    (cli.folder / "mine" / "notes.txt").write_text("mine")
    assert "exists already" in cli("export-all", cli.project, "mine", status=BAD_INPUT).errors
    cli.sql("UPDATE runs_bargaining SET moves = x'ff' WHERE replication = 3")
    assert "replication 3" in cli("export-all", cli.project, "paper", status=FAILED).errors
    left = {str(path.relative_to(cli.folder)) for path in cli.folder.rglob("*")}
    assert left == {"study.chaffer", "mine", "mine/notes.txt"}


@pytest.mark.slow
def test_an_interruption_leaves_nothing(cli):
    cli.run(bargaining())
    writing = cli.start("export-all", cli.project, "paper")
    while writing.poll() is None and not any(cli.folder.glob("paper.unfinished-*")):
        pass
    writing.send_signal(signal.SIGINT)
    finished = finish(writing, (FINISHED, FAILED)).status == FINISHED
    assert {path.name for path in cli.folder.iterdir()} - {"study.chaffer"} == (
        {"paper"} if finished else set()
    )


def test_every_chart_is_drawn_though_nobody_made_an_offer(cli, server):
    server.respond = lambda request: legal_reply(request) | {"action": "walk", "price": None}
    cli.run(one_offer(server, replications=2))
    assert {run["end"] for run in cli.table("runs")} == {"walk-away"}
    cli("export-all", cli.project, "paper")
    assert (cli.folder / "paper/1-cattle/figures/offers.pdf").exists()
