from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.agent.understand.businesses import NAMES, open_business


@pytest.fixture(scope="session")
def businesses(tmp_path_factory):
    folder = tmp_path_factory.mktemp("businesses")
    with ThreadPoolExecutor(2) as pool:
        return dict(zip(NAMES, pool.map(lambda name: open_business(name, folder), NAMES), strict=True))
