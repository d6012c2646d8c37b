"""A key goes only where the user sends it, and is never stored or shown."""

import json
import os
import pty
import subprocess
from urllib.parse import quote

import pytest
from support.bus import Bus, Keyring
from support.cli import BAD_INPUT, FAILED, FINISHED, PAUSED, finish
from support.designs import model_bargaining, one_offer
from support.model_server import ModelServer, Response, completion, fault, legal_reply

KEY = "made-up-key-0123456789"


@pytest.fixture
def bus(cli, tmp_path):
    started = Bus(tmp_path / "bus")
    cli.environment["DBUS_SESSION_BUS_ADDRESS"] = started.address
    yield started
    started.close()


@pytest.fixture
def keyring(cli, bus, tmp_path):
    cli.environment["ASAN_OPTIONS"] += ":detect_leaks=0"  # libsecret loses some of its messages
    started = Keyring(bus, tmp_path / "keyring")
    yield started
    started.close()


def start_setting(cli, address, source):
    pipes = {"stdin": source, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([cli.program, "key", "set", address], env=cli.environment, **pipes)


def set_key(cli, address, typed, status=FINISHED):
    source = cli.design_file.with_name("typed")
    source.write_bytes(typed)
    with source.open() as file:
        return finish(start_setting(cli, address, file), status)


def sent_key(cli, server, *options):
    """The Authorization header of one call."""
    cli.design_file.write_text(json.dumps(model_bargaining(server)))
    assert cli("model", "test", cli.design_file, *options).errors == ""
    return server.requests[-1].headers["Authorization"]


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
        (f"{KEY}=", "MODEL=VARIABLE"),
        ("other=LAB_KEY", "“other”"),
        ("m=TWO_LINES", "a character that no key has"),
    ],
)
def test_a_bad_key_option_sends_and_creates_nothing(cli, server, option, cause):
    cli.environment |= {"LAB_KEY": KEY, "TWO_LINES": f"{KEY}\r\nX-Other: 1"}
    errors = cli.run(model_bargaining(server), "--key-env", option, status=BAD_INPUT).errors
    assert cause in errors and KEY not in errors
    assert cli.files() == {} and server.requests == []


def test_an_escaped_echo_in_a_good_reply_is_not_stored(cli, server):
    key = cli.environment["LAB_KEY"] = "made/up+unmistakable/0123456789="
    forms = [key, quote(key, safe=""), "".join(f"\\u{ord(each):04x}" for each in key)]

    def echo(request):
        body = completion({**legal_reply(request), "message": " ".join(forms)}).body
        return Response(body.replace(b"/", b"\\/"))

    server.respond = echo
    cli.run(model_bargaining(server), "--key-env", "m=LAB_KEY")
    assert {move["message"] for move in cli.table("moves")} == {"[key] [key] [key]"}
    stored = b"".join(cli.files().values())
    assert b"unmistakable" not in stored and b"u006d" not in stored
    cli.verify()


def test_the_keyring_gives_a_key_to_its_own_origin_only(cli, server, keyring):
    output = set_key(cli, server.url.upper() + "/other", f"\ufeff{KEY}\r\n".encode()).output
    assert b"From the keyring" in output and KEY.encode() not in output
    cli.run(model_bargaining(server))
    assert {each.headers["Authorization"] for each in server.requests} == {f"Bearer {KEY}"}
    assert KEY.encode() not in b"".join(cli.files().values())

    neighbour = ModelServer()
    try:
        assert sent_key(cli, neighbour) is None
    finally:
        neighbour.close()
    cli.environment["LAB_KEY"] = "named"
    assert sent_key(cli, server, "--key-env", "m=LAB_KEY") == "Bearer named"

    for bad in (b"", b"two\nlines", KEY.encode("utf-16-le"), b"k" * 9000):
        set_key(cli, server.url, bad, BAD_INPUT)
    set_key(cli, server.url, b"newer")
    assert sent_key(cli, server) == "Bearer newer"
    assert b"No key is sent" in cli("key", "forget", server.url).output
    assert sent_key(cli, server) is None


def test_the_keyring_comes_before_the_usual_variable(cli, keyring):
    address = "https://api.openai.com/v1"  # `key` never connects to it
    cli.environment["OPENAI_API_KEY"] = KEY
    assert b"variable OPENAI_API_KEY" in cli("key", "status", address).output
    assert b"From the keyring" in set_key(cli, address, b"kept").output


def test_a_terminal_does_not_show_the_key(cli, server, keyring):
    ours, theirs = pty.openpty()
    process = start_setting(cli, server.url, theirs)
    assert process.stderr.read(7) == b"Key for"
    os.write(ours, f"{KEY}\n".encode())
    finish(process)
    assert os.read(ours, 1000) == b"\r\n"
    os.close(ours)
    os.close(theirs)
    assert sent_key(cli, server) == f"Bearer {KEY}"


def test_a_locked_key_is_an_error_and_not_a_missing_one(cli, server, keyring):
    set_key(cli, server.url, KEY.encode())
    keyring.lock()
    assert b"From the keyring" in cli("key", "status", server.url).output
    assert "locked" in cli.run(model_bargaining(server), status=BAD_INPUT).errors
    assert "locked" in cli("key", "forget", server.url, status=FAILED).errors
    assert server.requests == []


def test_a_bus_without_a_keyring_is_passed_over_quietly(cli, server, bus):
    assert sent_key(cli, server) is None
    assert "--key-env" in set_key(cli, server.url, KEY.encode(), FAILED).errors


def test_no_bus_is_started_where_there_is_none(cli, server, tmp_path):
    launcher = tmp_path / "dbus-launch"
    launcher.write_text(f"#!/bin/sh\n: >{tmp_path}/launched\n")
    launcher.chmod(0o700)
    cli.environment |= {"PATH": str(tmp_path), "DISPLAY": ":12345"}
    assert sent_key(cli, server) is None
    assert "no keyring" in set_key(cli, server.url, KEY.encode(), FAILED).errors
    assert not (tmp_path / "launched").exists()


def test_plain_http_to_another_machine_needs_agreement(cli, server, tmp_path):
    """The test's server is the proxy, so nothing leaves this machine."""
    proxy = server.url.removesuffix("/v1")
    cli.environment |= {"http_proxy": proxy, "no_proxy": "", "NO_PROXY": "", "LAB_KEY": KEY}
    cli.environment["XDG_CONFIG_HOME"] = str(tmp_path / "configuration")
    design = model_bargaining(server, models={"m": server.model(url="http://lab.invalid/v1")})
    errors = cli.run(design, "--key-env", "m=LAB_KEY", status=BAD_INPUT).errors
    assert "key allow-http http://lab.invalid" in errors
    assert server.requests == [] and cli.files() == {}

    cli("key", "allow-http", "http://LAB.invalid:80")
    cli.run(design, "--key-env", "m=LAB_KEY")
    assert {each.headers["Authorization"] for each in server.requests} == {f"Bearer {KEY}"}

    cli("key", "forbid-http", "http://lab.invalid")
    for action in ("list", "test", "check-temperature"):
        cli("model", action, cli.design_file, "--key-env", "m=LAB_KEY", status=BAD_INPUT)


@pytest.mark.parametrize("operands", [("set", KEY), (KEY, "https://a.invalid"), ("set", "x", KEY)])
def test_a_key_on_the_command_line_is_not_repeated(cli, operands):
    assert KEY not in cli("key", *operands, status=BAD_INPUT).errors


def test_resuming_everything_does_not_send_one_key_to_two_servers(cli, new_server):
    servers = new_server(), new_server()
    for name, each in zip("ab", servers, strict=True):
        each.respond = lambda request: fault(402)
        cli.run(one_offer(each, name=name), status=PAUSED)
    cli.environment["LAB_KEY"] = "made-up-key-for-one-server"
    errors = cli("run", cli.project, "--key-env", "m=LAB_KEY", status=BAD_INPUT).errors
    assert "a key is for one server" in errors
    assert [len(each.requests) for each in servers] == [1, 1]
