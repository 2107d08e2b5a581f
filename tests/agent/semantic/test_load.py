import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.demo import DEMO_MODEL
from agent.semantic import fragments
from agent.semantic.load import ModelError, load_model, parse_model
from agent.semantic.schema import write_schema

SHOP = """\
tables:
  stores:
    key: id
    title: name
    dimensions:
      country: {values: {NO: [Norway], 01: first, on: [1.0, 1.10]}}
      floor: {type: number}
  sales:
    time: sold_at
    joins:
      store: {to: stores, via: store_id}
metrics:
  takings: {table: sales, sql: sum(amount), label: 营业额}
  doubled: {formula: takings * 2}
"""


def problems_of(text, **more):
    with pytest.raises(ModelError) as caught:
        parse_model({"shop.yaml": text} | {f"{name}.yaml": extra for name, extra in more.items()})
    return [str(problem) for problem in caught.value.problems]


def test_defaults_are_filled_in():
    model = parse_model({"shop.yaml": SHOP})
    assert model.dimension("stores").sql == "name"
    assert model.dimension("sales.sold_at").type == "timestamp"
    assert (model.metrics["takings"].time, model.metrics["takings"].labels) == ("sales.sold_at", {"zh": "营业额"})
    assert (model.metrics["doubled"].inputs, model.metrics["doubled"].origin) == (("takings",), "shop.yaml:14")
    assert model.access.default == "everyone"


def test_values_stay_as_written():
    values = parse_model({"shop.yaml": SHOP}).dimension("stores.country").values
    assert values == {"NO": ("Norway",), "01": ("first",), "on": ("1.0", "1.10")}


def test_a_byte_order_mark_and_crlf_change_nothing(tmp_path):
    (tmp_path / "shop.yaml").write_bytes(b"\xef\xbb\xbf" + SHOP.replace("\n", "\r\n").encode())
    (tmp_path / ".pre-commit-config.yaml").write_text("repos: []")
    saved, clean = load_model(tmp_path), parse_model({"shop.yaml": SHOP})
    assert (saved.tables, saved.digest) == (clean.tables, clean.digest)


def test_files_merge_and_access_keeps_its_types():
    roles = "access: {roles: {local: {rows: {stores.floor: [1, 2], stores.country: '{user.lands}'}}}}"
    users = "access: {users: {Ann@Example.com: {role: local, lands: NO}, U01AB: {role: local}}}"
    model = parse_model({"a.yaml": SHOP, "b.yaml": roles, "c.yaml": users})
    assert model.access.roles["local"].rows == {"stores.floor": (1, 2), "stores.country": "lands"}
    assert list(model.access.users) == ["ann@example.com", "U01AB"]
    assert model.access.users["ann@example.com"].attributes == {"lands": ("NO",)}


def test_an_empty_access_block_lets_nobody_in():
    assert parse_model({"shop.yaml": SHOP + "access:\n"}).access.default is None


def test_awkward_names_are_quoted_and_anchors_merge():
    text = "tables: {order: {dimensions: {group: &hidden {sensitivity: pii}, Unit Price: {<<: *hidden}}}}"
    table = parse_model({"a.yaml": text}).tables["order"]
    assert table.source == '"order"'
    assert [(it.sql, it.pii) for it in table.dimensions.values()] == [('"group"', True), ('"Unit Price"', True)]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("title:", "titel:", "shop.yaml:4: Unknown key `titel`. Did you mean `title`?"),
        ("number", "numbr", "shop.yaml:7: `type` cannot be `numbr`. Did you mean `number`?"),
        ("to: stores", "to: store", "shop.yaml:11: There is no table `store`. Did you mean `stores`?"),
        ("to: stores, ", "", "shop.yaml:11: `to` is missing"),
        ("store_id", "[a, b]", "shop.yaml:11: `via` needs one column for each in the key"),
        ("    key: id\n", "", "shop.yaml:10: A join leads to a key"),
        ("takings * 2", "taking * 2", "shop.yaml:14: There is no metric `taking`. Did you mean `takings`?"),
        ("takings * 2", "doubled / 2", "shop.yaml:14: Formulas go in a circle: doubled → doubled"),
        ("takings * 2", "sum(takings)", "shop.yaml:14: `formula` may only do arithmetic"),
        ("doubled:", "takings:", "shop.yaml:14: `takings` is already defined at shop.yaml:13"),
        ("sum(amount)", "sum(amount); drop table sales", "shop.yaml:13: `sql` is not one SQL expression"),
        ("sum(amount)", "sum(amount", "shop.yaml:13: `sql` is not one SQL expression"),
        ("sum(amount)", "sum(amount) as a", "shop.yaml:13: `sql` is not one SQL expression"),
        ("sum(amount)", "amount", "shop.yaml:13: `sql` must aggregate"),
        ("time: sold_at", "time: stores.floor", "shop.yaml:9: `stores.floor` is a number"),
        ("time: sold_at", "sql: delete from sales", "shop.yaml:9: `sql` must be one SELECT"),
        ("    key: id", "\tkey: id", "shop.yaml:3: Cannot read this YAML"),
        ("key: id", "key: i\x07d", "shop.yaml:3: This line holds a control character"),
        ("{type: number}", "*floor", "shop.yaml:7: Cannot read this YAML: `*floor` has no anchor"),
    ],
)
def test_a_problem_names_its_line_and_fix(old, new, expected):
    (problem,) = problems_of(SHOP.replace(old, new))
    assert problem.startswith(expected)


def test_every_problem_is_listed_at_once():
    extra = "model: {timezone: Asia/Shanghi}\nmetrics: {doubled: {}}\naccess: {roles: {r: {hide: [takngs]}}}"
    problems = problems_of(SHOP.replace("title:", "titel:"), z=extra)
    assert [problem.split(": ")[0] for problem in problems] == ["shop.yaml:4", "z.yaml:1", "z.yaml:2", "z.yaml:3"]
    assert "`Asia/Shanghai`" in problems[1]


def test_bombs_are_refused():
    bomb = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(30))
    assert "aliases expand" in problems_of(bomb)[0]
    assert all("nest" in problems_of("a: " + "[" * depth + "]" * depth)[0] for depth in (60, 100_000))
    assert "exceed 10 MB" in problems_of("#" * 10_000_001)[0]


def test_unreadable_folders_name_the_cause(tmp_path):
    with pytest.raises(ModelError, match=r"No \.yaml file"):
        load_model(tmp_path / "absent")
    (tmp_path / "shop.yaml").write_bytes(SHOP.encode("gbk"))
    with pytest.raises(ModelError, match=r"shop\.yaml:13: This is not UTF-8"):
        load_model(tmp_path)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.integers(0, len(SHOP)), st.integers(0, 30), st.sampled_from(["", ":", "[", "{a: b}", "- ", "~", "'", "\n", "*"])
)
def test_any_slip_loads_or_is_explained(at, cut, typed):
    try:
        assert parse_model({"shop.yaml": SHOP[:at] + typed + SHOP[at + cut :]}).tables
    except ModelError as error:
        assert all(problem.origin.startswith("shop.yaml:") for problem in error.problems)


def test_what_is_accepted_by_sight_also_parses():
    from sqlglot.dialects.postgres import Postgres

    words = [word.lower() for word in Postgres.Tokenizer.KEYWORDS if word.isidentifier()]
    for sql, kind in [(f"sum({word} * 2)", "aggregate") for word in words] + [(f"{word} > 1", "row") for word in words]:
        if not fragments.find_fault(sql, kind):
            fragments.parse_fragment(sql)


def test_the_shipped_schema_is_current_and_agrees_with_the_loader():
    shipped = Path(__file__).parents[3] / "docs" / "threadcount.schema.json"
    assert shipped.read_text() == write_schema(), "run: python -m agent.semantic.schema > docs/threadcount.schema.json"
    validator = jsonschema.Draft202012Validator(json.loads(write_schema()))
    for path in DEMO_MODEL.glob("*.yaml"):
        validator.validate(yaml.safe_load(path.read_text(encoding="utf-8")))
    assert not validator.is_valid({"tables": {"stores": {"titel": "name"}}})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```yaml\ntables: {a: {}}\n```", "backticks"),
        ("model:\n  name:\xa0shop\n  version: 1.0.0", "no-break"),
        ("model:\n  name：shop\n  version: 1.0.0", "full-width colon"),
    ],
)
def test_a_slip_from_pasting_is_named(text, cause):
    with pytest.raises(ModelError, match=cause):
        parse_model({"model.yaml": text})
