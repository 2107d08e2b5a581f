"""The rules, in the order they run."""

from collections.abc import Callable

from agent.understand.draft import Draft
from agent.understand.rules import (
    activity,
    asides,
    compounds,
    conditions,
    derived,
    figures,
    follow_up,
    groups,
    ranking,
    subject,
    thresholds,
    times,
)

Rule = Callable[[Draft], None]

# These only reshape the sentence.
PREPARE: tuple[Rule, ...] = (
    compounds.settle_homonyms,
    asides.skip_asides,
    follow_up.recognise,
    asides.drop_filler,
    compounds.join_scattered,
    compounds.join_unknown,
    figures.mark_dimensions,
    compounds.join_bounds,
    compounds.join_nouns,
    compounds.qualify_values,
    compounds.join_counts,
)

# These fill in the plan.
ATTACH: tuple[Rule, ...] = (
    derived.read_window,
    subject.read_dates_of_deeds,
    ranking.mark_firsts,
    ranking.mark_new_limit,
    figures.read_metrics,
    figures.read_counts,
    figures.read_numbers,
    figures.read_verbs,
    subject.find_subject,
    times.check_periods,
    activity.find_fact,
    conditions.read_text_tests,
    conditions.read_values,
    conditions.read_segments,
    conditions.read_dimension_tests,
    conditions.unite_alternatives,
    conditions.negate,
    conditions.read_presence,
    groups.read_groups,
    ranking.mark_ranked,
    times.read_events,
    activity.read_activity,
    activity.read_new,
    derived.scope_conjuncts,
    times.read_periods,
    follow_up.inherit,
    subject.assume_figure,
    times.read_growth,
    groups.add_trend,
    groups.settle_hours,
    derived.read_sides,
    groups.split_lists,
    derived.read_accumulations,
    derived.read_averages,
    derived.read_ratio,
    thresholds.read_thresholds,
    subject.list_records,
    ranking.read_ranking,
    groups.place_bare_nouns,
    derived.read_share,
    thresholds.read_movers,
    derived.take_versus,
    figures.check_units,
)
