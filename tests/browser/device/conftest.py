import shutil

import pytest

from tests.browser.device.host import build_course, hosting


@pytest.fixture(scope="session")
def device_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("device")
    yield build_course(folder)
    shutil.rmtree(folder)  # It is 700 MB, and pytest keeps the folders of its last three runs.


@pytest.fixture
def host(device_site):
    with hosting(device_site) as served:
        yield served
