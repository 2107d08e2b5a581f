import pytest

from agent.access.mask import mask, mask_error, masked
from agent.plan import OnPart, Plan
from agent.semantic.model import Model


@pytest.mark.parametrize(
    "personal",
    [
        *("li.wei+x@example.com.cn", "13800138000", "138 0013 8000", "+86 138-0013-8000", "１３８００１３８０００"),
        *("+49 30 901820", "030-0074321", "010-12345678", "020 7946 0958", "(206) 555-9857", "(5) 555-4729"),
        *("415.555.2671", "01.42.34.22.66", "078-05-1120", "11010519491231002X", "4111 1111 1111 1111"),
    ],
)
def test_personal_details_are_masked_in_either_language(personal):
    assert mask(f"orders of {personal} in 2024") == "orders of *** in 2024"
    assert mask(f"客户{personal}的订单，2024年") == "客户***的订单，2024年"


def test_a_number_that_is_introduced_needs_no_pattern():
    assert mask("passport no. E12345678, 电话是88886666") == "passport no. ***, 电话是***"


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2024-01-15 to 2024-02-15",
            "01-15-2024 - 02-15-2024",
            "01.02.2024",
            "20240101-20240131",
            "2021 2022 2023 2024",
        ),
        *("over 1,000,000,000 or 250000000", "0.00123456789", "order 10248", "2024-01-01 05:00:00", "phone 2024-01-01"),
        *("手机2024年销售额", "order 202401010001", "(1) 2024-01-15"),
    ],
)
def test_dates_and_amounts_are_left_alone(text):
    assert mask(text) == text


def test_a_warehouses_error_keeps_names_and_loses_cells():
    assert "Adler" not in mask_error(Exception("Conversion Error: Could not convert string 'Adler' to INT32"))
    assert "Adler" not in mask_error(Exception('invalid input syntax for type integer: "Adler"'))
    assert mask_error(Exception('column "fee" does not exist\nLINE 1')) == 'column "fee" does not exist'


def test_a_text_with_too_many_values_to_seek_is_masked_whole():
    assert mask("name7 or x", {f"name{n}" for n in range(50_000)}) == "***"


def test_a_weekday_is_not_taken_for_a_personal_value():
    plan = Plan(where=(OnPart(part="weekday", values=(13800138000,)),))
    assert masked(plan, Model(name="")) is plan
