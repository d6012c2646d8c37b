"""A shared copy gives the same results, verifies offline, and tells nothing of where it was run."""

import json
import resource
import signal
import subprocess

import pytest
from support.cli import BAD_INPUT, FAILED, finish
from support.designs import bargaining, model_bargaining, model_naming, one_offer
from support.model_server import DIALECTS, Response, completion, fault, legal_reply
from support.scoring import judged, pass_table, score

REQUESTED, RETURNED = "/home/secret/模型/small.gguf", "C:\\Users\\secret\\small.gguf"


def share(cli, copy, *options, **keys):
    copy.experiment = cli.experiment
    return cli("share", cli.project, copy.project, *options, **keys)


@pytest.mark.parametrize("api", DIALECTS)
def test_it_holds_no_address_or_path_and_still_verifies(cli, new_cli, server, api):
    def respond(request):
        if request.number == 0:
            return fault(500, "secret-host.example is down", headers={"Retry-After": "0"})
        return completion(legal_reply(request), model=RETURNED)

    server.respond = respond
    model = {"api": api, "model": REQUESTED, "extra": {"adapter": "/secret/a.bin"}}
    cli.run(model_bargaining(server, model, replications=2, rules={"max_messages": 3}))
    cli.sql("INSERT INTO preferences VALUES ('models', '{\"url\": \"http://secret.example\"}')")
    cli.sql("INSERT INTO experiments (name, draft) VALUES ('secret plan', '{}')")
    before, copy = cli.files(), new_cli()
    share(cli, copy)
    assert cli.files() == before and list(copy.files()) == [copy.project.name]

    shared = copy.project.read_bytes()
    assert b"secret" not in shared and str(server.server_port).encode() + b"/" not in shared
    assert b"127.0.0.1" not in shared and len(shared) < len(before[cli.project.name]) / 2
    server.requests.clear()
    copy.verify()
    assert copy.results() == cli.results() and copy.export("summary") == cli.export("summary")
    assert server.requests == [] and copy.files() == {copy.project.name: shared}
    calls = copy.table("calls")
    assert len(calls) == len(cli.table("calls"))
    names = {calls[-1]["requested_model"], calls[-1]["returned_model"]}
    assert names == {"small.gguf", "small.gguf (2)"}


def test_a_name_that_the_server_escaped_in_its_own_way_goes_too(cli, new_cli, server):
    def respond(request):
        body = completion(legal_reply(request), model=REQUESTED).body
        return Response(body.replace(b"/", b"\\/"))

    server.respond = respond
    cli.run(one_offer(server))
    share(cli, copy := new_cli())
    assert b"secret" not in copy.project.read_bytes()
    copy.verify()


def test_it_keeps_the_chosen_experiments_with_their_passes(cli, new_cli, server):
    cli.run(bargaining(name="secret"))
    cli.run(one_offer(server))
    score(cli, judged(server, model={"model": REQUESTED}))
    share(cli, copy := new_cli(), "--only", "cattle")
    assert b"secret" not in copy.project.read_bytes()
    assert b"scoring" in copy.verify().output
    assert pass_table(copy, "verdicts") == pass_table(cli, "verdicts")
    assert copy.sql("SELECT count(*) FROM runs_bargaining") == [(1,)]


def test_a_reader_can_extend_it_on_a_server_of_their_own(cli, new_cli, server):
    cli.run(one_offer(server))
    share(cli, copy := new_cli())
    copy.run(one_offer(server, replications=2))
    assert len(server.requests) == 2 and copy.sql("PRAGMA journal_mode") == [("wal",)]


def test_it_does_not_mend_a_request_that_was_tampered_with(cli, new_cli, server):
    cli.run(one_offer(server, {"model": REQUESTED}))
    cli.sql("UPDATE calls SET request_hash = 'other'")
    share(cli, copy := new_cli())
    copy.verify(status=FAILED)


def test_what_cannot_be_shared_is_refused_and_nothing_is_written(cli, new_cli, server):
    cli.run(one_offer(server, vary={"models.m.model": [REQUESTED, "other"]}))
    copy = new_cli()
    assert "level of a factor" in share(cli, copy, status=BAD_INPUT).errors
    assert "no experiment called" in share(cli, copy, "--only", "x", status=BAD_INPUT).errors
    assert copy.files() == {}
    copy.project.write_text(json.dumps("mine"))
    assert "exists already" in share(cli, copy, status=BAD_INPUT).errors


def test_twins_lose_the_path_in_their_names_and_a_word_after_a_slash_stays(cli, new_cli, server):
    agents = {name: {"kind": "llm", "count": 3, "persona": name} for name in ("calm", "rash")}
    model = {"model": REQUESTED, "extra": {"suffix": "/no_think"}}
    rules = {"ask": "listener", "max_steps": 30}
    cli.run(model_naming(server, model, agents=agents, rules=rules, replications=1))
    cli("twin", cli.project, cli.experiment, "-o", "twins.json")
    cli.run(json.loads((cli.folder / "twins.json").read_text()))
    share(cli, copy := new_cli())
    shared = copy.project.read_bytes()
    assert b"secret" not in shared and b'"/no_think"' in shared
    assert "The twin “small.gguf (calm)”: Fitted to" in copy.methods()
    copy.verify()
    assert copy.export("runs") == cli.export("runs")


def test_stars_and_figures_stay_but_none_loses_an_experiment(cli, new_cli):
    cli.run(bargaining(name="secret"))
    cli.run(bargaining())
    cli("star", cli.project, "cattle", "--replication", 2)
    cli("figure", cli.project, "cattle", "surplus", "--save", "Alone")
    cli("figure", cli.project, "cattle", "surplus", "--with", "secret", "--save", "Overlay")
    told = share(cli, copy := new_cli(), "--only", "cattle").errors
    assert "left out with an experiment that it shows: Overlay." in told
    assert copy.sql("SELECT name FROM figures") == [("Alone",)]
    assert copy.sql("SELECT replication FROM stars") == [(2,)]
    assert b"secret" not in copy.project.read_bytes()


@pytest.mark.slow
def test_it_works_during_a_run(cli, new_cli, server):
    server.hold(lambda request: request.number >= 5)
    running = cli.start_run(model_bargaining(server, {"model": REQUESTED}))
    server.wait_until(lambda: len(server.requests) > 5)
    share(cli, copy := new_cli())
    server.release()
    finish(running)
    copy.verify()
    assert "unfinished" in copy.methods() and b"secret" not in copy.project.read_bytes()


@pytest.mark.parametrize("command", ["share", "export-all"])
def test_a_full_disk_leaves_nothing(cli, command):
    def fill_up():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    cli.run(bargaining())
    arguments = [cli.program, command, cli.project, "out"]
    ended = subprocess.run(
        arguments, cwd=cli.folder, env=cli.environment, preexec_fn=fill_up, capture_output=True
    )
    assert ended.returncode == FAILED and b"cannot be created" in ended.stderr
    assert list(cli.folder.iterdir()) == [cli.project]


@pytest.mark.slow
def test_a_pilot_of_an_earlier_design_loses_its_own_path_and_is_reported(cli, new_cli, server):
    cli.design_file.write_text(json.dumps(one_offer(server, {"model": REQUESTED})))
    cli("pilot", cli.project, cli.design_file)
    played = len(server.requests)
    cli.run(one_offer(server))
    share(cli, copy := new_cli())
    assert b"secret" not in copy.project.read_bytes()
    assert f"{played} run" in copy.methods().split("Apart from this, ")[1].split("in 1 pilot")[0]
    copy.verify()
