"""Checks a plan against its question, both ways: nothing invented, and nothing dropped."""

from collections.abc import Callable

from agent.plan import Aggregate, By, Has, InSegment, Named, Occurrence, Plan, Target, walk
from agent.planner.check import figures, filters, groups, inheritance, quantities, shape
from agent.planner.check.case import Case, Faults
from agent.planner.question import Question
from agent.semantic.model import Model

CHECKS: tuple[Callable[[Case], Faults], ...] = (
    figures.check_figures,
    groups.check_groups,
    groups.check_axes,
    groups.check_sides,
    filters.check_matches,
    filters.check_other_filters,
    filters.check_negation,
    quantities.check_periods,
    quantities.check_dates,
    quantities.check_numbers,
    shape.check_derived,
    shape.check_comparison,
    shape.check_ranking,
    inheritance.check_inheritance,
    shape.check_leftovers,
)


def find_faults(plan: Plan, question: Question) -> list[str]:
    """Raises Unclear for a word with several meanings: the asker picks one, and not the language model."""
    if not (plan.measures or plan.groups) or not is_in_model(plan, question.context.model):
        return ["unknown name"]
    case, draft = Case(question, plan), question.draft
    listed = [Target.of(group.field).table for group in plan.groups[:1] if isinstance(group, By)]
    draft.anchors = draft.tables_of(plan.measures) or listed
    faults = list(dict.fromkeys(fault for check in CHECKS for fault in check(case)))
    for tag in () if faults else question.tags:
        for kind in ("metric", "dimension", "segment", "value"):
            if tag.has(kind) and not tag.has("verbal table qualified"):
                draft.choose(tag.text, case.meanings(tag, kind))
    return faults


def is_in_model(plan: Plan, model: Model) -> bool:
    for node in walk(plan):
        refs = [getattr(node, key, None) for key in ("field", "time")]
        if isinstance(node, Has | Occurrence | Aggregate):
            refs += [getattr(node, key, None) for key in ("subject", "table", "per", "over")]
        if isinstance(node, Named) and node.metric not in model.metrics:
            return False
        if isinstance(node, InSegment) and node.segment not in model.segments:
            return False
        if not all(_exists(Target.of(ref), model) for ref in refs if ref is not None):
            return False
    return True


def _exists(target: Target, model: Model) -> bool:
    table = model.tables.get(target.table)
    joins = (join.partition(".") for join in target.via)
    walked = all(start in model.tables and name in model.tables[start].joins for start, _, name in joins)
    return table is not None and walked and (target.dimension is None or target.dimension in table.dimensions)
