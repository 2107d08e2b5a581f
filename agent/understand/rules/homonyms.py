"""Words with several uses, settled by their neighbours before anything is planned."""

from agent.understand.draft import Draft
from agent.understand.inflection import is_plural, is_verb_form
from agent.understand.names import words_of
from agent.understand.sentence import COUNTING, NOUN, TERM, UNIT, Sentence, Tag

_RECENT_YEARS = 8
_CLASSIFYING = frozenset({"classifier", "times", "pieces", "kinds", "any_thing"})


def settle_terms(draft: Draft) -> None:
    """A term of the model may also be a small word, or a verb."""
    tags = draft.tags
    for tag in tags.find(TERM):
        if _is_small_word(tag, tags):
            tag.become(" ".join(role.removeprefix("also_") for role in tag.roles if role.startswith("also_")))
        elif tag.has("metric event table") and not tag.has("plural clipped") and _acts(tag, tags):
            tag.mark("verbal")
        if tag.has("verbal") and _is_noun(tag, draft):
            tag.roles = frozenset({"plural"} if is_plural(tag.text.lower()) else ())
            tag.keep(meaning for meaning in tag.meanings if not meaning.loose)


def _is_small_word(tag: Tag, tags: Sentence) -> bool:
    if tag.has("also_request also_list") and not tag.has("plural") and tag is tags[0] and len(tags) > 2:
        return True
    if tag.has("also_sort") and tag is tags[0] and tags.after(tag, "determiner that"):
        return True
    if tag.has("also_total also_average also_share"):
        return bool(tags.after(tag, f"{TERM} how_many", skip="of"))
    # "Ordered by revenue", but not "orders by rep" or "ordered by Ann".
    marker = tags.after(tag, "by", skip="that") if tag.has("also_sort") and not tags.before(tag, "by top") else None
    return bool(marker and tags.after(marker, "metric name", skip="filler total"))


def _acts(tag: Tag, tags: Sentence) -> bool:
    if tag.chinese:
        governed = tags.before(tag, "drop by instead only")  # the 了 of 不看销量了 closes the sentence
        return bool(tags.after(tag, "aspect") and not governed) or (len(tag.text) == 1 and tag.has("metric"))
    if tag.has("table") and tags.before(tag, "value") and tags.mentions("how_much") and not tags.mentions("be"):
        return not tags.after(tag, f"{TERM} value_word count")  # "how much tea did Acme order"
    return tags.before(tag, "we", skip="ever") not in (None, tags[0])


def _is_noun(tag: Tag, draft: Draft) -> bool:
    """A model may call something by a word that is otherwise a verb: "by shift", "how many offers"."""
    tags, words = draft.tags, words_of(tag.text)
    named = [found for found in draft.context.lexicon.terms(words) if not found.loose and found.kind != "event"]
    if not named or tags.before(tag, "we") or (tag.has("earn") and tags.after(tag, "most")):
        return False
    if any(found.kind == "table" and not draft.schema.is_fact(found.name) for found in named):
        return not tag.chinese and not tags.before(tag, NOUN) and words[0] != "who"
    marker = tags.before(tag, "by which how_many determiner top most of", skip="number value")
    if all(found.kind == "dimension" for found in named):
        return bool(marker)
    return bool(marker and not marker.has("rel be")) and not tag.chinese and not is_verb_form(words[0])


def settle_small_words(draft: Draft) -> None:
    tags = draft.tags
    for word in tags.find("sharing"):
        if tags.before(word, "polite", skip="filler") and not tags.beside(word, "of determiner"):
            word.become("request")  # "could you share the figures"
    for word in tags.find("several"):
        noun = tags.after(word, NOUN, skip="classifier")
        if noun and (tags.before(word, "that") or (tags.before(word, "value segment") and tags.after(noun, "de each"))):
            word.become("that")  # 那几个司机, 南美几个国家的
    tags.drop(word for word in tags.find("suffix") if tags.before(word, "table kind_word"))
    for word in tags.find("request"):
        if tags.after(word, "aspect") and tags.after(word, "how_many value", skip="aspect"):
            word.mark("verb")  # 看了多少
    tags.drop(word for word in tags.find("extent") if tags.before(word, "number", skip=f"dimension time_unit {UNIT}"))
    for word in tags.find("drop"):
        if tags.after(word, "determiner that value segment"):
            word.roles -= {"change", "fall"}


def join_phrasal_verbs(draft: Draft) -> None:
    """ "Leave Dublin out"."""
    tags = draft.tags
    for particle in tags.find("out except_after"):
        verb = tags.before(particle, "phrasal", skip="value segment table and comma filler")
        if verb and tags.between(verb, particle):
            verb.become("not except")


def settle_times(draft: Draft) -> None:
    tags = draft.tags
    for unit in tags.find(UNIT):
        again = tags.after(tags.after(unit, "by") or unit, UNIT)
        if again and again.text == unit.text:
            tags.drop([unit])  # "week by week"
        elif unit.has("weekday") and not unit.has("which") and tags.mentions("on_6"):
            unit.become("on_1 on_2 on_3 on_4 on_5")  # "weekday vs weekend"
    for year in tags.find("period"):
        recent = year.number and 0 <= draft.context.calendar.today.year - year.number.value < _RECENT_YEARS
        if recent and tags.before(year, "prep") and not tags.after(year, "table metric money"):
            continue  # "the trend over 2024"
        if year.number and (tags.before(year, "gt ge lt le eq") or tags.after(year, "ge_after le_after classifier")):
            year.roles, year.when = frozenset({"number"}), None  # "over 2000 units"


def settle_classifiers(draft: Draft) -> None:
    """个 and 家 are measure words only where something is counted."""
    for word in draft.tags.find("classifier"):
        counter = draft.tags.before(word, COUNTING)
        repeated = counter and counter.has("classifier") and not counter.meanings and not word.has("people")
        if not word.meanings and (not counter or repeated):
            word.roles = word.roles - _CLASSIFYING or frozenset({"unknown"})


def settle_clipped(draft: Draft) -> None:
    """One character stands for a noun only where it is counted or picked: 几单, 每店, 单均, 的单最多."""
    tags = draft.tags
    for tag in tags.find("clipped"):
        counted = tags.before(tag, COUNTING)
        described = tags.before(tag, "verb buy verbal de", skip="aspect") and not tag.has("dimension")
        named = (
            counted
            or (tag.has("metric") and tags.after(tag, "most comparative"))
            or (described and not tags.after(tag, "unknown"))
        )
        cuts = tag.has("dimension") and tags.before(tag, "each which")  # 各国客户
        before_noun = tags.after(tag, "table") and not tags.after(tag, "verbal") and not cuts
        measures = tag.has("times pieces") and not tag.has("metric") and tags.mentions("verbal")  # 几次 is no 批次
        if suffix := tags.after(tag, "mean_suffix"):
            tag.mark("per_row")
            suffix.become("average")
        elif not named or before_noun or measures or _is_unit_of_metric(tag, tags):
            tag.become(" ".join(tag.roles - {"clipped"} | ({"classifier", "tally"} if counted else set())) or "unknown")


def _is_unit_of_metric(tag: Tag, tags: Sentence) -> bool:
    """In 理赔有多少单 the 单 counts what was named before."""
    asked = tags.before(tag, "how_many number")
    noun = tags.before(asked, "table", skip="total verb") if asked and asked.has("how_many") else None
    if noun and not noun.has("verbal clipped") and noun.text.endswith(tag.text):
        return True  # 订单有几单
    named = asked and tags.before(asked, "metric", skip="period de total verb be prep gt ge lt le")
    return bool(
        named
        and not named.has("verbal clipped")
        and not (named.has("table") and asked and asked.has("number"))
        and not tags.between(named, tag).mentions("aspect")
    )
