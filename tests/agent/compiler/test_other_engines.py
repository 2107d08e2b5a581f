import pytest

from agent.runner import Runner
from agent.warehouse.registry import open_warehouse
from tests.agent.compiler import test_meaning, test_metric_kinds
from tests.agent.compiler.examples import SCRIPT, plain
from tests.agent.compiler.shop import CALENDAR, MODEL
from tests.agent.warehouse.conftest import HEAVY, make  # noqa: F401


@pytest.mark.parametrize("engine", ["sqlite", *HEAVY])
async def test_the_examples_give_the_rows_that_they_do_on_duckdb(shop, make):  # noqa: F811
    warehouse = open_warehouse(await make(SCRIPT.partition("create view")[0]))
    other = Runner(MODEL, warehouse, max_rows=10_000, timeout=20)
    try:
        for case, (plan, _) in (test_meaning.CASES | test_metric_kinds.CASES).items():
            assert plain((await other.run(plan, CALENDAR)).rows) == plain((await shop.run(plan, CALENDAR)).rows), case
    finally:
        await warehouse.close()
