"""A server that we did not write: llama.cpp, with the device model, on loopback."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest
from filelock import FileLock

from tests.device.models import model_file

HERE = Path(__file__).parent
CACHE = HERE.parents[1] / ".cache" / "llama"


def find_server():
    program = CACHE / "env" / "bin" / "llama-server"
    if program.exists():
        return program
    if on_path := shutil.which("llama-server"):
        return on_path
    if not shutil.which("micromamba"):
        pytest.skip("Put llama.cpp's llama-server on PATH, or micromamba, which installs it.")
    create = ["micromamba", "create", "-qy", "-p", CACHE / "env", "-c", "conda-forge"]
    subprocess.run([*create, "llama.cpp=*=cpu*"], check=True)
    return program


def wait_until_ready(process, origin, log):
    for _ in range(1200):
        assert process.poll() is None, log.read_text()
        with suppress(httpx2.TransportError):
            if httpx2.get(f"{origin}/health").is_success:
                return
        time.sleep(0.25)
    pytest.fail(f"llama-server did not start.\n{log.read_text()}")


@pytest.fixture(scope="session")
def llama_url(tmp_path_factory):
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        program, model = find_server(), model_file("chat")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        *(program, "--model", model, "--host", "127.0.0.1", "--port", str(port)),
        *("--temp", "0", "--ctx-size", "2048", "--parallel", "1", "--threads", "2"),
    ]
    log = tmp_path_factory.mktemp("llama") / "server.log"
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            wait_until_ready(process, f"http://127.0.0.1:{port}", log)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()
