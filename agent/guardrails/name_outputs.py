"""Headings and formats for the columns of raw SQL."""

from sqlglot import exp

from agent.access.columns import identifiers
from agent.guardrails.check_terms import fold_term, name_metrics
from agent.guardrails.lineage import Lineage, branches, grouping
from agent.result import Column
from agent.semantic.model import Format, Model

MAX_HEADING = 40


def label_outputs(tree: exp.Query, dialect: str) -> list[str] | None:
    """As they were typed, before names are folded. None if there is a star among them."""
    outputs = tree.selects
    if any(output.is_star for output in outputs):
        return None
    named = (exp.Alias, exp.Column)
    return [
        each.alias_or_name if isinstance(each, named) else each.sql(dialect, normalize_functions="lower")[:MAX_HEADING]
        for each in outputs
    ]


def name_outputs(tree: exp.Query, labels: list[str] | None, lineage: Lineage, model: Model) -> tuple[Column, ...]:
    """A column with a format is a figure, if its cells turn out to be numbers."""
    metrics, outputs = name_metrics(model), next(branches(tree), tree).selects
    columns = []
    for label, output in zip(labels or tree.named_selects, outputs, strict=True):
        metric = metrics.get(fold_term(label))
        format: Format | None = metric.format if metric else "decimal"
        columns.append(Column(label, format=None if _is_label(output.unalias(), lineage, model) else format))
    return tuple(columns)


def _is_label(node: exp.Expr, lineage: Lineage, model: Model) -> bool:
    """A key, a part of a date or what is grouped by names its row, even if it is a number."""
    if (origin := lineage.origin(node)) and origin[1] in identifiers(model.tables[origin[0]]):
        return True
    select = node.parent_select
    if isinstance(node, exp.Year | exp.Extract) or (
        select and select.args.get("group") and node in (grouping(select) or ())
    ):
        return True
    return isinstance(node, exp.Column) and any(_is_label(each, lineage, model) for each in lineage.definitions(node))
