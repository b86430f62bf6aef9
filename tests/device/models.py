"""The real models that tests and benchmarks run, made from their publishers' weights."""

import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from filelock import FileLock

HERE = Path(__file__).parent
CACHE = HERE.parents[1] / ".cache" / "device-models"


def model_file(kind: str) -> Path:
    """`kind` is chat, embedding, vision or projector. The test is skipped if it cannot be had."""
    file = CACHE / f"{kind}.gguf"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        if not file.exists():
            run = [sys.executable, "-m", "uv", "run", "-q", "--script", HERE / "convert.py"]
            made = subprocess.run([*run, kind, file], capture_output=True, text=True)
            # Any other failure is the converter's own.
            if made.returncode and "huggingface_hub" in made.stderr:
                why = f"THE DEVICE MODEL IS NOT TESTED. {made.stderr.strip().splitlines()[-1]}"
                warnings.warn(why, stacklevel=1)
                pytest.skip(why)
            assert made.returncode == 0, made.stderr
    return file
