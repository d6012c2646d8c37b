"""Drives chaffer-cli on one project, in a folder of its own."""

import csv
import io
import json
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import dataclass

from support.programs import BUILD, PATIENCE_SECONDS, environment

FINISHED, FAILED, BAD_INPUT, PAUSED = 0, 1, 2, 3


@dataclass
class Result:
    status: int
    output: bytes
    errors: str


def read_csv(data):
    """The rows as dicts of text. Refuses bad quoting and rows of the wrong length."""
    header, *rows = csv.reader(io.StringIO(data.decode(), newline=""), strict=True)
    assert len(set(header)) == len(header)
    return [dict(zip(header, row, strict=True)) for row in rows]


def finish(process, status=FINISHED, seconds=PATIENCE_SECONDS):
    """Waits for a started command. `status` is the one expected, or a tuple of those allowed."""
    output, errors = process.communicate(timeout=seconds)
    result = Result(process.returncode, output, errors.decode())
    allowed = status if isinstance(status, tuple) else (status,)
    assert result.status in allowed, f"{process.args} gave {result.status}:\n{result.errors}"
    return result


class Cli:
    """`folder` holds only the project and what commands write, so that strays can be seen."""

    def __init__(self, root):
        self.folder = root / "work"
        self.folder.mkdir(parents=True)
        self.project = self.folder / "study.chaffer"
        self.design_file = root / "design.json"
        self.program = BUILD / "chaffer-cli"
        self.experiment = None  # the name of the last design that was run
        self.environment = environment()
        self._processes = []

    def start(self, *arguments, stdin=subprocess.DEVNULL):
        process = subprocess.Popen(
            [self.program, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self._processes.append(process)
        return process

    def __call__(self, *arguments, status=FINISHED):
        return finish(self.start(*arguments), status)

    def start_run(self, design, *options, stdin=subprocess.DEVNULL):
        """`design` is a dict, or the bytes of a file."""
        if isinstance(design, dict):
            self.experiment = design.get("name", design.get("game"))
            design = json.dumps(design, ensure_ascii=False).encode()
        self.design_file.write_bytes(design)
        return self.start("run", self.project, self.design_file, *options, stdin=stdin)

    def run(self, design, *options, status=FINISHED):
        return finish(self.start_run(design, *options), status)

    def export(self, table, experiment=None):
        return self("export", self.project, experiment or self.experiment, table).output

    def table(self, table, experiment=None):
        return read_csv(self.export(table, experiment))

    def results(self):
        """The tables that must be the same bytes whenever the results are the same."""
        return self.export("runs"), self.export("moves")

    def summary(self, experiment=None):
        """The rows by (condition, metric)."""
        return {(row["condition"], row["metric"]): row for row in self.table("summary", experiment)}

    def methods(self, experiment=None):
        return self("methods", self.project, experiment or self.experiment).output.decode()

    def verify(self, status=FINISHED):
        return self("verify", self.project, status=status)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.project)) as database, database:
            return database.execute(statement, values).fetchall()

    def files(self):
        """The contents of each file in the folder, by name."""
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def close(self):
        for process in self._processes:
            if process.returncode is None:
                process.kill()
                process.communicate()
