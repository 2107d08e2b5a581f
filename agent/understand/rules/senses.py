"""Words that take another sense beside a verb: "slowest-selling", "did it top 50k", "could we sell"."""

from agent.understand.draft import Draft
from agent.understand.kinship import is_part_of
from agent.understand.names import words_of
from agent.understand.sentence import NOUN
from agent.understand.vocabulary import listed


def settle_pace(draft: Draft) -> None:
    """What sells slowest sells least, unless the model times a sale."""
    tags = draft.tags
    for word in tags.find("most"):
        if (moving := tags.after(word, "turnover", skip="dash")) and tags.after(moving, "table"):
            sold = [found for verb in listed("selling") for found in draft.context.lexicon.actions(words_of(verb))]
            moving.become("verb verbal earn" if sold else "unknown")
            moving.keep(sold)
        verb = tags.beside(word, "earn", skip="dash aspect de") if word.has("pace") else None
        lengths = filter(draft.schema.is_duration, draft.model.metrics.values())
        if verb and not tags.mentions("change") and not any(is_part_of(verb.text, metric) for metric in lengths):
            word.become("most" if word.has("low") else "most low")


def settle_topping(draft: Draft) -> None:
    """After "did", to top a number is to pass it."""
    tags = draft.tags
    for word in tags.find("top"):
        metric, number = tags.before(word, "metric", skip="ever"), tags.after(word, "number")
        asked = metric and tags.before(metric, "auxiliary", skip="determiner value segment total periodic")
        if asked and number and not word.has("low one") and not tags.after(number, NOUN):
            word.become("gt")


def keep_modals(draft: Draft) -> None:
    """What we could sell is not what we sold."""
    tags = draft.tags
    for word in tags.find("modal"):
        we = tags.after(word, "we")
        asked = any(tag.has("which how_many how_much who") for tag in tags if tag.end <= word.start)
        if we and asked and tags.after(we, "verbal earn buy pay", skip="filler"):
            word.become("unknown")


def settle_apiece(draft: Draft) -> None:
    """After several names, 都卖了多少 asks about each."""
    tags = draft.tags
    for word in () if tags.mentions("total") else tags.find("apiece"):
        names = [tag for tag in tags.find("value") if tag.end <= word.start]
        listed_together = any(tags.after(name, "value", skip="and comma") for name in names)
        if listed_together and tags.after(word, "how_much how_many", skip="verb verbal pay be aspect"):
            word.become("respectively")
