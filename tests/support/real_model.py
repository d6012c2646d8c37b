"""Serves the small model of ./dev model, through llama.cpp or through Ollama."""

import http.client
import os
import socket
import subprocess
import time
from contextlib import closing, contextmanager

from support.programs import ROOT

# The first start downloads the model.
START_SECONDS = 1800

SERVERS = {"llama.cpp": ([], "/health"), "ollama": (["--ollama"], "/api/version")}


def answers(port, path):
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", path)
            return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False


@contextmanager
def serving(name, log):
    """Yields the address."""
    options, health = SERVERS[name]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [ROOT / "dev", "model", "--port", str(port), *options]
    # On a busy machine, threads that wait for each other are many times slower than one.
    env = os.environ | {"LLAMA_ARG_THREADS": "1"}
    with (
        log.open("wb") as out,
        subprocess.Popen(command, env=env, stdout=out, stderr=out) as process,
    ):
        try:
            deadline = time.monotonic() + START_SECONDS
            while not answers(port, health):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.terminate()  # Ollama must have the chance to stop its own child
