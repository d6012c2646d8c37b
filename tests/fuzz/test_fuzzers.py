"""Runs the libFuzzer targets in this folder: briefly, or for CHAFFER_FUZZ_SECONDS each."""

import json
import os
import subprocess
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


# Each target's seeds, and the executions of a brief run.
TARGETS = {
    "reply": (replies, 30000),
    "design": (designs, 30000),
    "response": (responses, 8000),
    "delimited": (tables, 30000),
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
            f"-dict={Path(__file__).with_name(f'{name}.dict')}",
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
