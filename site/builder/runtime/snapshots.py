"""Snapshots: the memory of an interpreter that has already imported an SDK and used it."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..cache import cached, digest, files_in
from ..external import run_node
from ..locations import RUNNER

SDKS = ("openai", "anthropic")

EXTENSIONS = (
    "pydantic_core/_pydantic_core.cpython-314-wasm32-emscripten.so",
    "jiter/jiter.cpython-314-wasm32-emscripten.so",
)
"""The compiled modules that the SDKs need, as paths below site-packages."""


def build_snapshots(sandbox: Path, wheels: Path, packs: list[Path]) -> dict[str, Path]:
    """One snapshot for each SDK."""
    maker = sandbox / "make-snapshot.mjs"

    def make(sdk: str, out: Path) -> None:
        bytecode = cached("bytecode", f"{sdk}-{wheels.name}", lambda _: None)
        plan = {
            "sdk": sdk,
            "out": str(out / f"{sdk}_memory"),
            "packs": [str(pack) for pack in packs],
            "extensions": {name: str(wheels / name) for name in EXTENSIONS},
            "bytecode": str(bytecode),
        }
        # Compiling litters the heap, so the first pass only leaves bytecode for the second.
        for _ in range(1 if any(bytecode.iterdir()) else 2):
            run_node(f"make the snapshot for {sdk}", maker, json.dumps(plan))

    def make_all(out: Path) -> None:
        print("Starting Python with each SDK, and saving its memory...", flush=True)
        with ThreadPoolExecutor() as pool:
            list(pool.map(make, SDKS, [out] * len(SDKS)))

    libraries = [pack for pack in packs if pack.stem != "py_agent_runner"]
    on_demand = ("tasks", "frameworks")
    runner = [f for f in files_in(RUNNER) if f.relative_to(RUNNER).parts[0] not in on_demand]
    key = digest(Path(__file__), maker, sandbox / "pyodide.asm.wasm", *libraries, *runner)
    folder = cached("snapshots", key, make_all)
    return {sdk: folder / f"{sdk}_memory" for sdk in SDKS}
