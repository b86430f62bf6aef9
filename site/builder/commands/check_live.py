"""`py-agent-site check --live PROVIDER`: runs the examples on a real model, within a budget."""

from collections import Counter
from contextlib import chdir
from textwrap import indent

from py_agent import SetupError
from py_agent.models.connection import Connection, connect, environment, split_choice
from py_agent.practice.server import Server
from py_agent.providers import FORMAT_OF_SDK, LOCAL, PRACTICE, PROVIDERS

from ..checks.meter import Meter
from ..course.cells import Cell
from ..course.loading import Course
from ..record import process
from ..record.packages import install_for_examples
from ..sources import BuildError

TIME_LIMIT_SECONDS = 600


def connect_for(course: Course, choice: str) -> Connection:
    """The course's own model and server are used, unless the author has named others."""
    name, model = split_choice(choice)
    if name.lower() == PRACTICE.id:
        raise BuildError("The practice model is scripted, not live. Leave out --live to use it.")
    settings, server = course.settings, None
    try:
        with chdir(course.folder if (course.folder / ".env").is_file() else "."):
            if name.lower() == settings.default_provider:
                choice = f"{name}:{model or settings.model}"
                # The author's key may be for a server that they have named beside it.
                is_named = LOCAL.url_variable in environment() or not settings.server
                # Given a whole endpoint, `connect` adds no `/v1` of its own.
                server = None if is_named else f"{settings.server}/chat/completions"
            return connect(choice, base_url=server)
    except SetupError as error:
        raise BuildError(str(error)) from None


def check_live(course: Course, meter: Meter) -> bool:
    """Prints each example's output as it ends. True if all that could be run did run well."""
    connection = meter.connection
    cells = list({cell.program: cell for cell in course.recorded_cells}.values())
    packages = process.path_to(install_for_examples(course, [cell.program for cell in cells]))
    print(
        f"Running each example on {connection.provider.name}, with {connection.model}. No request "
        f"is sent once ${meter.budget:g} is spent or {meter.most_requests} have been.",
        flush=True,
    )
    verdicts: Counter[str] = Counter()
    with Server(meter) as server:
        url = server.url.removesuffix("/v1") + meter.prefix
        variables = _variables(connection, url) | packages
        for cell in cells:
            verdicts["not run" if meter.stopped else _try(cell, meter, variables)] += 1

    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    unpriced = f", and {meter.unpriced} of them at an unknown price" if meter.unpriced else ""
    print(f"\nExamples: {counts or 'none'}.")
    print(f"Requests: {meter.requests}, costing ${meter.spent:.4f}{unpriced}.")
    if meter.stopped:
        print(f"Stopped early. {meter.stopped}")
    return not (meter.stopped or verdicts["failed"])


def _variables(connection: Connection, url: str) -> dict[str, str]:
    provider = connection.provider.id
    models = {PROVIDERS[id].model_variable: connection.model for id in (provider, *FORMAT_OF_SDK)}
    return process.provider_variables(url, provider) | models


def _try(cell: Cell, meter: Meter, variables: dict[str, str]) -> str:
    program, provider = cell.program, meter.connection.provider
    print(f"\n{cell.folder / program.entry}", flush=True)
    sdks = sorted(program.imports & FORMAT_OF_SDK.keys())
    if sdks and not provider.served_sdks(sdks):
        print(f"    Skipped: {provider.name} does not speak the format of the {sdks[0]} SDK.")
        return "skipped"

    with process.laid_out(program) as folder:
        recording = process.run(folder, program.entry, variables, TIME_LIMIT_SECONDS)
    print(indent(recording.output.rstrip(), "    | ", lambda _: True))
    if meter.stopped:
        return "cut short"
    # A real model need not make the mistake that a script makes, so `fails` only allows one.
    if recording.cut_short or (recording.failed and not cell.options.fails):
        place = recording.crash_site(cell.folder) or cell.place
        print(place.error(f"It {recording.cut_short or 'fails here'}."), flush=True)
        return "failed"
    return "ran"
