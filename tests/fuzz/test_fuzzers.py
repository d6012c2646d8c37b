"""Runs the libFuzzer targets in this folder: briefly, or for CHAFFER_FUZZ_SECONDS each."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from support.model_server import completion, embedding, fault
from support.programs import ROOT, environment

pytestmark = pytest.mark.slow

FOLDER = ROOT / ".dev" / "fuzz"
SECONDS = os.environ.get("CHAFFER_FUZZ_SECONDS")
SEED = os.environ.get("CHAFFER_FUZZ_SEED", 1)


def replies():
    for path in sorted((ROOT / "tests" / "data" / "replies").glob("*.jsonl")):
        prefix = "OFFER: " if path.stem == "prices" else ""
        for line in path.read_bytes().splitlines():
            yield (prefix + json.loads(line)["text"]).encode()


def designs():
    for folder in "tests/data/designs", "data/presets", "data/example":
        yield from (path.read_bytes() for path in sorted((ROOT / folder).glob("*.json")))


def responses():
    for response in (
        completion({"price": 90}, reasoning="Hm."),
        completion("I would", "length"),
        completion(None, refusal="No."),
        embedding([0.5, -1]),
        fault(429, kind="insufficient_quota"),
    ):
        yield from (response.body, *response.translations.values())


def tables():
    text = 'A title\n\nrun,price,note\n1,2.5,"a, ""b""\nc"\n2,,名\n'
    yield from (text.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16"))
    yield text.replace(",", ";").replace(".", ",").replace("\n", "\r\n").encode()
    yield (ROOT / "tests/data/made-up-runs.csv").read_bytes()[:1500]
    yield b"arm,price,seller_reserve,buyer_reserve,car_type\na,5,1,9,lemon\nb,,1,9,peach\n"


def networks():
    yield b"# friends\nsource,target,weight\nann,bo,1\nbo,cy,2\n"
    yield b"1 2\n2 3\n4\n"
    yield (
        b'<?xml version="1.0"?><graphml><key id="c" for="node" attr.name="community"/><graph>'
        b'<node id="a"><data key="c">x</data></node><node id="b"><data key="c">y</data></node>'
        b'<edge source="a" target="b"/></graph></graphml>'
    )


def settings():
    yield from (path.read_bytes() for path in sorted((ROOT / "data/rubrics").rglob("*.json")))
    view = {"experiments": [1], "metric": "price", "only": {"a": ["b"]}, "x_range": [0, None]}
    runs = {"where": [{"column": "price", "is": 5}], "search": "a", "sort": "price", "limit": 3}
    yield from (json.dumps(each).encode() for each in (view, runs))
    yield from (
        b"offer 1,200.50 That is my price",
        b"AACAPw==",
        "not without rust; 没有事故".encode(),
    )


def stored_moves():
    with closing(sqlite3.connect(":memory:")) as project:
        project.executescript((ROOT / "tests/data/format-5/project.sql").read_text())
        for (table,) in project.execute("SELECT name FROM sqlite_schema WHERE name GLOB 'runs_*'"):
            yield from (
                row[0] for row in project.execute(f"SELECT moves FROM {table} WHERE moves NOTNULL")
            )


# Each target's seeds, and the executions of a brief run.
TARGETS = {
    "reply": (replies, 30000),
    "design": (designs, 30000),
    "response": (responses, 8000),
    "delimited": (tables, 10000),
    "network": (networks, 20000),
    "settings": (settings, 5000),
    "stored": (stored_moves, 10000),
}


@pytest.fixture(scope="module")
def programs():
    if not (FOLDER / "build.ninja").exists():
        options = ["-Dfuzzers=true", "-Dapp=false", "-Db_sanitize=address,undefined"]
        options += ["-Db_lundef=false", "-Ddebug=true", "-Doptimization=1"]
        subprocess.run(
            ["meson", "setup", FOLDER, ROOT, *options], env=os.environ | {"CC": "clang"}, check=True
        )
    subprocess.run(
        ["ninja", "-C", FOLDER, *(f"tests/fuzz/fuzz-{name}" for name in TARGETS)], check=True
    )
    return FOLDER / "tests" / "fuzz"


@pytest.mark.parametrize("name", TARGETS)
def test_no_input_breaks(name, programs, tmp_path):
    seeds, executions = TARGETS[name]
    for number, seed in enumerate(seeds()):
        (tmp_path / str(number)).write_bytes(seed)
    result = subprocess.run(
        [
            programs / f"fuzz-{name}",
            f"-max_total_time={SECONDS}" if SECONDS else f"-runs={executions}",
            f"-seed={SEED}",
            *(f"-dict={path}" for path in Path(__file__).parent.glob(f"{name}.dict")),
            f"-artifact_prefix={FOLDER}/{name}-",
            "-timeout=60",
            tmp_path,
        ],
        env=environment(),
        capture_output=True,
        text=True,
        errors="replace",
    )
    print(result.stdout, result.stderr[-6000:])
    assert result.returncode == 0
    assert "\nDone " in result.stderr
