import pytest

# A test in a browser takes seconds. `build.py test` runs these files of them, and CI runs the rest.
MAIN_PATH = (
    *("test_cell_running", "test_trace", "test_debugger", "test_no_rule", "test_exercises"),
    *("test_round_trip", "test_work", "test_formats", "test_broker", "test_isolation"),
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "device":
            item.add_marker(pytest.mark.device)
            item.add_marker(pytest.mark.slow)
        elif item.nodeid.startswith("tests/browser/") and item.path.stem not in MAIN_PATH:
            item.add_marker(pytest.mark.slow)
    # Browser tests go last. Playwright keeps an event loop running, which stops `asyncio.run`.
    items.sort(key=lambda item: "playwright" in item.fixturenames)
