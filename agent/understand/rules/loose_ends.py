"""Words that are harmless in most places, but not in all. Where they must do something, they block the answer."""

from agent.understand.draft import Draft, alternatives, tangled
from agent.understand.inflection import is_verb_form
from agent.understand.sentence import NOUN, TERM, UNIT, Sentence, Tag, use

_SKIPPED = "all that total average classifier distinct"


def keep_qualifiers(draft: Draft) -> None:
    """Such a word matters in the place of an adjective or a breakdown: "used cars", "by team"."""
    tags = draft.tags
    for tag in tags.find("qualifier verb request verbal"):
        if _qualifies(tag, tags) if tag.has("qualifier") and not tag.meanings else _is_adjective(tag, tags):
            tag.become("unknown")
    for tag in tags.find("comparative"):
        if tag.chinese and tags.after(tag, f"{TERM} value_word") and not tags.after(tag, "verbal"):
            tag.roles = frozenset({"unknown"})  # 大订单


def _qualifies(tag: Tag, tags: Sentence) -> bool:
    marker, noun = tags.before(tag, "by which", skip="classifier"), tags.after(tag, "table")
    cuts = marker and not marker.has("be") and not tags.after(tag, TERM)
    if tag.has("crew") and tags.before(tag, "possessive value"):
        return True  # Ann's team is more than Ann
    if tag.has("aside") and tags.mentions(TERM):
        return True
    return bool(cuts or (noun and not noun.has("verbal") and not tag.has("greeting")))


def _is_adjective(verb: Tag, tags: Sentence) -> bool:
    """A verb form before a noun, with nobody to do it: "won deals", "shipping cost"."""
    word, noun = verb.text.lower(), tags.after(verb, "table metric")
    if not noun or verb.has("rel have value segment"):
        return False
    if not is_verb_form(word):  # "from live shows"
        link = tags.before(verb, "prep of how_many")
        return bool(link and not link.has("to") and verb.has("verb") and not verb.meanings and not verb.chinese)
    opens = verb is tags[0] or tags.before(
        verb, "how_many of by number which prep stop comma request total", skip="filler"
    )
    return bool(opens) and (word.endswith("ing") if verb.meanings else verb.has("verb"))


def check_markers(draft: Draft) -> None:
    """ "By", "each" and "per" promise a breakdown or a ratio, which must be in the plan."""
    for marker in () if draft.tags.first("unknown") else draft.tags.find("by"):
        if not marker.has("slash basis distinct") and not _is_kept(marker, draft):
            marker.roles = frozenset({"unknown"})


def _is_kept(marker: Tag, draft: Draft) -> bool:
    tags = draft.tags
    if figure := draft.figure_at(tags.after(marker, "figure", skip="classifier")):
        return not marker.has("per") or len(draft.figures) == 1 or figure.tag.has("denominator")
    if marker.has("each per") and (value := tags.after(marker, "value segment", skip="classifier")):
        return any(tag.has(f"{NOUN} {UNIT} side") for tag in tags if tag.start >= value.end)  # not "each Marketplace"
    if marker.has("each") or any(grouping.tag.start >= 0 for grouping in draft.groupings):
        return True
    return bool(
        tags.after(marker, f"{TERM} {UNIT} period which how_much how_many percent money count first", skip=_SKIPPED)
    )


def check_promises(draft: Draft) -> None:
    """ "Respectively" and 哪些 promise more than one figure, and "both" more than one test of each row."""
    tags = draft.tags
    single = len(draft.measures) == 1 and not draft.groups and not draft.compare
    broken = list(tags.find("respectively many various")) if single else []
    for word in () if draft.last else tags.find("they"):  # 这家客户, where none was named
        if word.chinese and not any(tag.has(f"{TERM} who number") for tag in tags if tag.start < word.start):
            broken += [] if tags.mentions("value") else [word]
    counts_rows = draft.subject is not None and (not draft.figures or draft.figure_at(draft.subject))
    if counts_rows and draft.fact and any(alternatives(test) for test in draft.where):
        broken += tags.find("both")
    elif sum(tag.has("period") for tag in tags) > 1 and any(
        draft.schema.call_of(m)[0] == "distinct" for m in draft.leaves
    ):
        broken += tags.find("both")  # buyers in both months are not those of each month
    for word in tags.find("total") if len(draft.measures) == 1 else ():  # "the total and average" are two figures
        broken += [word] if (link := tags.beside(word, "and")) and tags.beside(link, "average") else []
    for word in broken:
        if not word.has("split") or not (draft.last or (tags.before(word, "figure") and not word.chinese)):
            word.roles = frozenset({"promise"})


def take_tallies(draft: Draft) -> None:
    """A number that only says how many things were named: "all 5 regions", 上海两个院区, 7月8月两个月."""
    tags = draft.tags
    for number in tags.find("number"):
        noun = tags.after(number, f"{NOUN} {UNIT}", skip="classifier value segment")
        opener = tags.before(number, "all that more value segment period", skip="de")
        frame = noun and (tags.after(noun, "within") or tags.before(number, "of among"))  # "of the three carriers"
        if frame and noun and noun.has(NOUN) and not tags.beside(number, "top most") and tags.mentions("which who"):
            use(number)
        if (
            noun
            and number.number
            and not tags.mentions("top most bound")
            and _rows_of(noun, draft) == number.number.value
        ):
            use(number)  # 三家承运商, where there are three
        if not noun or not opener or not number.number or tags.mentions("top most bound"):
            continue
        if noun.has(NOUN) and not opener.has("period"):
            use(number)
        elif noun.has(UNIT) and number.number.value == sum(tag.has("period") for tag in tags) > 1:
            use(number, noun)
        elif noun.has(UNIT) and opener.has("period") and noun.chinese and tags.mentions("respectively"):
            whole = (noun.has("quarter") and number.number.value == 4) or (
                noun.has("month") and number.number.value == 12
            )
            number.roles = frozenset({"by", "each"}) if whole else number.roles  # 去年四个季度分别


def _rows_of(noun: Tag, draft: Draft) -> int | None:
    table = next((draft.model.tables[meaning.name] for meaning in noun.meant("table")), None)
    return len(draft.context.lexicon.values.like(f"{table.name}.{table.title}", "")) or None if table else None


def check_adjectives(draft: Draft) -> None:
    """ "British bands", where only customers have a country, must not become British customers."""
    tags, schema = draft.tags, draft.schema
    for value in tags.find("value"):
        noun = tags.after(value, "table") or _counted_before(value, tags)
        if not noun or noun.has("verbal qualified") or value.via or any(schema.is_title(m.ref) for m in value.meanings):
            continue
        pairs = [(own.name, schema.table_of(meaning)) for own in noun.meant("table") for meaning in value.meanings]
        related = (
            schema.is_fact(a) or schema.is_fact(b) or schema.reaches(a, b) or schema.reaches(b, a) for a, b in pairs
        )
        if not any(related):
            raise tangled(value, noun)


def _counted_before(value: Tag, tags: Sentence) -> Tag | None:
    """The noun of "how many agents are in Leeds", where nothing is done that could tie the two."""
    noun = None if value.chinese or tags.mentions("verbal buy pay") else tags.before(value, "table", "prep be we have")
    return noun if noun and tags.before(noun, "how_many") else None
