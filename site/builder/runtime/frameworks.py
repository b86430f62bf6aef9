"""A pack for each framework: its files, and the bytecode of the modules that a usual run imports.

Frameworks are in no snapshot, so that no other program pays for them.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..cache import cached, digest, files_in
from ..external import install_packages, run_node
from ..locations import RUNNER
from . import packs
from .snapshots import EXTENSIONS

LOCK = Path(__file__).with_name("frameworks.lock")
ADAPTATIONS = RUNNER / "frameworks"

# PyYAML has no wheel for Pyodide, and works without its compiled part.
YAML = ["pyyaml==6.0.5", "--python-version", "3.14", "--python-platform", "linux"]

_MCP = (
    "mcp mcp_types attr attrs jsonschema jsonschema_specifications jwt multipart python_multipart "
    "referencing rpds sse_starlette starlette"
)
CONTENTS = {
    "langchain": (
        "langchain langchain_core langchain_openai langchain_protocol langgraph langgraph_sdk "
        "langsmith distro httpx jsonpatch jsonpointer msgpack packaging requests_toolbelt tenacity "
        "uuid_utils websockets xxhash yaml"
    ),
    "pydantic_ai": "pydantic_ai pydantic_graph griffe logfire_api",
    "agents": f"agents griffe websockets {_MCP}",
    "mcp": _MCP,
}
"""The top-level modules in each pack."""


def install_frameworks() -> Path:
    def install_into(out: Path) -> None:
        wanted = ("--requirements", LOCK, "--no-deps", *packs.FOR_PYODIDE)
        install_packages("the frameworks for the browser", out, *wanted)
        install_packages("PyYAML for the frameworks", out, *YAML)
        for compiled in out.glob("yaml/*.so"):
            compiled.unlink()

    return cached("wheels", digest(LOCK, repr(YAML).encode()), install_into)


def build_frameworks(sandbox: Path, wheels: Path, base: list[Path], snapshot: Path) -> list[Path]:
    """The packs. Each warm-up starts from `snapshot`, and so compiles only what that lacks."""
    maker = sandbox / "make-bytecode.mjs"

    def pack_adaptations(out: Path) -> None:
        ours = files_in(ADAPTATIONS)
        inside = {packs.installed("py_agent_runner" / f.relative_to(RUNNER)): f for f in ours}
        packs.write(out / "frameworks.tar", inside)

    def make(name: str, installed: Path, out: Path) -> None:
        archive, bytecode = out / f"framework_{name}.tar", out / f"{name}.bytecode"
        packs.write(archive, _files_of(CONTENTS[name].split(), installed))
        plan = {
            "framework": name,
            "out": str(bytecode),
            "snapshot": str(snapshot),
            "packs": [str(pack) for pack in (*base, adaptations, archive)],
            "extensions": {name: str(wheels / name) for name in EXTENSIONS},
        }
        run_node(f"compile {name} for the browser", maker, json.dumps(plan))
        packs.write(archive, {f"lib/{bytecode.name}": bytecode}, mode="a")
        bytecode.unlink()

    def make_all(out: Path) -> None:
        installed = install_frameworks()
        print("Using each framework once, and keeping its bytecode...", flush=True)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda name: make(name, installed, out), CONTENTS))

    recipe = Path(__file__)
    adaptations = cached("packs", digest(recipe, ADAPTATIONS), pack_adaptations) / "frameworks.tar"
    # Our own code is not compiled, so an edit to it cannot make the bytecode stale.
    libraries = [pack for pack in base if not pack.stem.startswith("py_agent")]
    ours = (recipe, ADAPTATIONS / "warm_up.py", ADAPTATIONS / "bytecode.py")
    key = digest(*ours, LOCK, sandbox / "pyodide.asm.wasm", *libraries)
    return [adaptations, *sorted(cached("frameworks", key, make_all).iterdir())]


def _files_of(modules: list[str], installed: Path) -> dict[str, Path]:
    """These top-level modules' files, with the metadata of the packages that they came in."""
    files = []
    for record in sorted(installed.glob("*.dist-info/RECORD")):
        paths = [Path(line.rsplit(",", 2)[0]) for line in record.read_text("utf-8").splitlines()]
        wanted = [path for path in paths if path.parts[0].removesuffix(".py") in modules]
        if wanted:
            files += [*sorted(wanted), Path(record.parent.name, "METADATA")]
    return {packs.installed(f): installed / f for f in files if (installed / f).exists()}
