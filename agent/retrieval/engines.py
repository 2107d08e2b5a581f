"""Four ways to find what a question needs. Each ranks the ids of assets, best first."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from agent.access.needs import find_needs
from agent.plan import Plan
from agent.retrieval.vectors import VectorIndex
from agent.semantic.lineage import assets, join_graph, lineage
from agent.semantic.model import Asset, Dimension, Example, Model
from agent.understand.meaning import Meaning
from agent.understand.sentence import TERM, Sentence

NEAREST = 25  # for each phrase
MOST_MEANINGS = 20  # of one word: "status" may be on every table
JOIN_STEPS = 2


def by_terms(tags: Sentence, last: Plan | None, model: Model) -> list[str]:
    """What the lexicon found, the least ambiguous first, and what the thread is about."""
    found = sorted((tag.meanings for tag in tags if tag.meanings), key=len)
    return [*ids_in(last, model), *(_id_of(meaning) for meanings in found for meaning in meanings[:MOST_MEANINGS])]


async def by_vectors(tags: Sentence, index: VectorIndex, ids: Sequence[str]) -> list[str]:
    """Each phrase has its turn, so that a long name cannot crowd out a short one."""
    hits = await index.search(_list_phrases(tags), NEAREST)
    return [ids[hit[0]] for hit in chain.from_iterable(zip_longest(*hits)) if hit and hit[1] > 0]


def by_graph(seeds: Sequence[str], model: Model) -> list[str]:
    """The tables that the seeds stand on, then those joined to them, each with what is built from it."""
    from networkx import ancestors, multi_source_dijkstra_path_length

    built = lineage(model)
    sources = {source for seed in seeds if seed in built for source in (seed, *ancestors(built, seed))}
    tables = {source.removeprefix("table:") for source in sources if source.startswith("table:")}
    steps = multi_source_dijkstra_path_length(join_graph(model), tables, JOIN_STEPS) if tables else {}
    near = [f"table:{name}" for name in sorted(steps, key=lambda name: (steps[name], name))]
    return [each for table in near for each in (table, *built.successors(table))]


async def by_examples(text: str, index: VectorIndex, examples: Sequence[Example], count: int) -> list[Example]:
    (hits,) = await index.search([text], count)
    return [examples[at] for at, score in hits if score > 0]


def ids_in(plan: Plan | None, model: Model) -> list[str]:
    names = find_needs([plan], model).names
    kinds = {"metric": names.metrics, "segment": names.segments, "table": names.tables, "dimension": names.dimensions}
    return [f"{kind}:{name}" for kind, found in kinds.items() for name in sorted(found)]


def list_documents(model: Model) -> dict[str, str]:
    return {
        key: " ".join(_describe(asset, model)) for key, asset in assets(model).items() if not key.startswith("note:")
    }


def _describe(asset: Asset, model: Model) -> Iterator[str]:
    yield from (asset.name, *asset.labels.values(), *asset.synonyms, *asset.description.values())
    if isinstance(asset, Dimension):
        yield from model.tables[asset.table].labels.values() or (asset.table,)


def _id_of(meaning: Meaning) -> str:
    if meaning.kind == "role":
        return f"table:{meaning.target.table}"
    return f"{'dimension' if meaning.kind in ('value', 'event') else meaning.kind}:{meaning.name}"


def _list_phrases(tags: Sentence) -> list[str]:
    """The runs of words that may name something, and all of them together."""
    runs: list[list[str]] = [[]]
    for tag in tags:
        if tag.has(f"unknown {TERM}"):
            runs[-1].append(tag.text)
        else:
            runs.append([])
    phrases = [" ".join(run) for run in runs if run]
    return list(dict.fromkeys([*phrases, " ".join(phrases)]))
