"""Words that name no term, but point at one: "people", "left", "cheapest", a verb of one character."""

from agent.understand.draft import Draft, narrow, tangled
from agent.understand.kinship import has_any, is_part_of
from agent.understand.meaning import Meaning
from agent.understand.sentence import TERM, Tag, implied
from agent.understand.vocabulary import listed


def name_people(draft: Draft) -> None:
    """ "People" are the persons that the question's other words are nearest to."""
    tags, schema = draft.tags, draft.schema
    for tag in tags.find("people"):
        others = [other for other in tags if other.meanings and other is not tag]
        if tag.meanings or any(schema.is_person(m.name) for other in others for m in other.meant("table")):
            continue
        if tag.chinese and not tags.before(tag, "how_many number bound which de each", skip="classifier"):
            continue
        persons = _nearest_persons(others, draft)
        metrics = [meaning for other in others for meaning in other.meant("metric")]
        counted = any(schema.counts_people(found) or schema.is_person(schema.table_of(found)) for found in metrics)
        if persons and not counted:
            tag.keep(persons)
            tag.roles = frozenset({"people"} if tag.chinese or tag.text == "person" else {"people", "plural"})


def _nearest_persons(words: list[Tag], draft: Draft) -> list[Meaning]:
    schema = draft.schema
    about = [{schema.table_of(meaning) for meaning in word.meanings} for word in words]
    return narrow(
        [Meaning("table", name) for name in draft.model.tables if schema.is_person(name)],
        lambda person: {person.name} in about,
        lambda person: any(schema.is_party(person.name, own) for tables in about for own in tables),
    )


def name_short_verbs(draft: Draft) -> None:
    """Chinese cuts a verb to one character where what follows shows it to be one: 退了, 听过, 播得最多."""
    tags = draft.tags
    for tag in tags.find("unknown" if tags.mentions("metric table") else "unknown verb"):
        stem = tag.text.rstrip("了过")
        marked = stem != tag.text or tags.after(tag, "aspect de") or tags.before(tag, "liking not")
        if (
            len(stem) == 1
            and marked
            and not (tag.has("earn") and tags.mentions("classifier"))
            and (meanings := draft.context.lexicon.stemmed(stem))
        ):
            unit = tags.after(tag, "clipped", skip="aspect how_many de goods")  # 退了几单 counts 退货单
            if unit and (own := [m for m in meanings if is_part_of(unit.text, draft.schema.asset_of(m))]):
                meanings = tuple(own)
                unit.become("classifier tally")
            tag.keep(meanings)
            tag.roles = tag.roles - {"unknown"} | {"verbal"}


def name_rows(draft: Draft) -> None:
    """ "How many women" and "backlog by agent" leave out the noun for the rows that they describe."""
    tags, schema = draft.tags, draft.schema
    described = [tag for tag in tags.find("value segment") if not tag.has("metric table")]
    nouns = [
        tag for tag in tags.find("table metric dimension") if not tag.has("verbal label") and not tags.before(tag, "by")
    ]
    if not described or nouns or draft.last or tags.mentions("money pay earn duration"):
        return
    asked = (tags.after(word, "value segment", skip="all") for word in tags.find("how_many list"))
    head = next(filter(None, asked), described[-1])
    tables = {schema.table_of(meaning) for meaning in head.meanings}
    if len(tables) > 1 or (
        not head.via and any(meaning.kind == "value" and schema.is_title(meaning.ref) for meaning in head.meanings)
    ):
        return
    table = head.via[0].partition(".")[0] if head.via else tables.pop()
    counting = any(not word.has("how_much") or tags.after(word, "classifier") for word in tags.find("how_many"))
    if counting or tags.mentions("count list who"):
        named = (schema.is_fact(table) and counting) or not tags.mentions("verbal most top")
    else:
        named = (
            schema.is_fact(table) and (head.has("segment") or head.meanings[0].loose) and not tags.mentions("verbal")
        )
    if named:
        worth = tags.mentions("how_much") and not tags.mentions("how_many")  # "how much is unpaid"
        roles = "plural wants_money" if worth else "plural"
        tags.insert(tags.index(head) + 1, implied(head.end, roles, Meaning("table", table), text=head.text))


def name_levels(draft: Draft) -> None:
    """ "How much is left" asks for the one figure that is a level, as stock is."""
    tags, schema = draft.tags, draft.schema
    for word in tags.find("remaining"):
        levels = [Meaning("metric", metric.name) for metric in draft.model.metrics.values() if schema.is_level(metric)]
        named = [tag for tag in tags.find("metric table") if tag.has("table") or not tags.before(tag, "how_many")]
        if not named and not word.meanings and tags.mentions("value") and levels:
            word.keep(
                narrow(
                    levels,
                    lambda level: (draft.model.metrics[level.name].format == "currency") == tags.mentions("money"),
                )
            )
        elif not word.meanings and (word.chinese or tags.mentions("segment")):
            tags.drop([word])


def name_superiors(draft: Draft) -> None:
    """ "Reports to" walks the one role by which a table joins itself."""
    joins = [join for table in draft.model.tables.values() for join in table.joins.values() if join.to == table.name]
    tags = draft.tags
    for word in tags.find("answers_to under") if len(joins) == 1 else ():
        staff, noun = (
            Meaning("table", joins[0].to),
            tags.after(word, "table people", skip="de verb how_many classifier"),
        )
        of_staff = noun and (noun.has("people") or staff in noun.meanings)  # 手下的人, but not 手下的客户
        if not word.meanings and tags.beside(word, "value") and (of_staff or not word.has("under")):
            word.keep([Meaning("role", joins[0].ref)])
            word.roles = frozenset()
            if noun and noun.has("people"):
                noun.keep([staff])
            elif word.chinese and not tags.mentions("table metric"):
                tags.insert(tags.index(word) + 1, implied(word.end, "plural", staff, text=word.text))


def name_ages(draft: Draft) -> None:
    """ "Customers under 30" is about their age, whatever else is measured."""
    tags = draft.tags
    for bound in tags.find("bound"):
        noun = tags.before(bound, "table", skip="be rel")
        plain = bound.tests[0][1].kind == "plain" and not bound.has("mean_bound times")
        if not noun or not plain or tags.after(bound, f"{TERM} money classifier times", skip="prep"):
            continue
        table = draft.model.tables[noun.meant("table")[0].name]
        ages = [
            found for found in table.dimensions.values() if found.type == "number" and has_any(found, listed("ages"))
        ]
        if len(ages) == 1:
            tags.insert(tags.index(bound), implied(bound.start, "numeric", Meaning("dimension", ages[0].ref)))
            noun.mark("qualified")
        elif draft.schema.is_person(table.name) and tags.before(noun, "prep of") and not tags.between(noun, bound):
            raise tangled(noun, bound)


def name_columns(draft: Draft) -> None:
    """ "The longest tracks", "the cheapest plan" and "products under $5" go by a number that each row holds."""
    tags = draft.tags
    if tags.mentions("price") and not tags.mentions("period"):  # "the cheapest thing we sell"
        tags.drop(verb for verb in tags.find("earn") if tags.before(verb, "we") and not verb.chinese)
    if tags.mentions("metric numeric verbal") and any(
        not tag.has("table") for tag in tags.find("metric numeric verbal")
    ):
        return
    for word in tags.find("speed price bound"):
        noun = tags.beside(word, "table", skip="number classifier value segment de money be rel prep")
        table = draft.model.tables[noun.meant("table")[0].name] if noun else None
        if not table or draft.schema.is_fact(table.name) or tags.mentions("period pay buy"):
            continue
        if word.has("bound") and not (word.tests[0][1].kind == "money" or tags.after(word, "money")):
            continue
        names = listed("lengths_of_time" if word.has("speed") else "prices")
        found = [d for d in table.dimensions.values() if d.type == "number" and has_any(d, names)]
        if len(found) == 1:
            tags.insert(tags.index(word), implied(word.start, "numeric", Meaning("dimension", found[0].ref)))
            word.roles = word.roles - {"speed", "price"} | {"size"}
            return
