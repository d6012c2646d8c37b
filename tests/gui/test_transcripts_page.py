import json

import pytest
from support.designs import model_bargaining
from support.desktop import BUTTON, LABEL, SEARCH, TAB, TEXT, wait_for
from support.model_server import completion, legal_reply

pytestmark = pytest.mark.slow


def listed(window):
    return [int(button.name.split()[-1]) for button in window.find_all(BUTTON, "~Star Run ")]


def test_finding_starring_and_exporting(launch, cli, server):
    def respond(request):
        said = "这头牛很便宜" if request.seed % 5 == 0 else "Well?"
        first_try = request.is_seller and not request.is_reask
        return completion("Hmm" if first_try else legal_reply(request) | {"message": said})

    server.respond = respond
    cli.run(model_bargaining(server, replications=12, rules={"max_messages": 6}))
    runs, moves = cli.table("runs"), cli.table("moves")
    before = cli.project.read_bytes()
    window = launch(cli.project)
    window.click(TAB, "Transcripts")
    window.find(LABEL, "12 runs")

    window.click(BUTTON, "Prompt and Reply")
    window.find(LABEL, "~Asked of test-model again")
    window.click(BUTTON, "Raw")
    [(request,)] = cli.sql(
        "SELECT request FROM calls WHERE (replication, step, attempt) = (1, 1, 0)"
    )
    window.find(LABEL, request)
    window.click(BUTTON, "Copy the Request")
    window.click(BUTTON, "Close")
    window.point_at(300, 5)
    window.press("ctrl+f", "ctrl+v")
    wait_for(lambda: window.text("Search runs and replies", SEARCH) == request, "the copy")

    window.fill("Search runs and replies", "便宜", SEARCH)
    cheap = sorted({int(move["replication"]) for move in moves if "便宜" in move["message"]})
    window.find(LABEL, f"{len(cheap)} of 12 runs")
    assert listed(window) == cheap
    window.press("Escape")

    deals = sorted((run for run in runs if run["price"]), key=lambda run: -float(run["price"]))
    dear = [int(run["replication"]) for run in deals[:-1]]
    window.click(BUTTON, "Filter…")
    window.choose("Column", "Price")
    window.fill("At least", deals[-2]["price"], TEXT)
    window.click(BUTTON, "Add")
    window.choose("Sort by", "Price")
    window.click(BUTTON, "Reverse the Order")
    wait_for(lambda: listed(window) == dear, "the dearest first")
    assert cli.project.read_bytes() == before

    window.press("ctrl+d")
    window.click(BUTTON, f"Star Run {dear[1]}")
    wait_for(lambda: len(cli.sql("SELECT * FROM stars")) == 2, "the stars")
    window.click(BUTTON, "~Remove the filter: Price ≥")
    window.find(LABEL, "12 runs")
    window.click(BUTTON, "Only Starred Runs")
    window.find(LABEL, "2 of 12 runs")

    window.choose("Seen by", "buyer")
    for item, name in ("Markdown", "seen.md"), ("JSON Lines", "runs.jsonl"):
        window.menu(f"Listed Runs as {item}…", "Export Transcripts")
        window.choose_file(cli.folder / name)
        wait_for((cli.folder / name).exists, name)
    window.quit()
    lines = (cli.folder / "runs.jsonl").read_text().splitlines()
    assert [json.loads(line)["replication"] for line in lines] == dear[:2]
    options = ["--starred", "--sort", "price", "--descending", "--seen-by", "buyer"]
    printed = cli("transcripts", cli.project, "cattle", *options, "--format", "md").output
    assert (cli.folder / "seen.md").read_bytes() == printed
