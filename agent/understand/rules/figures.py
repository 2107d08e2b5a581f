"""What is to be measured: metrics, and numbers that the model holds as dimensions."""

from typing import Literal

from agent.plan import Aggregate, Measure, Named
from agent.understand.draft import Draft, Figure, tangled
from agent.understand.rules.metrics import pick_metric
from agent.understand.sentence import Sentence, Tag, use

_FUNCTIONS: dict[str, Literal["avg", "sum", "min", "max"]] = {
    "average": "avg",
    "total": "sum",
    "low": "min",
    "most": "max",
}


def read_metrics(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find("metric"):  # no rows are missing where a formula comes to nothing
        computed = all(found.kind == "metric" and draft.model.metrics[found.name].formula for found in tag.meanings)
        if computed and (denial := tags.before(tag, "none")) and is_absent(tag, tags):
            raise tangled(denial, tag)
    named = [tag for tag in tags.find("metric") if not tag.has("table verbal") and not is_absent(tag, tags)]
    for tag in named:
        cuts = tag.has("dimension") and tags.before(tag, "by each") and not tags.mentions("top most sort")
        if tag.has("event") and len(named) > 1 and (link := tags.after(tag, "de")) and tags.after(link, "table"):
            tag.keep(tag.meant("event"))  # 去年开户的客户
        elif tag.has("segment value") and tags.after(tag, "table metric"):
            tag.keep(tag.meant("segment value"))
        elif cuts and len(list(tags.find("metric"))) + len(draft.figures) > 1:
            tag.keep(tag.meant("dimension"))
        elif tag.has("goods") and (
            len(named) > 1 or tags.mentions("money") or not tags.beside(tag, "how_many most bound")
        ):
            tag.keep(())
        else:
            add_figure(draft, tag, Named(metric=pick_metric(draft, tag).name))


def read_numbers(draft: Draft) -> None:
    """ "The average list price": a number that is a dimension, summarised."""
    tags = draft.tags
    ranks_rows = any(not noun.has("qualified") or tags.before(noun, "which") for noun in tags.find("table"))
    for tag in tags.find("numeric"):
        word = tags.beside(tag, "average total most", skip="of de be value segment table")
        if (
            word
            and not word.has("bound")
            and not tags.beside(tag, "bound", skip="be of")
            and not (word.has("most") and ranks_rows)
        ):
            function = next(function for role, function in _FUNCTIONS.items() if word.has(role))
            use(word)
            add_figure(draft, tag, Aggregate(fn=function, field=draft.ref_of(tag, "dimension")))


def add_figure(draft: Draft, tag: Tag, measure: Measure) -> Figure:
    tag.mark("figure")
    figure = Figure(use(tag)[0], measure)
    draft.figures = sorted([*draft.figures, figure], key=lambda figure: figure.tag.start)
    return figure


def is_absent(tag: Tag, tags: Sentence) -> bool:
    """ "Products with no sales" measures nothing, nor does a word in a relative clause."""
    if tag.has("in_clause") or (
        tags.before(tag, "have") and (link := tags.after(tag, "de")) and tags.after(link, "table")
    ):
        return True
    negation = tags.before(
        tag, "not", skip="verb be ever prep period" if tag.has("verbal") or tag.chinese else "verb ever"
    )
    return bool(negation and not negation.has("except prefix instead_of") and tags.mentions("table who"))
