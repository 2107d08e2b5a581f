"""What a ranking ranks."""

from agent.phrase import say
from agent.plan import By, Target
from agent.understand.draft import Draft, narrow, tangled, unspoken
from agent.understand.inflection import root
from agent.understand.meaning import Meaning
from agent.understand.rules.embedded import mark_embedded
from agent.understand.rules.groups import group_of
from agent.understand.sentence import ADJECTIVE, NOUN, UNIT, Sentence, Tag
from agent.understand.vocabulary import listed, paraphrases

RANKING = "top most sort"
BEFORE_NOUN = f"number performer {ADJECTIVE} figure top most numeric period change verb dash flag"


def mark_firsts(draft: Draft) -> None:
    """ "The first five" is a top five, but "the latest five orders" goes by date."""
    tags = draft.tags
    for place in tags.find("ordinal"):
        if tags.before(place, "metric", skip="sort") and not tags.beside(place, "top most", skip="de"):
            place.roles |= {"top", "one"}
    for word in tags.find("first last"):
        noun = tags.after(word, "table", skip=f"number {ADJECTIVE}")
        if word.has("first") and _is_debut(word, tags):
            word.mark("debut")
        elif noun and draft.model.tables[noun.meant("table")[0].name].time and not noun.has("verbal"):
            word.mark("most by_date" + " low" * word.has("first"))
        elif tags.after(word, "number"):
            word.mark("top" + " low" * word.has("last"))


def _is_debut(word: Tag, tags: Sentence) -> bool:
    """ "Customers who placed their first order" are new ones."""
    asked = any(
        tags.after(tag, "table", skip="classifier new") or tags.before(tag, "table") for tag in tags.find("how_many")
    )
    return asked and not tags.after(word, "number")


def mark_new_limit(draft: Draft) -> None:
    """ "Make it 20" and "just 3" change how many of the last answer's rows are shown."""
    tags, last = draft.tags, draft.last
    numbers = list(tags.find("number"))
    if not last or not last.groups or len(numbers) != 1 or tags.mentions(RANKING):
        return
    if tags.before(numbers[0], "only instead request more") and (last.limit or tags.mentions("only")):
        numbers[0].mark("top same_way")


def mark_ranked(draft: Draft) -> None:
    """Groups by the noun that is ranked, before a follow-up looks at the groups."""
    tags = draft.tags
    word = tags.first("top") or tags.first("most") or tags.first("sort")
    if not word:
        return
    free = [tag for tag in tags.find(f"{NOUN} {UNIT}") if not tag.has("verbal numeric dated label")]
    asked, named = next((g.tag for g in draft.groupings if g.tag.has("asked")), None), _noun_after(word, free, tags)
    owns = asked and asked.chinese and asked.start > word.start  # 前十的客户在哪个国家 ranks no countries
    if asked and owns and not named and draft.last and tags.after(asked, "de"):
        raise tangled(word)
    noun = named if named and owns else asked or named
    other_candidate = tags.mentions("who") or free
    grouped = any(not (grouping.tag.has("each_group") and other_candidate) for grouping in draft.groupings)
    if not noun and not (grouped and all(tag.has("qualified") for tag in free)):
        noun = draft.subject if draft.subject in free else next(iter(free), None)
    if noun:
        if not noun.used:
            draft.group_by(noun, group_of(noun, draft))
        noun.mark("ranked")
        mark_embedded(word, noun, draft)


def _noun_after(word: Tag, free: list[Tag], tags: Sentence) -> Tag | None:
    noun = tags.after(word, f"{NOUN} {UNIT}", skip=BEFORE_NOUN)
    while noun and (noun.has("figure verbal numeric") or noun.used):
        noun = tags.after(noun, f"{NOUN} {UNIT}", skip=BEFORE_NOUN)
    head = tags.after(noun, "table") if noun and not noun.has("plural") else None
    return head if head in free else noun


def name_who(draft: Draft) -> None:
    """ "Who left in May" is answered with names."""
    tags, who = draft.tags, draft.tags.first("who")
    named = tags.first(NOUN) or any(isinstance(group, By) for group in draft.groups) or tags.mentions("how_many")
    relative = who and (tags.before(who, "table prep", skip="comma value segment") or tags.after(who, "rel"))
    if who and draft.figures and not named and not relative:
        find_unnamed_group(who, draft)


def find_unnamed_group(word: Tag, draft: Draft) -> None:
    """ "Who sold most?" ranks one of the tables that the figure reaches. The asker picks, if several fit."""
    schema, model, tags = draft.schema, draft.model, draft.tags
    named = [c.test.field for c in draft.conditions if c.test.kind == "match" and "@" not in c.test.field]
    fixed = {Target.of(ref).table for ref in named if schema.is_title(ref)}
    tables = [
        Meaning("table", name)
        for name, table in model.tables.items()
        if table.title
        and name not in fixed
        and not schema.is_fact(name)
        and all(name in schema.steps(anchor) for anchor in draft.anchors)
    ]
    if not tables:
        raise tangled(word)
    who = tags.first("who")
    if who or tags.mentions("agent_noun"):
        doers = doers_of(draft)
        tables = narrow(
            tables,
            lambda table: table in doers,
            lambda table: schema.is_person(table.name),
            lambda table: table.name in draft.anchors,
            lambda table: any(schema.is_party(table.name, anchor) for anchor in draft.anchors),
        )
    elif tags.mentions("kinds classifier verbal"):
        tables = narrow(
            tables,
            lambda table: not schema.is_person(table.name),
            lambda table: any(schema.reaches(table.name, parent) for parent in fixed),
            lambda table: any(schema.steps(anchor)[table.name] == 1 for anchor in draft.anchors),
        )
    place = unspoken("ranked")
    draft.group_by(place, By(field=draft.choose((who or word).text, tables, say("understand.rank_what")).name))


def doers_of(draft: Draft) -> list[Meaning]:
    """The tables that the model names after a verb of this question."""
    verbs = [tag.text.lower().rstrip("了过") for tag in draft.tags if tag.has("verbal verb pay buy")]
    if not listed("selling_to").isdisjoint(verbs):
        verbs = list(listed("buying"))
    verbs += [formal for verb in verbs for formal in paraphrases().get(verb, ())]
    buying = draft.tags.mentions("pay buy") or any(root(verb) in listed("buying") for verb in verbs)
    verbs += listed("buying") if buying else ()
    named = [table for verb in verbs for table in draft.context.lexicon.doers(verb)]
    stems = tuple(root(verb) for verb in verbs if len(root(verb)) > 3)  # a supplier is who supplies
    return named or [
        Meaning("table", name) for name in draft.model.tables if name.startswith(stems) and draft.schema.is_person(name)
    ]
