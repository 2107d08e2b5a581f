"""Looks through the dimensions for the segments behind a change, then once more inside the first of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from agent.analysis.change import Change, fetch_panel
from agent.analysis.queries import attempt_all, edit, only
from agent.analysis.shape import fixed_dimensions, list_dimensions
from agent.analysis.stats.contributions import Contributions, Panel, contribute
from agent.analysis.stats.drivers import rank_drivers
from agent.analysis.stats.surprise import divide
from agent.plan import By, Match, Plan
from agent.turn import Scope
from agent.warehouse.base import Cell

# The query budget. Each dimension costs one query, or two if the periods are not whole calendar units.
MAX_DIMENSIONS = 12
MAX_DRILLED = 8


@dataclass(frozen=True)
class Split:
    group: By
    names: list[Cell]
    panel: Panel
    contributions: Contributions


@dataclass(frozen=True)
class Finding:
    split: Split
    at: int
    stands_out: bool

    @property
    def name(self) -> Cell:
        return self.split.names[self.at]

    @property
    def contribution(self) -> float:
        return float(self.split.contributions.total[self.at])

    @property
    def values(self) -> list[float]:
        """Before and after. A ratio of nothing is NaN."""
        values, weights = self.split.panel.values[self.at, -1], self.split.panel.weights
        return (values if weights is None else np.where(weights[self.at, -1] != 0, values, np.nan)).tolist()

    @property
    def shares(self) -> list[float]:
        """Of a ratio's denominator, before and after."""
        weights = self.split.panel.weights
        return [] if weights is None else divide(weights[self.at, -1], weights[:, -1].sum(axis=0)).tolist()

    @property
    def by_mix(self) -> bool:
        return bool(abs(self.split.contributions.mix[self.at]) > abs(self.split.contributions.own[self.at]))

    @property
    def condition(self) -> Match:
        return only(self.split.group, self.name)


@dataclass(frozen=True)
class Search:
    findings: list[Finding]  # those that stand out come first
    searched: list[By]
    skipped: list[By]  # past the budget, or refused


async def search(change: Change, scope: Scope, groups: Sequence[By] = ()) -> Search:
    """Among the groups that were asked for, if the filters leave any open. Never among personal data."""
    model = scope.view.model
    fixed = fixed_dimensions(change.plan, model)
    groups = [by for by in groups if (found := model.dimension(by.field)) and not found.pii and found not in fixed]
    groups = groups or list_dimensions(change.plan, scope.view)
    return await _search(change, change.plan, change.size, groups, MAX_DIMENSIONS, scope)


async def drill(change: Change, found: Search, scope: Scope) -> Finding | None:
    """The part of the first finding that moved most. A shift in mix has none: its own figure did not move."""
    first = found.findings[0]
    before, after = first.values
    if not first.stands_out or first.by_mix or np.isnan(after - before):
        return None
    plan = edit(change.plan, where=(*change.plan.where, first.condition))
    ranks = {finding.split.group: at for at, finding in reversed(list(enumerate(found.findings)))}
    groups = sorted(list_dimensions(plan, scope.view), key=lambda group: ranks.get(group, len(found.findings)))
    inner = await _search(change, plan, after - before, groups, MAX_DRILLED, scope)
    return next((finding for finding in inner.findings if finding.contribution * (after - before) > 0), None)


async def _search(change: Change, plan: Plan, size: float, groups: Sequence[By], most: int, scope: Scope) -> Search:
    fetched = await attempt_all(fetch_panel(change, plan, group, scope) for group in groups[:most])
    panels = {group: found for group, found in zip(groups, fetched, strict=False) if found}
    splits = [
        Split(group, names, panel, contribute(panel))
        for group, (names, panel) in panels.items()
        if np.count_nonzero((panel.values if panel.weights is None else panel.weights)[:, -1].any(axis=1)) > 1
    ]
    drivers = rank_drivers([split.panel for split in splits], size)
    findings = [Finding(splits[driver.dimension], driver.segment, driver.stands_out) for driver in drivers]
    return Search(findings, list(panels), [group for group in groups if group not in panels])
