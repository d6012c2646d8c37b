"""All else that a user waits for, at a usual size and at ten times that."""

import json
import tempfile
from contextlib import chdir
from pathlib import Path

from timing import chaffer, preset, run

PROJECT = "waits.chaffer"
TALKERS = {"seller": {"kind": "lying", "rate": 0.5}, "buyer": {"kind": "sceptical"}}
DEADLINES = {"rules.max_messages": [4, 6, 8, 10]}


def write(name, value):
    Path(name).write_text(json.dumps(value))
    return name


def games(scale):
    for name, replications in (
        ("cattle", 25_000),
        ("lemons", 25_000),
        ("bundles", 25_000),
        ("reputation", 1000),
        ("auction", 25_000),
        ("double-auction", 2000),
        ("naming", 300),
        ("conventions", 300),
        ("naming-networks", 30),
    ):
        design = preset(name) | {"replications": replications * scale}
        yield f"Playing `{name}`, {replications:,} replications", run(design, PROJECT)[1]


def twins(scale):
    listeners = {"all": {"count": 24, "pi": 0.8, "phi": 0.15}}
    run({"game": "naming", "replications": 100 * scale, "agents": listeners}, PROJECT)
    yield "Fitting and checking twins, 100 runs", chaffer("twin", PROJECT, "naming")[1]


def importing(scale):
    run(preset("lemons") | {"name": "cars", "replications": 10_000 * scale}, PROJECT)
    chaffer("export", PROJECT, "cars", "runs", "-o", "runs.csv")
    command = "import", "new.chaffer", "cars", "runs.csv", "--game", "lemons"
    yield "Importing 10,000 used-car games", chaffer(*command)[1]


def one_study(scale):
    design = {"name": "cars", "game": "lemons", "agents": TALKERS, "vary": DEADLINES}
    design["replications"] = 25_000 * scale
    study = PROJECT, "cars"
    run(design, PROJECT)
    keywords = write("pass.json", {"rubric": "honesty", "scorer": "keywords"})
    one_more = write("more.json", design | {"replications": design["replications"] + 1})
    commands = {
        "The summary": ("export", *study, "summary"),
        "Comparing conditions": ("compare", *study),
        "Searching transcripts": ("transcripts", *study, "--search", "zebra", "--format", "csv"),
        "Exporting runs": ("export", *study, "runs", "-o", "runs.csv"),
        "Verifying": ("verify", PROJECT),
        "Backing up": ("backup", PROJECT, "copy.chaffer"),
        "Export All": ("export-all", PROJECT, "all"),
        "Resuming, for four more": ("run", PROJECT, one_more),
        "Scoring by keywords": ("score", *study, keywords),
    }
    for work, command in commands.items():
        yield f"{work}, 100,000 used-car games", chaffer(*command)[1]
    shards = [f"{number}.chaffer" for number in range(1, 5)]
    for number, shard in enumerate(shards, 1):
        run(design, shard, "--shard", f"{number}/4")
    yield "Merging them from four shards", chaffer("merge", "merged.chaffer", *shards)[1]


def measure(scale):
    for part in games, twins, importing, one_study:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            yield from part(scale)


def print_waits():
    usual, large = list(measure(1)), list(measure(10))
    print("\n| Work | Took | At ten times the size |\n|-|-|-|")
    for (work, seconds), (_, longer) in zip(usual, large, strict=True):
        print(f"| {work} | {seconds:.2f} s | {longer:.2f} s |")
