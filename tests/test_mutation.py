import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It needs os.fork")
def test_breaking_any_line_of_the_loop_fails_a_test():
    script = Path(__file__).parents[1] / "scripts/mutation_run.py"
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
