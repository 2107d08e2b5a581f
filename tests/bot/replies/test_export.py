import csv
import io
from datetime import date, datetime

from openpyxl import load_workbook

from agent.calendar import Calendar
from agent.result import Column, Result
from agent.semantic.model import Model
from bot.replies.export import export
from bot.replies.speaker import Speaker

FORMULAS = ["=1+1", "+1", "-2+3", "@SUM(A1)", " =1", "\t=1", "＝1", "{=1+1}"]
SPEAKER = Speaker(Model(name=""), Calendar(datetime(2025, 1, 1), 1, 1), "zh")


def exported(kind, rows):
    columns = (Column("=名称"), Column("amount", format="currency"), Column("day"))
    return export(Result(None, "", columns, rows), SPEAKER, kind).content


def test_xlsx_keeps_types_and_holds_no_formula():
    rows = [(text, -1.5, date(2024, 2, 29)) for text in ["华东", "007", *FORMULAS]]
    sheet = load_workbook(io.BytesIO(exported("xlsx", rows))).active
    assert [cell.value for cell in sheet["A"]] == ["=名称", *(row[0] for row in rows)]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert (sheet["B2"].value, sheet["C2"].value) == (-1.5, datetime(2024, 2, 29))


def test_csv_opens_in_excel_with_chinese_and_holds_no_formula():
    content = exported("csv", [(text, -1.5, None) for text in ["华东", *FORMULAS[:-1]]])
    assert content.startswith(b"\xef\xbb\xbf")
    header, first, *rest = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert first == ["华东", "-1.5", ""]
    assert all(row[0].startswith("'") for row in (header, *rest))


def test_a_number_that_is_not_finite_is_left_blank():
    rows = [("a", float("nan"), None)]
    assert exported("csv", rows).endswith(b"a,,\r\n")
    assert load_workbook(io.BytesIO(exported("xlsx", rows))).active["B2"].value is None


async def test_the_export_button_gives_every_row(talk):
    shown = await talk.say("revenue by customer last month")
    file = (await talk.click(shown, "Export")).reply.file
    assert load_workbook(io.BytesIO(file.content)).active.max_row == len(shown.answer.result.rows) + 1 > 500
