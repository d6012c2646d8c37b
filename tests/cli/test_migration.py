"""Projects of earlier formats open whole. The digests are of what their own release exported."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing

import pytest
from support.cli import FAILED, finish
from support.designs import bargaining, model_bargaining, model_naming, naming
from support.programs import ROOT
from support.releases import digest
from support.scoring import judged, pass_table, score
from support.tables import column

MIDDLE_FORMATS = [pytest.param(f"format-{n}", marks=pytest.mark.slow) for n in (2, 3)]


@pytest.fixture(params=["format-1", *MIDDLE_FORMATS, "format-4", "format-5"])
def old_format(request):
    return ROOT / "tests/data" / request.param


@pytest.fixture
def digests(old_format):
    return json.loads((old_format / "digests.json").read_text())


def test_it_exports_and_replays_as_before(old, server, digests):
    for experiment in digests.keys() - {"resumed"}:
        exported = {table: digest(old.export(table, experiment)) for table in digests[experiment]}
        assert exported == digests[experiment]
    old.verify()
    assert server.requests == []
    assert "Orb - a ball" in column(old.table("moves", "naming"), "name")


def test_it_is_backed_up_first_and_once(old, old_format):
    def dump(path):
        with closing(sqlite3.connect(path)) as database:
            return list(database.iterdump()), database.execute("PRAGMA user_version").fetchall()

    before, backup = dump(old.project), f"{old.project.name}.{old_format.name}.bak"
    for process in [old.start("methods", old.project, "naming") for _ in range(3)]:
        finish(process)
    assert old.files().keys() == {old.project.name, backup}
    assert dump(old.folder / backup) == before


def test_it_gets_the_columns_and_indexes_of_a_new_project(old, new_cli):
    fresh = new_cli()
    fresh.run(bargaining())
    old.verify()
    for shape in (
        "PRAGMA user_version",
        "SELECT t.name, c.name, c.type, c.[notnull] FROM sqlite_schema t, "
        "pragma_table_info(t.name) c WHERE t.name NOT LIKE '%runs_%' ORDER BY 1, 2",
        "SELECT name, sql FROM sqlite_schema WHERE type = 'index' ORDER BY 1",
    ):
        assert old.sql(shape) == fresh.sql(shape)


def test_a_paused_experiment_resumes_without_buying_anything_again(old, server, digests):
    bought = {row[0] for row in old.sql("SELECT request FROM calls WHERE reply NOTNULL")}
    errors = old("run", old.project).errors
    assert digest(old.export("moves", "paused")) == digests["resumed"]
    assert server.requests and not bought & {request.raw.decode() for request in server.requests}
    # Of its three failures only the 500 may have been billed.
    failures = old.sql("SELECT unsure_usd > 0 FROM calls WHERE reply ISNULL ORDER BY id")
    assert failures == [(1,), (0,), (0,)] and "possibly up to" in errors


def test_its_design_file_still_extends_it(old, server):
    agents = {"crowd": {"kind": "llm", "count": 4}}
    old.run(model_naming(server, {"api": "llama.cpp"}, replications=2, agents=agents))
    assert len(old.table("runs")) == 2
    old.verify()


def test_its_prompts_and_tables_take_the_new_rules(old):
    old.run(naming(name="new", rules={"on_success": "keep", "consensus": 0.9}))
    assert len(old.table("runs")) == 5
    [(prompts,)] = old.sql("SELECT prompts FROM experiments WHERE name = 'naming'")
    assert "{rules}" in json.loads(prompts)["en"]["speaker.system"]


def test_drafts_and_the_list_of_models_gain_the_new_settings(old, server):
    old.run(model_bargaining(server, replications=1))
    [(draft,)] = old.sql("SELECT draft FROM experiments WHERE name = 'draft'")
    [(new,)] = old.sql("SELECT design FROM experiments WHERE name = 'cattle'")
    [(library,)] = old.sql("SELECT value FROM preferences")
    draft, new = json.loads(draft), json.loads(new)
    assert draft["replications"] == -1 and draft.keys() == new.keys()
    assert draft["agents"]["buyer"] == new["agents"]["buyer"]
    assert draft["models"]["m"].keys() == new["models"]["m"].keys()
    assert json.loads(library)["entries"][0]["settings"] == draft["models"]["m"]


def test_its_runs_can_be_scored(old, server):
    old.experiment = "scripted"
    score(old, judged(server, "style"))
    assert len(pass_table(old, "verdicts")) == 2 * len(old.table("runs"))
    old.verify()


def test_a_migration_that_fails_changes_nothing(old):
    old.sql("ALTER TABLE experiments RENAME prompts TO lost")
    before = old.files()
    old.verify(status=FAILED)
    assert old.files() == before


def test_a_read_only_one_is_read_and_left_as_it_is(old, digests):
    old.project.chmod(0o444)
    before = old.project.read_bytes()
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*as_a_user, old.program, "export", old.project, "naming", "moves"]
    exported = subprocess.run(command, env=old.environment, capture_output=True, check=True).stdout
    assert digest(exported) == digests["naming"]["moves"]
    assert old.project.read_bytes() == before
