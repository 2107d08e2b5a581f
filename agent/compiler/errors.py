"""Why a plan cannot be answered: one type for each thing that the asker can put right."""

from agent.phrase import Phrase
from agent.plan import Plan


class PlanError(Exception):
    """The reason, and nearby plans that do work, to offer as buttons."""

    def __init__(self, reason: Phrase, alternatives: tuple[Plan, ...] = ()) -> None:
        super().__init__(reason, alternatives)
        self.reason = reason
        self.alternatives = alternatives


class UnknownName(PlanError):
    """The model has no such metric, table, dimension, segment or join, or this reader may not see it."""


class Unreachable(PlanError):
    """No joins lead from a figure's table to a group or filter."""


class AmbiguousPath(PlanError):
    """Several routes are equally good. There is one alternative for each."""


class NoDate(PlanError):
    """A period or time axis was asked of a figure that has no date."""


class FanOut(PlanError):
    """A sum was grouped across a one-to-many join, where it has no single meaning."""


class BadPeriod(PlanError):
    """A period is reversed, off the calendar, finer than its date, or missing from a comparison."""


class FuturePeriod(BadPeriod):
    pass


class BadValue(PlanError):
    """A value or an operation does not suit its dimension's type."""


class BadShape(PlanError):
    """The parts of the plan do not fit together: a running total with no time axis."""


class TooLarge(PlanError):
    """The plan is past a limit of depth, size or time steps."""
