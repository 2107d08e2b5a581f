"""The figures over all groups, with no second query: added up from the rows where that is right, else asked for."""

from dataclasses import replace

from agent.compiler.build import is_additive
from agent.compiler.compare import compares_neighbours
from agent.compiler.figures import Accumulated, Earlier, Figure, Formula, Smoothed, Whole, descend, leaves
from agent.compiler.outline import Outline
from agent.plan import Part


def can_add_up(outline: Outline, figure: Figure) -> bool:
    plan = outline.plan
    return not (plan.limit or plan.having) and is_additive(outline.job, figure, outline.groups)


def find_total(outline: Outline, part: Part, figure: Figure) -> Figure | None:
    """The figure to put in a hidden column for the total, if it has one that cannot be added up."""
    plan = outline.plan
    if not plan.groups or plan.having or part in ("change", "rate") or can_add_up(outline, figure):
        return None
    if any(isinstance(node, Whole | Accumulated | Smoothed) for node in descend(figure)):
        return None
    if any(leaf.rows.cumulative or (leaf.rows.timing and leaf.rows.dated) for leaf in leaves(figure)):
        return None
    return None if isinstance(figure, Earlier) and compares_neighbours(plan) else _whole(figure)


def _whole(figure: Figure) -> Figure:
    if isinstance(figure, Formula):
        return replace(figure, inputs=tuple(map(_whole, figure.inputs)))
    return Whole(figure)
