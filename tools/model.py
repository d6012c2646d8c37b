"""Serve a small chat model on this computer, to try Chaffer without an API key.

The first start downloads the model, converts it to GGUF and, where the server is not on
PATH, installs it, all into the user's cache. Later starts need no network.
"""

import argparse
import errno
import fcntl
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, NoReturn

MODEL_REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODEL_REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"
MODEL_ALIAS = "local"
# The file's name tells one conversion from another, since a file that exists is never redone.
MODEL_FILE = f"SmolLM2-135M-Instruct-{MODEL_REVISION[:8]}-F32.gguf"

HOST = "127.0.0.1"
SLOT_COUNT = 4
TOKENS_PER_SLOT = 4096

# Passed in the environment, where a llama-server of another age ignores the names it does
# not know, and where the user's own values win.
LLAMA_CPP_ENVIRONMENT = {
    "LLAMA_ARG_UI": "false",
    "LLAMA_ARG_WEBUI": "false",  # The same setting's older name.
    "LLAMA_ARG_CACHE_RAM": "1024",  # MiB of saved prompts, which by default grow to 8 GiB.
    "LLAMA_LOG_VERBOSITY": "1",  # Errors only.
}

# Ollama does not read the template in a GGUF file.
OLLAMA_CHAT_FORMAT = """TEMPLATE "{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"
PARAMETER stop <|im_start|>
PARAMETER stop <|im_end|>
"""


class Server(NamedTuple):
    package: str  # on conda-forge
    version: str
    program: str
    port: int
    base: str


LLAMA_CPP = Server("llama.cpp", "9222", "llama-server", 8080, "/v1")
OLLAMA = Server("ollama", "0.24.0", "ollama", 11434, "")


class SetupError(Exception):
    """A failure whose message tells the user what to do."""


def report(message: str) -> None:
    # Flushed, because exec discards whatever is still buffered.
    print(message, flush=True)


def cache_directory() -> Path:
    base = Path(os.environ.get("XDG_CACHE_HOME", ""))
    # The XDG specification says to ignore an empty or relative value.
    return (base if base.is_absolute() else Path.home() / ".cache") / "chaffer"


@contextmanager
def locked(cache: Path) -> Iterator[int]:
    """Keep other starts out of the cache, and yield the lock's file descriptor."""
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / "model.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            report("Waiting for another start to finish filling the cache...")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock.fileno()


def require_free_port(port: int) -> None:
    with socket.socket() as probe:
        # As llama-server does, so that a stopped server's lingering connections do not count.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, port))
        except OSError as error:
            reason = "it is already in use" if error.errno == errno.EADDRINUSE else error.strerror
            raise SetupError(
                f"cannot listen on port {port}: {reason}. Choose another with --port."
            ) from error


def ensure_server(server: Server, cache: Path, lock_descriptor: int) -> Path:
    """Return the path of the server's program, installing it if need be."""
    if on_path := shutil.which(server.program):
        return Path(on_path)

    prefix = cache / f"{server.package}-{server.version}"
    program = prefix / "bin" / server.program
    # A conda environment cannot be renamed into place, so a marker says that it is whole.
    marker = prefix / ".complete"
    if marker.exists() and program.exists():
        return program

    micromamba = shutil.which("micromamba")
    if micromamba is None:
        raise SetupError(
            f"found neither {server.program} nor micromamba on PATH. Install one of them:\n"
            f"  {server.package}, from your package manager; or\n"
            "  micromamba, with which this command installs it from conda-forge."
        )

    report(f"Installing {server.package} from conda-forge into {prefix}...")
    downloads = cache / f"{server.package}-download"
    shutil.rmtree(prefix, ignore_errors=True)
    # A GPU build would download gigabytes, which a model this small does not repay.
    package = f"{server.package}={server.version}=cpu*"
    installation = subprocess.run(
        [
            *(micromamba, "create", "--yes", "--quiet"),
            *("--root-prefix", str(downloads), "--prefix", str(prefix)),
            *("--override-channels", "--channel", "conda-forge", package),
        ],
        # If this process is killed, micromamba keeps the lock until it stops writing.
        pass_fds=[lock_descriptor],
        check=False,
    )
    if installation.returncode != 0 or not program.exists():
        raise SetupError(
            f"micromamba could not install {server.package}. "
            f"Try again, or put {server.program} on PATH."
        )
    marker.touch()
    shutil.rmtree(downloads, ignore_errors=True)
    return program


def download_checkpoint(checkpoint: Path, file_names: tuple[str, ...]) -> None:
    from huggingface_hub import hf_hub_download

    for file_name in file_names:
        try:
            # The client gives a file its name only once all of it has arrived.
            hf_hub_download(
                MODEL_REPOSITORY, file_name, revision=MODEL_REVISION, local_dir=checkpoint
            )
        except Exception as error:  # Its HTTP and storage libraries share no narrower base.
            raise SetupError(
                f"could not download {file_name} of {MODEL_REPOSITORY}: {error}"
            ) from error


def ensure_model(cache: Path) -> Path:
    """Return the path of the model as GGUF, downloading and converting it if need be."""
    model = cache / MODEL_FILE
    if model.exists():
        return model

    # Imported late, so that a start from a full cache does not wait for numpy.
    import convert_model

    report(f"Downloading {MODEL_REPOSITORY} (270 MB) from huggingface.co...")
    checkpoint = cache / "model-download"
    download_checkpoint(checkpoint, convert_model.CHECKPOINT_FILES)

    report(f"Converting it to {model} (540 MB)...")
    unfinished = checkpoint / "converted.partial"
    try:
        convert_model.convert(checkpoint, unfinished, MODEL_REPOSITORY)
    except (ValueError, KeyError) as error:
        shutil.rmtree(checkpoint)
        raise SetupError(f"the download was damaged ({error}). Try again.") from error
    # On disk before it is renamed, or a power cut could leave a hollow file under the name.
    with unfinished.open("rb") as file:
        os.fsync(file.fileno())
    unfinished.replace(model)
    shutil.rmtree(checkpoint)
    return model


def ollama_environment(cache: Path, port: int) -> dict[str, str]:
    """It gets a home in the cache, so that the user's own Ollama is left as it is."""
    home = cache / f"ollama-{Path(MODEL_FILE).stem}"
    return dict(os.environ) | {
        "HOME": str(home),
        "OLLAMA_MODELS": str(home / "models"),
        "OLLAMA_HOST": f"{HOST}:{port}",
        "OLLAMA_NUM_PARALLEL": str(SLOT_COUNT),
        "OLLAMA_NO_CLOUD": "1",
    }


def wait_until_listening(process: subprocess.Popen[bytes], port: int) -> None:
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.05)
    raise SetupError(f"ollama stopped with status {process.returncode} as it started.")


def import_into_ollama(program: Path, model: Path, cache: Path) -> None:
    """Only a running Ollama can take in a model, so one is started for the purpose."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    environment = ollama_environment(cache, port)
    home = Path(environment["HOME"])
    marker = home / ".complete"
    if marker.exists():
        return

    report("Copying the model into Ollama's store (540 MB)...")
    home.mkdir(exist_ok=True)
    (home / "Modelfile").write_text(f'FROM "{model}"\n{OLLAMA_CHAT_FORMAT}')
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [program, "serve"], env=environment, stdout=quiet, stderr=quiet
    ) as server:
        try:
            wait_until_listening(server, port)
            creation = subprocess.run(
                [program, "create", MODEL_ALIAS], cwd=home, env=environment, capture_output=True
            )
        finally:
            server.terminate()
    if creation.returncode != 0:
        raise SetupError(f"ollama refused the model: {creation.stderr.decode()[-300:]}")
    marker.touch()


def serve(server: Server, program: Path, model: Path, port: int) -> NoReturn:
    """Become the server, so that a signal to this process reaches the server itself."""
    report(f'Serving the model "{MODEL_ALIAS}" until Ctrl+C at http://{HOST}:{port}{server.base}')
    if server is OLLAMA:
        os.execve(program, [str(program), "serve"], ollama_environment(model.parent, port))
    command = [
        str(program),
        *("--model", str(model), "--alias", MODEL_ALIAS),
        *("--host", HOST, "--port", str(port)),
        *("--parallel", str(SLOT_COUNT), "--ctx-size", str(SLOT_COUNT * TOKENS_PER_SLOT)),
        *("--min-p", "0"),  # No request in Anthropic's protocol can turn it off.
    ]
    os.execve(program, command, LLAMA_CPP_ENVIRONMENT | dict(os.environ))


def port_number(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev model", description=__doc__)
    parser.add_argument(
        "--port", type=port_number, help="port to serve on (default: 8080, or 11434 for Ollama)"
    )
    parser.add_argument("--ollama", action="store_true", help="serve with Ollama, not llama.cpp")
    parser.add_argument("--fetch-only", action="store_true", help="fill the cache, then exit")
    parser.add_argument("--file", type=Path, help="serve this GGUF file instead, with llama.cpp")
    arguments = parser.parse_args()
    if arguments.file and arguments.ollama:
        parser.error("--file is served by llama.cpp, not Ollama")
    if arguments.file and not arguments.file.is_file():
        parser.error(f"there is no file {arguments.file}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    server = OLLAMA if arguments.ollama else LLAMA_CPP
    port = arguments.port or server.port
    if not arguments.fetch_only:
        # Checked first, so that nobody sits through the downloads to hear of it.
        require_free_port(port)
    cache = cache_directory()
    with locked(cache) as lock_descriptor:
        program = ensure_server(server, cache, lock_descriptor)
        model = arguments.file or ensure_model(cache)
        if server is OLLAMA:
            import_into_ollama(program, model, cache)
    if arguments.fetch_only:
        report(f"The model is ready: {model}")
        return
    # The port may have been taken in the meantime.
    require_free_port(port)
    serve(server, program, model, port)


if __name__ == "__main__":
    try:
        main()
    except (SetupError, OSError) as failure:
        sys.exit(f"Error: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)
