"""Times whole processes."""

import json
import resource
import subprocess
import time
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"


def timed(*command):
    """The whole process's CPU seconds, its wall seconds and its output."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    output = subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout
    after, wall = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - began
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall, output


def chaffer(*arguments):
    return timed(BUILD / "chaffer-cli", *arguments)


def run(design, project, *options):
    Path(project).unlink(missing_ok=True)
    Path("design.json").write_text(json.dumps(design))
    return chaffer("run", project, "design.json", *options)
