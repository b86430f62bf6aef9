"""For `py-agent-site check`: finds syntax that is too new, in files that it does not run."""

import ast

from .. import newer_python, page
from ..job import Job


async def perform(job: Job) -> None:
    for name, text in job.files.items():
        try:
            compile(text, name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        except SyntaxError as error:
            # Any other syntax error may be the very point of a lesson.
            if needs := newer_python.explain(error):
                page.report({"file": name, "line": error.lineno, "message": needs})
