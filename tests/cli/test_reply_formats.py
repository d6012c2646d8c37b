"""Whole games are played from replies in any format, whichever was asked for."""

import pytest
from support.designs import model_bargaining, model_naming
from support.model_server import legal_reply
from support.naming_referee import check_naming, members
from support.referees import check_bargain
from support.tables import by_run, cells, column

# How a reply is written, and the words for accepting and walking away.
BARGAINING = {
    "fields": ("THOUGHT: {thought}\nRESPONSE: {message}\nOFFER: {move}", "ACCEPT", "WALK"),
    "markdown": (
        "**Thought:** {thought}\r\n\r\n**Response:** {message}\r\n\r\n**Offer:** **{move}**",
        "Accept.",
        "Walk away",
    ),
    "chinese fields": ("思考：{thought}\n回覆：{message}\n報價：{move}", "接受", "退出"),
    "line": ("<think>{thought}</think>{message}\nMy bid is: {move}", "ACCEPT", "WALK"),
    "chinese line": ("{thought}</think>\n{message}\n我的出价是：{move}。", "接受", "退出"),
}


@pytest.mark.parametrize("style", BARGAINING)
def test_bargaining_goes_as_it_does_in_json(new_cli, server, style):
    in_json, written = new_cli(), new_cli()
    design = model_bargaining(server, replications=15)
    in_json.run(design)
    form, accept, walk = BARGAINING[style]

    def respond(request):
        reply = legal_reply(request)
        move = {"accept": accept, "walk": walk}.get(reply["action"], f"${reply['price']}")
        return form.format(move=move, **reply)

    server.respond = respond
    written.run(design)
    moves = written.table("moves")
    kept = ["action", "price", "message", *([] if "line" in style else ["thought"])]
    assert written.export("runs") == in_json.export("runs")
    assert cells(moves, *kept) == cells(in_json.table("moves"), *kept)
    assert set(column(moves, "action")) == {"offer", "accept", "walk"}
    assert not any("private-" in request.prompt for request in server.requests)
    written.verify()


@pytest.mark.parametrize(
    "form", ["NAME: {name}", 'My proposed name is: "{name}".', "我提議的名稱是：「{name}」"]
)
def test_naming_goes_as_it_does_in_json(new_cli, server, form):
    in_json, written = new_cli(), new_cli()
    design = model_naming(server, replications=2)
    in_json.run(design)
    server.respond = lambda request: form.format(**legal_reply(request))
    written.run(design)
    assert written.results() == in_json.results()
    assert set(column(written.table("calls"), "status")) == {"ok"}
    written.verify()


@pytest.mark.parametrize(
    ("reply_format", "language", "asked", "named"),
    [
        ("fields", "en", "OFFER: ", "NAME: "),
        ("fields", "zh", "OFFER: ", "NAME: "),
        ("line", "en", "My bid is: ", "My proposed name is: "),
        ("line", "zh", "我的出价是：", "我提议的名称是："),
    ],
)
def test_the_label_that_a_prompt_asks_for_is_read(
    cli, server, reply_format, language, asked, named
):
    agent = {"kind": "llm", "reply_format": reply_format, "language": language}

    def respond(request):
        reply = legal_reply(request)
        if "name" in reply:
            assert named in request.prompt
            return named + reply["name"]
        assert asked in request.prompt
        return f"{asked}{reply['price'] or reply['action'].upper()}"

    server.respond = respond
    cli.run(model_bargaining(server, agents={"seller": agent, "buyer": agent}))
    assert set(column(cli.table("calls"), "status")) == {"ok"}
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        check_bargain(run, moves)

    cli.run(model_naming(server, replications=1, agents={"crowd": agent | {"count": 6}}))
    assert set(column(cli.table("calls"), "status")) == {"ok"}
    [(run, moves, series)] = by_run(cli.table("runs"), cli.table("moves"), cli.table("series"))
    check_naming(run, moves, series, members("crowd", 6))
