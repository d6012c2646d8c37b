"""Times whole processes."""

import json
import resource
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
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


def _time_and_memory(*arguments):
    _, wall, _ = chaffer(*arguments)
    return wall, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


def time_and_memory(*arguments):
    """Seconds and MiB. In a process of its own, as the peak is over all of a process's children."""
    with ProcessPoolExecutor(1) as process:
        return process.submit(_time_and_memory, *arguments).result()


def preset(name):
    return json.loads((BUILD.parent / "data" / "presets" / f"{name}.json").read_text())
