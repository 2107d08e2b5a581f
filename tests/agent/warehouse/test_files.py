from datetime import UTC, date, datetime

import duckdb
import openpyxl
import pytest

from agent.warehouse.base import WarehouseError
from agent.warehouse.registry import open_warehouse

CLEAN = "Sold On,城市,zip,amount\n2024-01-31,NO,01067,1234.5\n2024-02-03,上海,20000,-20\n"
ROWS = [(date(2024, 1, 31), "NO", "01067", 1234.5), (date(2024, 2, 3), "上海", "20000", -20.0)]


@pytest.fixture
def read(tmp_path, home):
    async def read(text=None, sql="select sold_on, 城市, zip, amount from sales"):
        if text is not None:
            (tmp_path / "Sales.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        warehouse = open_warehouse(tmp_path, home)
        try:
            return (await warehouse.run(sql, max_rows=100, timeout=20)).rows
        finally:
            await warehouse.close()

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1234.5", "1.234,5"),
        CLEAN.replace(",", "\t").replace("\n", "\t\n\n"),
        "销售明细,,,\nExported,today\n\n" + CLEAN + ",,,\n合计,,,1214.5\nSource: the tills\n",
        "When,Where,Where,Money\n" + CLEAN,
        CLEAN.replace("amount\n", "amount\n,,,(元)\n"),
        CLEAN.replace("2024-01-31", "31/01/2024").replace("2024-02-03", "3/2/2024"),
        CLEAN.replace("2024-01-31", "1/31/24").replace("2024-02-03", "2/3/24"),
        CLEAN.replace("2024-01-31", "２０２４年1月31日").replace("2024-02-03", "3 Feb 2024"),
        CLEAN.replace("1234.5", '"¥1,234.50"').replace("-20\n", "(¥20)\n"),
    ],
)
async def test_a_file_as_people_save_it_reads_like_a_clean_one(read, text):
    assert await read(text) == ROWS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("day,n\n01/02/2024,1\n03/04/2024,2\n", "line 2: “01/02/2024” in column day could have the day or the month"),
        ("day,n\n13/02/2024,1\n02/13/2024,2\n", "line 3: “02/13/2024” in column day is not written like the other"),
        ("city;amount\nBonn;1.234\nKiel;12\n", "line 2: “1.234” in column amount could have a decimal or a thousands"),
        ("a,amount\nx,$1.5\ny,$2\nz,€3\n", "line 4: “€3” in column amount is not a number like the others"),
        (CLEAN + "2024-02-30,x,1,1\n", "line 4: “2024-02-30” in column sold_on is not a date"),
        (CLEAN + "2024-02-04,Paris, Texas,1,1\n", "line 4: “1” has no column name"),
        (CLEAN + '2024-02-04,"Paris,1,1\n', "line 4: a field's quotes do not pair up"),
        (CLEAN.partition("\n")[2], "line 1: this looks like data"),
        (CLEAN.encode("gbk"), "is not UTF-8"),
        ("", "is empty"),
    ],
)
async def test_what_cannot_be_read_one_way_names_the_cause(read, text, cause):
    with pytest.raises(WarehouseError) as caught:
        await read(text)
    assert cause in str(caught.value)


async def test_text_stays_text_and_other_kinds_get_their_types(read):
    text = 'firm,note,code,share,paid,at\nTotal,"a ""b""\nc",007,50%,TRUE,2024-01-01T08:00+08:00\nNA,,12,n/a,false,\n'
    assert await read(text, "from sales") == [
        ("Total", 'a "b"\nc', "007", 0.5, True, datetime(2024, 1, 1, tzinfo=UTC)),
        ("NA", None, "12", None, False, None),
    ]


async def test_a_firm_called_total_is_kept_but_a_total_is_not(read):
    assert await read("firm,n\nShell,5\nTotal,7\nTotal,12\n", "from sales") == [("Shell", 5), ("Total", 7)]


async def test_workbooks_and_parquet_are_tables_too(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "订单"
    for row in (
        ["月报"],
        [],
        ["区域", "日期", "金额(元)"],
        ["华东", date(2024, 1, 5), 0.1 + 0.2],
        [None, date(2024, 1, 6), 2],
    ):
        book.active.append(row)
    book.active.merge_cells("A4:A5")
    book.create_sheet("区域").append(["区域", "经理"])
    book.create_sheet("说明").append(["Exported today"])
    book.save(tmp_path / "book.xlsx")
    duckdb.connect().execute(f"copy (select 7 as n) to '{tmp_path}/it''s.parquet'")
    assert await read(sql="select 区域, 日期, 金额_元, n from 订单, it_s") == [
        ("华东", date(2024, 1, 5), 0.3, 7),
        ("华东", date(2024, 1, 6), 2, 7),
    ]
    assert len(await read(sql="select * from duckdb_tables()")) == 3


async def test_a_changed_file_is_read_again_by_an_open_warehouse(tmp_path, home):
    warehouse = open_warehouse(tmp_path, home)
    for text, total in (("n\n1\n", 1), ("n\n1\n20\n", 21)):
        (tmp_path / "t.csv").write_text(text)
        assert (await warehouse.run("select sum(n) from t", max_rows=1, timeout=20)).rows == [(total,)]
    await warehouse.close()
