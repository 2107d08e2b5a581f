"""Date phrases in English and Chinese: symbols make parts, parts merge into points, and points make phrases."""

from agent.understand.periods.context import anchor, in_context
from agent.understand.periods.find import find_periods
from agent.understand.periods.values import AllTime, Anchored, Problem, When

__all__ = ["AllTime", "Anchored", "Problem", "When", "anchor", "find_periods", "in_context"]
