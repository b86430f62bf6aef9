"""Download: a cell's program as a zip project or a notebook.

`launcher` is the code that goes with it and runs on the laptop. Only `perform` needs Pyodide.
"""

import base64

from ...job import Job
from .archive import build_zip
from .notebook import build_notebook
from .project import Project

BUILDERS = {"zip": build_zip, "ipynb": build_notebook}


async def perform(job: Job) -> None:
    from ... import page
    from ...packages import imports

    imports.need("py_agent")  # The snapshot has the library's modules, but not its files.
    project = Project.from_job(job)
    extension = job.data["extension"]
    content = base64.b64encode(BUILDERS[extension](project)).decode()
    page.report({"name": f"{project.name}.{extension}", "content": content})
