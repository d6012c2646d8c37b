"""A key goes only where the user sends it, and is never stored or shown."""

import pytest
from support.cli import BAD_INPUT, PAUSED
from support.designs import model_bargaining
from support.model_server import fault

KEY = "made-up-key-0123456789"


def test_a_key_goes_only_to_the_model_that_it_was_named_for(cli, server):
    cli.environment |= {"LAB_KEY": f"{KEY}\n", "OPENAI_API_KEY": "made-up-usual-key"}
    models = {name: server.model(model=name) for name in ("paid", "free")}
    agents = {"seller": {"kind": "llm", "model": "paid"}, "buyer": {"kind": "llm", "model": "free"}}
    cli.run(model_bargaining(server, models=models, agents=agents), "--key-env", "paid=LAB_KEY")
    sent = {(each.body["model"], each.headers["Authorization"]) for each in server.requests}
    assert sent == {("paid", f"Bearer {KEY}"), ("free", None)}


def test_a_key_that_the_server_echoes_is_neither_stored_nor_shown(cli, server):
    cli.environment["LAB_KEY"] = KEY
    server.respond = lambda request: fault(401, f"Wrong: {request.headers['Authorization']}")
    errors = cli.run(model_bargaining(server), "--key-env", "m=LAB_KEY", status=PAUSED).errors
    assert "Wrong: Bearer" in errors and KEY not in errors

    server.respond = lambda request: None
    cli("run", cli.project, "--key-env", "m=LAB_KEY")
    stored = b"".join(cli.files().values())
    assert b"Wrong: Bearer" in stored
    assert KEY.encode() not in stored and b"LAB_KEY" not in stored


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("m=UNSET_KEY", "is not set"),
        (f"m={KEY}", "is not set"),
        (KEY, "MODEL=VARIABLE"),
        ("other=LAB_KEY", "“other”"),
        ("m=TWO_LINES", "a character that no key has"),
    ],
)
def test_a_bad_key_option_sends_and_creates_nothing(cli, server, option, cause):
    cli.environment |= {"LAB_KEY": KEY, "TWO_LINES": f"{KEY}\r\nX-Other: 1"}
    errors = cli.run(model_bargaining(server), "--key-env", option, status=BAD_INPUT).errors
    assert cause in errors and KEY not in errors
    assert cli.files() == {} and server.requests == []
