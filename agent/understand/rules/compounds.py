"""Rules that join neighbouring tags, or settle what a word is by its neighbours, before anything is planned."""

from agent.plan import Named, Order
from agent.understand.draft import Draft, narrow
from agent.understand.inflection import root
from agent.understand.kinship import is_part_of
from agent.understand.meaning import Meaning
from agent.understand.numbers import Number
from agent.understand.sentence import NOUN, TERM, UNIT, Sentence, Tag, use
from agent.understand.text import split

_ORDERS: dict[str, Order] = {
    "gt": ">",
    "ge": ">=",
    "lt": "<",
    "le": "<=",
    "eq": "=",
    "ge_after": ">=",
    "le_after": "<=",
}
_OPPOSITES: dict[Order, Order] = {">": "<=", ">=": "<", "<": ">=", "<=": ">", "=": "!="}
_COUNTING = "number how_many each which that by top most classifier"
_UNITS = f"classifier money times {UNIT} clipped"


def settle_homonyms(draft: Draft) -> None:
    tags = draft.tags
    for tag in list(tags):
        if tag.has("clipped"):
            _settle_clipped(tag, tags)
        elif (
            (tag.has("also_request also_list") and not tag.has("plural") and tag is tags[0] and len(tags) > 2)
            or (tag.has("also_total also_average also_share") and tags.after(tag, f"{TERM} how_many", skip="of"))
            or (tag.has("also_sort") and _sorts(tag, tags))
        ):
            _demote(tag)
        elif tag.has(UNIT) and (again := tags.after(tags.after(tag, "by") or tag, UNIT)) and again.text == tag.text:
            tags.drop([tag])  # "week by week"
        elif tag.has("share") and tag.text.lower() == "share" and _is_asked_to_share(tag, tags):
            tag.roles = frozenset({"request"})
        elif (
            tag.has("out")
            and (verb := tags.before(tag, "phrasal", skip="value segment table and comma filler"))
            and tags.between(verb, tag)
        ):
            verb.roles, verb.meanings = frozenset({"not", "except"}), ()  # "leave Dublin out"
        elif tag.has("weekday") and not tag.has("which") and tags.mentions("on_6"):
            tag.roles = frozenset(f"on_{day}" for day in range(1, 6))
        elif tag.when and tag.number and _is_quantity(tag, tags):
            tag.roles, tag.when = frozenset({"number"}), None
        elif tag.has("metric event table") and not tag.has("plural") and _acts(tag, tags):
            tag.mark("verbal")
        if tag.has("classifier") and not tag.meanings and not tags.before(tag, _COUNTING):
            tag.roles = tag.roles - {"classifier", "times", "pieces", "kinds"} or frozenset({"unknown"})


def _is_asked_to_share(tag: Tag, tags: Sentence) -> bool:
    """ "Could you share the figures" wants no percentages."""
    return bool(
        tags.before(tag, "polite", skip="filler") and not tags.after(tag, "of") and not tags.before(tag, "determiner")
    )


def _sorts(tag: Tag, tags: Sentence) -> bool:
    """ "Ordered by revenue", but not "orders by rep" or "ordered by Ann"."""
    marker = tags.after(tag, "by", skip="that")
    return bool(marker and tags.after(marker, "metric name", skip="filler total") and not tags.before(tag, "by top"))


def _settle_clipped(tag: Tag, tags: Sentence) -> None:
    """One character stands for a noun only where it is counted or picked: 几单, 每店, 单均, 的单最多."""
    counted = tags.before(tag, _COUNTING)
    described = (
        tags.before(tag, "verb buy verbal de", skip="aspect")
        and not tag.has("dimension")
        and not tags.after(tag, "unknown")
    )
    if tags.after(tag, "mean_suffix"):
        tag.mark("per_row")
    elif (
        (tags.after(tag, "table") and not tags.after(tag, "verbal"))
        or not (counted or described)
        or _is_unit_of_metric(tag, tags)
    ):
        tag.keep(())
        tag.roles = tag.roles - {"clipped"} | ({"classifier", "tally"} if counted else set()) or frozenset({"unknown"})


def _is_unit_of_metric(tag: Tag, tags: Sentence) -> bool:
    """In 理赔有多少单 the 单 counts what was named before."""
    asked = tags.before(tag, "how_many")
    named = asked and tags.before(asked, "metric", skip="period de total verb be")
    return bool(named and not named.has("verbal clipped") and not tags.between(named, tag).mentions("aspect"))


def _demote(tag: Tag) -> None:
    tag.roles = frozenset(role.removeprefix("also_") for role in tag.roles if role.startswith("also_"))
    tag.keep(())


def _is_quantity(tag: Tag, tags: Sentence) -> bool:
    """A number that looks like a year: "over 2000 units"."""
    bounded = tags.before(tag, "gt ge lt le eq") or tags.after(tag, "ge_after le_after classifier")
    return bool(bounded)


def _acts(tag: Tag, tags: Sentence) -> bool:
    if tag.chinese:
        return bool(tags.after(tag, "aspect")) or (len(tag.text) == 1 and tag.has("metric"))
    return bool(tags.before(tag, "we", skip="ever") and tags.before(tag, "we", skip="ever") is not tags[0]) or bool(
        tags.before(tag, "auxiliary", skip="ever")
    )


def join_scattered(draft: Draft) -> None:
    """A metric's name may be said in pieces: "how many tickets did we resolve" for "tickets resolved"."""
    tags, lexicon = draft.tags, draft.context.lexicon
    pieces = {tag: _pieces(tag) for tag in tags if not tag.has("period number") and not _is_grouped(tag, tags)}
    starts = {piece for tag in pieces for piece in _starts(tag, tags, pieces)}
    names = sorted(
        (name for piece in sorted(starts) for name in lexicon.scattered(piece)), key=lambda name: -len(name[0])
    )
    for wanted, meaning in names:
        if (
            meaning.loose
            and draft.schema.means_mean(meaning)
            and meaning.kind == "metric"
            and not tags.mentions("average duration")
        ):
            continue
        found = _gather(wanted, {tag: own for tag, own in pieces.items() if tag in tags}, tags)
        if found and any(tag.has("verbal unknown verb event average new") for tag in found):
            keeper = next((tag for tag in found if tag.has("table metric") and not tag.has("verbal")), found[0])
            rivals = [
                other for name, other in names if sorted(name) == sorted(wanted) or "".join(name) == "".join(wanted)
            ]
            keeper.keep(narrow(list(dict.fromkeys([meaning, *rivals])), lambda rival: not rival.loose))
            keeper.roles = frozenset({"narrowed"} if keeper.has("table") else ())
            tags.absorb(keeper, *(tag for tag in found if tag is not keeper))
            del pieces[keeper]


def _pieces(tag: Tag) -> tuple[str, ...]:
    words = [word for word in split(tag.text) if word.isalnum()]
    return ("".join(words).rstrip("了过"),) if tag.chinese else tuple(map(root, words))


def _starts(tag: Tag, tags: Sentence, pieces: dict[Tag, tuple[str, ...]]) -> list[str]:
    return list(pieces[tag])


def _is_grouped(tag: Tag, tags: Sentence) -> bool:
    if tag.has("value_word count") and tags.before(tag, "by"):
        return True
    return tag.has("table dimension") and bool(tags.before(tag, "by which top", skip="number classifier"))


def _gather(wanted: tuple[str, ...], pieces: dict[Tag, tuple[str, ...]], tags: Sentence) -> list[Tag]:
    """The tags that together spell exactly these pieces, within one conjunct."""
    left, found = list(wanted), []
    for tag, own in pieces.items():
        if own and all(piece in left for piece in own):
            found.append(tag)
            left = [piece for piece in left if piece not in own]
    if left or len(found) < 2 or (gap := tags.between(found[0], found[-1])).mentions("and versus not stop"):
        return []
    if gap.mentions("rel") and any(tag.has("metric") and tag.end <= found[0].start for tag in tags):
        return []  # "revenue from accounts that churned"
    return found


def join_unknown(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find("unknown"):
        while tag in tags and (following := tags.after(tag, "unknown")) and following.start == tag.end:
            tags.absorb(tag, following)


def join_bounds(draft: Draft) -> None:
    """ "At least 30", "5万以上" and "between 10 and 20" each become one tag."""
    tags = draft.tags
    for tag in tags.find("times_1 times_2"):
        tag.number = Number(1 if tag.has("times_1") else 2)
        tag.mark("number times")
    for tag in tags.find("number"):
        if tag in tags and tag.number:
            _join_range(tag, tag.number, tags) or _join_bound(tag, tag.number, tags)
    for word in tags.find("none"):
        if (metric := tags.after(word, "metric")) and all(_is_level(meaning, draft) for meaning in metric.meanings):
            word.roles, word.tests = frozenset({"bound"}), (("=", Number(0)),)
    for tag in tags.find("average"):
        if sign := tags.before(tag, "gt lt ge le than", skip="all each table de total dash"):
            order = _order_of(sign) or ("<" if tags.after(tag, "lesser") else ">")
            use(tags.after(tag, "comparative"))
            tags.absorb(tag, sign, *tags.between(sign, tag))
            tag.roles, tag.tests = frozenset({"bound", "mean_bound"}), ((order, Number(0)),)
    for sign in tags.find("gt lt"):
        if tags.after(sign, "metric" if sign.has("prep") else "value segment period metric", skip="prep possessive"):
            sign.mark("versus than comparative" + " lesser" * sign.has("lt"))


def _is_level(meaning: Meaning, draft: Draft) -> bool:
    """To have no stock is to have a stock of 0, where to have no sales is to have no rows."""
    return meaning.kind == "metric" and draft.schema.is_level(draft.model.metrics[meaning.name])


def _join_range(tag: Tag, low: Number, tags: Sentence) -> bool:
    link = tags.after(tag, "to", skip="money classifier")
    high = tags.after(link, "number") if link else None
    opener = tags.before(tag, "between")
    if not link or not high or not high.number or (link.has("and") and not opener):
        return False
    tag.tests = ((">=", low), ("<=", high.number))
    tag.roles = frozenset({"bound"})
    tags.absorb(tag, *tags.between(tag, high), high, *([opener] if opener else []))
    return True


def _join_bound(tag: Tag, number: Number, tags: Sentence) -> bool:
    signs = [
        tags.before(tag, "gt ge lt le eq"),
        tags.after(tag, "ge_after le_after", skip=f"{_UNITS} table metric numeric"),
    ]
    if signs[1] and signs[1].has("and") and signs[1].start != tag.end:
        signs[1] = None
    found = [sign for sign in signs if sign]
    if not found and (verb := tags.before(tag, "be")) and tags.before(verb, "metric") and number.value == 0:
        tag.tests, tag.roles = (("=", number),), frozenset({"bound"})
    if not found or not (order := _order_of(found[-1])):
        return False
    if (negation := tags.before(found[0], "not")) and found[0].start < tag.start:
        order = _OPPOSITES[order]
        found.append(negation)
    tag.tests, tag.roles = ((order, number),), tag.roles - {"number", "weak"} | {"bound"}
    tags.absorb(tag, *found)
    return True


def _order_of(sign: Tag) -> Order | None:
    return next((order for role, order in _ORDERS.items() if sign.has(role)), None)


def join_nouns(draft: Draft) -> None:
    """A table beside one of its dimensions names that dimension: "supplier country", "the name of the rep"."""
    tags = draft.tags
    for role in tags.find("role"):
        _apply_role(role, draft)
    for tag in tags.find("dimension name"):
        owner = tags.before(tag, "table", skip="possessive de") or _owner_after(tag, tags)
        if (
            not owner
            or owner.has("verbal clipped")
            or (tags.before(owner, "each which", skip="classifier") and tags.between(owner, tag))
        ):
            continue
        owned = [meaning for meaning in tag.meant("dimension") if meaning.target.table in _tables(owner)]
        if owned and not tag.has("metric"):
            tag.keep(narrow(owned, lambda meaning: not meaning.loose))
            tag.via = owner.via
            if not tags.between(owner, tag) and owner.start < tag.start and not owner.has("plural"):
                tags.absorb(tag, owner)
        elif tag.has("name"):
            tags.drop([tag])


def _owner_after(tag: Tag, tags: Sentence) -> Tag | None:
    link = tags.after(tag, "of")
    return tags.after(link, "table") if link else None


def _tables(tag: Tag) -> set[str]:
    return {meaning.name for meaning in tag.meant("table")}


def _apply_role(role: Tag, draft: Draft) -> None:
    """A role lends its join to the noun or the values beside it: "origin city", "reporting to Ann"."""
    tags, schema = draft.tags, draft.schema
    skip = "be prep possessive de" if not role.has("prep") else ""
    near = [tags.after(role, "value table dimension segment", skip)]
    if not role.has("prep") and not tags.before(role, "by each which"):
        near.append(tags.before(role, "value segment" + " table dimension" * role.chinese, skip="be possessive de"))
    for tag in filter(None, near):
        for join in role.meant("role"):
            reached = [found for found in tag.meanings if schema.reaches(schema.table_of(join), schema.table_of(found))]
            if reached and not tag.via and (tag.has("value segment") or role.end == tag.start or tag.end == role.start):
                tag.keep(reached)
                tag.via = (join.name,)
                tags.drop([role])
                return
    if role.has("prep"):
        role.keep(())


def qualify_values(draft: Draft) -> None:
    """A noun beside a value says which field holds it: "suppliers in Germany", "the Rock genre"."""
    tags = draft.tags
    for value in tags.find("value segment"):
        following = tags.after(value, NOUN, skip="that classifier")
        if not following and value.chinese:
            following = tags.after(value, NOUN, skip="de value and or that number classifier")
        preceding = tags.before(value, NOUN, skip="prep be called quote of rel not value and or comma eq")
        if preceding and preceding.has("plural") and not tags.between(preceding, value):
            preceding = None  # "how many albums does Queen have"
        _narrow_by_verb(value, draft)
        for noun in filter(None, (following, preceding)):
            if noun.has("verbal clipped"):
                continue
            fitting = [meaning for meaning in value.meanings if _belongs(meaning, noun, draft)]
            if fitting:
                value.keep(fitting)
                value.via = value.via or noun.via
                _mark_owner(noun, value, fitting, draft)
                break


def _narrow_by_verb(value: Tag, draft: Draft) -> None:
    """ "Shipped to France" is about the ship country."""
    verb = draft.tags.before(value, "verbal", skip="prep")
    if verb and len(value.meanings) > 1:
        value.keep(narrow(value.meanings, lambda meaning: is_part_of(verb.text, draft.schema.asset_of(meaning))))


def _belongs(meaning: Meaning, noun: Tag, draft: Draft) -> bool:
    names = {found.name for found in noun.meant("table dimension")}
    return meaning.kind in ("value", "segment") and (
        meaning.name in names or draft.schema.table_of(meaning) in _tables(noun)
    )


def _mark_owner(noun: Tag, value: Tag, fitting: list[Meaning], draft: Draft) -> None:
    """A noun that only says what kind of thing the value is has done its work."""
    noun.mark("qualified")
    titles = {f"{table}.{draft.model.tables[table].title}" for table in _tables(noun)}
    names = {found.name for found in noun.meant("dimension")} | titles
    picked = draft.tags.before(noun, "by each which top most how_many list", skip="classifier number all")
    if not picked and all(meaning.name in names for meaning in fitting) and not noun.has("label"):
        noun.mark("label")


def drop_kind_words(draft: Draft) -> None:
    """ "The Nordic market", 服装类: beside a value, such a word only says what sort of thing it is."""
    tags = draft.tags
    for word in tags.find("kind_word"):
        if not word.meanings and tags.before(word, "value segment", skip="that classifier"):
            tags.drop([word])
        elif not word.meanings and not word.has("classifier"):
            word.mark("unknown")


def name_counted(draft: Draft) -> None:
    """In 买过茶的客户数 the metric's name holds the noun that the clause describes."""
    for tag in draft.tags.find("metric"):
        table = draft.model.metrics[tag.meant("metric")[0].name].table
        whole = table and draft.schema.counter(table) == Named(metric=tag.meant("metric")[0].name)
        described = draft.tags.before(tag, "de") or draft.tags.after(tag, "rel")
        if table and whole and described and not tag.has("table verbal") and len(tag.meanings) == 1:
            tag.keep([*tag.meanings, Meaning("table", table)])
            tag.mark("counted")


def join_counts(draft: Draft) -> None:
    """A word for number or money after a term picks its figure: "order volume", "退款金额"."""
    tags = draft.tags
    tags.drop(
        tag
        for tag in list(tags)
        if (tag.has("label") and not tag.has("metric")) or (tag.has("label") and not tags.beside(tag, "count"))
    )
    for tag in tags.find("table"):
        bound = tags.after(tag, "bound", skip="be")
        unit = tags.after(bound, "clipped") if bound else None
        if unit and _tables(unit) & _tables(tag):
            tags.drop([tag])  # 订单超过10单 names its noun twice
    for tag in tags.find("table metric"):
        word = tags.after(tag, "count value_word rate", skip="de total") if tag in tags else None
        if not word or (word.has("metric") and not tag.has("table")):
            continue
        if word.has("count") and tag.has("table"):
            tag.roles -= {"verbal", "verb", "buy"}
            if not word.has("metric") or (draft.schema.is_fact(tag.meant("table")[0].name) and not word.chinese):
                tag.mark("counted")
                tags.absorb(tag, word)
        elif word.has("plain_number"):
            tags.absorb(tag, word)
        elif not word.has("metric"):
            tag.mark(
                "wants_money" if word.has("value_word") else "wants_percent" if word.has("rate") else "wants_count"
            )
            tags.absorb(tag, word)
