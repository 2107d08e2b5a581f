"""Chinese small words whose use shows only in their neighbours."""

from agent.understand.draft import Draft
from agent.understand.meaning import Meaning
from agent.understand.names import words_of
from agent.understand.sentence import NOUN, TERM, UNIT, Tag, implied
from agent.understand.vocabulary import listed, measured


def settle_signs(draft: Draft) -> None:
    """Between a metric and a number, 过 and 上 are signs: 销量过千."""
    tags = draft.tags
    for word in tags.find("passing reaching"):
        metric = tags.before(word, "metric", skip="filler not")
        if metric and not metric.has("verbal") and tags.after(word, "number"):
            word.become("gt" if word.has("passing") else "ge")


def settle_greats(draft: Draft) -> None:
    """十大客户 are the top ten."""
    for word in draft.tags.find("great"):
        if draft.tags.before(word, "number") and draft.tags.after(word, f"{NOUN} verbal"):
            word.become("top")


def settle_counting(draft: Draft) -> None:
    """是多少 counts where a measure word follows, and 下单最多 ranks by how often."""
    tags = draft.tags
    for word in tags.find("how_much"):
        if word.chinese and not word.has("money") and tags.after(word, "clipped classifier"):
            word.mark("how_many")
    for word in tags.find("most"):
        deed = tags.before(word, "verbal buy", skip="aspect de")
        if deed and deed.text in listed("tallied_deeds") and not word.has("size best speed price"):
            word.mark("busy")


def name_kinds(draft: Draft) -> None:
    """哪类产品 asks for a category, not for a product."""
    tags, schema = draft.tags, draft.schema
    for word in tags.find("sort_of"):
        noun = tags.after(word, "table")
        if noun and tags.before(word, "which by how_many"):
            named = (m for name in sorted(listed("kind_nouns")) for m in draft.context.lexicon.terms(words_of(name)))
            own = noun.meant("table")[0].name
            kinds = [m for m in named if m.kind in NOUN.split() and schema.reaches(own, schema.table_of(m))]
            word.become("" if kinds else "unknown")
            word.keep(dict.fromkeys(kinds))
            tags.absorb(word, noun)


def list_details(draft: Draft) -> None:
    """订单明细 asks for a list of orders, though a table of their lines may have that name."""
    tags = draft.tags
    for tag in () if tags.mentions("metric how_many count by") else tags.find("table"):
        if tag.text.endswith(tuple(listed("details"))):
            tag.keep([Meaning("table", draft.schema.header_of(tag.meant("table")[0].name))])
            tags.insert(tags.index(tag) + 1, Tag(tag.end, tag.end, roles=frozenset({"list"})))


def settle_complements(draft: Draft) -> None:
    """After a verb, 掉 says that it was done, and not that anything fell."""
    tags = draft.tags
    for word in tags.find("complement"):
        verb = tags.before(word, "verb verbal pay unknown")
        if verb and not verb.has("metric"):
            word.become("aspect")


def settle_placing(draft: Draft) -> None:
    """Only after a denial is 下 the verb of 下单, or 发 that of 发货. Elsewhere it may ask to send the answer."""
    tags, lexicon = draft.tags, draft.context.lexicon
    for word in tags.find("placing sending"):
        if not tags.before(word, "not"):
            continue
        if word.has("placing"):
            word.become("verb buy")
        elif shipped := [found for verb in listed("shipping") for found in lexicon.actions(words_of(verb))]:
            word.keep(shipped)
            word.mark("verbal")


def keep_adverbs(draft: Draft) -> None:
    """Before a verb these are no filler: 又下单 is to order again, and 我卖了多少 is not about everyone."""
    tags = draft.tags
    for word in tags.find("repeating"):
        if tags.after(word, "buy earn") and not any(tag.has("verbal buy") for tag in tags if tag.end <= word.start):
            word.become("unknown")
    for word in tags.find("speaker"):
        if word.chinese and tags.after(word, "earn buy", skip="period total") and not tags.before(word, "request prep"):
            word.become("mine")


def name_measured(draft: Draft) -> None:
    """A measure word may stand for its noun: 有多少首 counts songs."""
    tags = draft.tags
    for word in () if draft.context.last or tags.mentions("metric verbal") else tags.find("classifier"):
        named = (m for noun in measured().get(word.text, ()) for m in draft.context.lexicon.terms(words_of(noun)))
        table = next((meaning for meaning in named if meaning.kind == "table"), None)
        alone = not tags.after(word, f"{TERM} unknown") and not any(table in tag.meanings for tag in tags)
        others = [noun for noun in tags.find(NOUN) if not tags.before(noun, "by which", skip="classifier")]
        if table and alone and not others and tags.before(word, "how_many"):
            tags.insert(tags.index(word) + 1, implied(word.end, "", table, text=word.text))


def settle_ones(draft: Draft) -> None:
    """Beside an average, "one" is "each": 平均一单, 一单平均."""
    tags = draft.tags
    for one in tags.find("weak an"):
        noun = tags.after(one, f"{NOUN} {UNIT} metric people", skip="classifier") if one.chinese else None
        averaged = noun and (tags.before(one, "average") or tags.after(noun, "average", skip="de"))
        if averaged and (not one.number or one.number.value == 1):
            one.become("by each")
            one.number = None


def name_trades(draft: Draft) -> None:
    """People go by their trade where one of them is picked: 每个销售 is each 销售员."""
    tags, lexicon = draft.tags, draft.context.lexicon
    for tag in tags.find("verbal kind_word filler verb"):
        markers = "each which number" if tags.mentions("sort top") else "by which number"  # 按销售排 goes by sales
        picked = tags.before(tag, markers, skip="classifier") or tags.after(tag, "plural_suffix")
        ranked = tags.before(tag, "de") and tags.mentions("most top")
        if not tag.chinese or not (picked or ranked) or tags.after(tag, "count value_word metric"):
            continue
        names = (words_of(tag.text + ending) for ending in sorted(listed("trade_endings")))
        if tables := [found for name in names for found in lexicon.terms(name) if found.kind == "table"]:
            tag.roles = frozenset()
            tag.keep(dict.fromkeys(tables))
    tags.drop(word for word in tags.find("plural_suffix") if tags.before(word, NOUN))
