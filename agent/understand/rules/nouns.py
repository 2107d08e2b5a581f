"""Nouns beside each other, or beside a value, say which field is meant."""

from agent.plan import Named
from agent.understand.draft import Draft, narrow
from agent.understand.kinship import is_part_of
from agent.understand.meaning import Meaning
from agent.understand.sentence import NOUN, Sentence, Tag


def join_nouns(draft: Draft) -> None:
    """A table beside one of its dimensions names that dimension: "supplier country", "the name of the rep"."""
    tags = draft.tags
    for role in tags.find("role"):
        _apply_role(role, draft)
    for tag in tags.find("dimension name"):
        asked = " be which prep split classifier" * bool(tags.before(tag, "which", skip="classifier"))
        owner = tags.before(tag, "table", skip=f"possessive de{asked}") or _owner_after(tag, tags)
        if not owner or owner.has("verbal clipped"):
            continue
        if tags.before(owner, "each which", skip="classifier") and tags.between(owner, tag):
            continue  # "each supplier's country" names two columns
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
        own = role.chinese and all(m.name.partition(".")[0] == schema.table_of(m) for m in role.meant("role"))
        kinds = "value segment" + " table dimension" * role.chinese
        near.append(tags.before(role, kinds, skip="be possessive" + " de" * (not own)))  # 张三的上级 is not 张三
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
    """A noun beside a value says which field holds it: "suppliers in Germany", "the Crime genre"."""
    tags = draft.tags
    for value in tags.find("value segment"):
        following = tags.after(value, NOUN, skip="that classifier")
        if not following and value.chinese:
            following = tags.after(value, NOUN, skip="de value and or that number classifier")
        preceding = tags.before(value, NOUN, skip="prep be called quote of rel not value and or comma eq")
        if (agent := tags.before(value, "by")) and not agent.has("each per"):
            preceding = tags.before(agent, "dimension")  # "composed by Ann"
        if preceding and preceding.has("plural") and not tags.between(preceding, value):
            preceding = None  # "how many books does Emma have"
        _narrow_by_verb(value, draft)
        for noun in filter(None, (following, preceding)):
            if noun.has("verbal clipped") or (value.via and noun is following and not noun.via):
                continue
            fitting = [meaning for meaning in value.meanings if _belongs(meaning, noun, draft)]
            within = noun is preceding and noun.has("plural") and tags.before(value, "prep", skip="quote")
            if (
                noun.has("table") and (within or tags.before(noun, "by")) and len(fitting) < len(value.meanings)
            ):  # "per book for Emma"
                fitting = [
                    meaning for meaning in fitting if meaning.kind != "value" or not draft.schema.is_title(meaning.ref)
                ]
            if fitting:
                value.keep([*fitting, *_parents_named(value, noun, fitting, draft)])
                value.via = value.via or noun.via
                _mark_owner(noun, value, fitting, draft)
                break


def _narrow_by_verb(value: Tag, draft: Draft) -> None:
    """ "Shipped to France" is about the ship country."""
    verb = draft.tags.before(value, "verbal", skip="prep")
    if verb and len(value.meanings) > 1:
        value.keep(narrow(value.meanings, lambda meaning: is_part_of(verb.text, draft.schema.asset_of(meaning))))


def _parents_named(value: Tag, noun: Tag, fitting: list[Meaning], draft: Draft) -> list[Meaning]:
    """ "An Emma book" is the author's, as much as one whose editor is written so."""
    schema = draft.schema
    if not noun.has("table") or any(found.kind != "value" or schema.is_title(found.ref) for found in fitting):
        return []
    names = [found for found in value.meant("value") if schema.is_title(found.ref) and not found.loose]
    return [found for found in names if any(table in schema.below(found.target.table) for table in _tables(noun))]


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


def drop_repeats(draft: Draft) -> None:
    """Nouns that have nothing left to say: the "genre" of "the Crime genre", the first 单 of 订单超过10单."""
    tags = draft.tags
    tags.drop(tag for tag in tags.find("label") if not (tag.has("metric") and tags.beside(tag, "count")))
    for tag in tags.find("table"):
        bound = tags.after(tag, "bound", skip="be")
        unit = tags.after(bound, "clipped") if bound else None
        if unit and _tables(unit) & _tables(tag):
            tags.drop([tag])


def join_counts(draft: Draft) -> None:
    """A word for number or money after a term picks its figure: "order volume", "退款金额"."""
    tags = draft.tags
    for tag in tags.find("table metric"):
        if (link := tags.before(tag, "de")) and (asked := tags.before(link, "money")) and asked.has("how_much"):
            tag.mark("wants_money")  # 多少钱的订单
        if tags.before(tag, "valued", skip="of all") and not tags.before(tag, "by", skip="valued of"):
            tag.mark("wants_money valued")  # "the value of our stock"
        word = tags.after(tag, "count value_word rate", skip="de total") if tag in tags else None
        if word and word.has("count") and tag.has("table"):
            tag.roles -= {"verbal", "verb", "buy"}
            if not word.has("metric") or (draft.schema.is_fact(tag.meant("table")[0].name) and not word.chinese):
                tag.mark("counted")
                tags.absorb(tag, word)
        elif word and not word.has("metric"):
            wish = "wants_money" if word.has("value_word") else "wants_percent" if word.has("rate") else "wants_count"
            tag.mark("" if word.has("plain_number") else wish + " valued" * word.has("valued"))
            tags.absorb(tag, word)
        elif word and word.has("count") and not word.chinese and _sources(tag, draft) == _sources(word, draft):
            tags.absorb(word, tag)  # "sales volume" is the volume


def _sources(tag: Tag, draft: Draft) -> set[str]:
    return {draft.schema.table_of(meaning) for meaning in tag.meant("metric")}


def mark_dimensions(draft: Draft) -> None:
    """Gives dimensions the roles of their types, so that later rules can tell them apart."""
    tags = draft.tags
    for tag in tags.find("dimension"):
        types = {found.type for meaning in tag.meant("dimension") if (found := draft.model.dimension(meaning.ref))}
        if types <= {"date", "timestamp"}:
            tag.mark("dated")
        elif types == {"boolean"}:
            tag.mark("flag")
        elif types == {"number"}:  # a number called "discontinued" holds 0 or 1
            participle = tag.text.lower().endswith("ed") and not tags.after(tag, "number gt ge lt le between")
            tag.mark("flag" if participle else "numeric")
