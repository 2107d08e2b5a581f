"""The heavy warehouses. TEST_MYSQL_URL and TEST_CLICKHOUSE_URL replace their servers."""

import os

import pytest

from tests.servers import ClickHouse, MySQL


@pytest.fixture(scope="session")
def mysql_server_url():
    if url := os.environ.get("TEST_MYSQL_URL"):
        yield url
    else:
        with MySQL() as server:
            server.load_zones("Asia/Shanghai", "America/New_York")
            yield server.url


@pytest.fixture(scope="session")
def clickhouse_server_url():
    if url := os.environ.get("TEST_CLICKHOUSE_URL"):
        yield url
    else:
        with ClickHouse() as server:
            yield server.url
