"""What a metric does beyond its SQL or formula, in words."""

from agent.phrase import say
from agent.plan import ByTime, Named
from agent.semantic.model import Metric


def describe(metric: Metric, how: object) -> object:
    """`how` is the SQL or formula as it is to be shown."""
    if conversion := metric.conversion:
        how = say("compiler.define_conversion", how=how, result=Named(metric=conversion.result))
        how = say("compiler.define_within", how=how, days=conversion.days) if conversion.days else how
    if metric.filters:
        how = say("compiler.define_filters", how=how, filters=metric.filters)
    for step in reversed(metric.timing):
        how = say(f"compiler.define_{step.kind}", how=how, count=step.count, unit=ByTime(grain=step.grain))
    return how
