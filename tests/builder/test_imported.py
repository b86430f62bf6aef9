import random
import warnings

import pytest

from py_agent_site.locations import runner_module
from py_agent_site.runtime.frameworks import CONTENTS

imported = runner_module("imported")
known = runner_module("known_frameworks")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"main.py": "import os as system, openai.types; import mcp"}, {"os", "openai", "mcp"}),
        ({"main.py": "\ufeffdef f():\r\n    from anthropic import x\r\n"}, {"anthropic"}),
        ({"main.py": '"""\nimport mcp\n"""', "notes.txt": "import agents"}, set()),
        ({"main.py": "import agents\nfrom . import mcp", "agents/__init__.py": ""}, set()),
        ({"main.py": "import openai", "providers/openai.py": ""}, {"openai"}),
        ({"app/main.py": "import agents", "app/agents.py": ""}, set()),
    ],
)
def test_what_a_program_imports(files, expected):
    assert imported.packages(files, next(iter(files))) == expected


def test_a_syntax_error_hides_no_import():
    statements = ["import a.b as c, d  # (why)", "from e import (\n f,\n)", "from g import \\\n h"]
    mistakes = ["def (", "x = '", '"""', "  indented", "\0", "print 1", "from x"]
    chance = random.Random(1)
    for _ in range(100):
        lines = [*statements, chance.choice(mistakes)]
        chance.shuffle(lines)
        code = "\n".join(lines).replace("\n", chance.choice(["\n", "\r\n"]))
        assert imported.packages({"main.py": code}, "main.py") == {"a", "d", "e", "g"}, code


def test_warnings_are_left_to_the_run():
    with warnings.catch_warnings(record=True, action="always") as shown:
        assert imported.names({"main.py": r"import re; re.compile('\d')"}) == {"re"}
    assert shown == []


def test_each_framework_has_a_pack_with_its_modules():
    assert CONTENTS.keys() == known.FRAMEWORKS.keys()
    for name, framework in known.FRAMEWORKS.items():
        assert set(framework.modules) <= set(CONTENTS[name].split())
