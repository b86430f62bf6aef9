"""Pyodide's `asyncio.run` needs JSPI, and without it fails in words that help no learner."""

from typing import Any

from ... import page


def adapt(asyncio: Any) -> None:
    run = asyncio.run

    def run_if_able(main: Any, **options: Any) -> Any:
        try:
            page.require_waiting("asyncio.run()", "Here, write `await main()` instead.")
        except page.CannotWait:
            main.close()  # Or Python would also warn that it was never awaited.
            raise
        return run(main, **options)

    asyncio.run = run_if_able
