"""Adds the site's compiled scripts, Pyodide's core, the runner and our lessons to the wheel."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).parent

FOLDERS = {
    "site/runner": "runner",
    "site/web/templates": "web/templates",
    "site/builder/starter": "starter",
    "site/course": "included/site/course",
    "examples": "included/examples",
}


class BuildWithSite(build_py):
    def run(self) -> None:
        if self.editable_mode:  # A checkout compiles these whenever they change.
            return super().run()
        package = Path(self.build_lib, "py_agent_site").resolve()
        for stale in (package, package.with_name("py_agent")):
            shutil.rmtree(stale, ignore_errors=True)
        super().run()
        private = shutil.ignore_patterns("__pycache__", ".*_cache", ".env")
        for source, target in FOLDERS.items():
            shutil.copytree(ROOT / source, package / target, ignore=private)
        # The library alone needs no Node. Without it, `py-agent-site` says what is missing.
        if npm := shutil.which("npm"):
            compile_web(npm, package / "web/compiled")


def compile_web(npm: str, out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("package.json", "package-lock.json", "tsconfig.json", ".npmrc"):
            shutil.copy(ROOT / name, scratch)
        shutil.copytree(ROOT / "site/web", Path(scratch, "site/web"))
        subprocess.run([npm, "ci", "--omit=dev", "--ignore-scripts"], cwd=scratch, check=True)
        subprocess.run(["node", "site/web/bundle.ts", out], cwd=scratch, check=True)


setup(
    cmdclass={"build_py": BuildWithSite},
    packages=[
        *find_packages(include=["py_agent", "py_agent.*"]),
        "py_agent_site",
        *(f"py_agent_site.{name}" for name in find_packages("site/builder")),
    ],
    include_package_data=False,
    package_data={"": ["py.typed", "*.toml", "*.lock", "*.in"]},
)
