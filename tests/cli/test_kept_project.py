"""A project of format 6 that holds every game, which all later versions must open whole."""

import hashlib
import json

import pytest
from support.cli import read_csv
from support.programs import ROOT

FOLDER = ROOT / "tests/data/format-6"
# For each export: its arguments, the columns that it had, and their digest.
EXPORTS = json.loads((FOLDER / "exports.json").read_text())


@pytest.fixture
def old_format():
    return FOLDER


def assert_exports(cli, exports):
    for export in exports:
        rows = read_csv(cli("export", cli.project, *export["arguments"].split()).output)
        cells = [[row[column] for column in export["columns"].split(",")] for row in rows]
        digest = hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16]
        assert digest == export["digest"], export["arguments"]


def test_it_exports_and_replays_as_it_did(old, server):
    assert_exports(old, EXPORTS["stored"])
    old.verify()
    old("figure", old.project, "--saved", "kept", "-o", "kept.svg")
    assert server.requests == []


def test_its_paused_experiment_resumes(old, server):
    bought = {row[0] for row in old.sql("SELECT request FROM calls WHERE reply NOTNULL")}
    old("run", old.project)
    assert_exports(old, EXPORTS["resumed"])
    assert server.requests and not bought & {request.raw.decode() for request in server.requests}
