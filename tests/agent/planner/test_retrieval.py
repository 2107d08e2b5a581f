import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import text

from agent.llm import Endpoint
from agent.planner import catalogue
from agent.planner.briefing import Briefing
from agent.planner.question import Question
from agent.retrieval import engines, retriever
from agent.retrieval.retriever import Retriever, fuse
from agent.semantic.model import Example
from agent.understand import grammar


async def find(words, scope, embedder=None, database=None, model=None):
    search = Retriever(model or scope.view.model, embedder, database, whole=False)
    await search.ready()
    return await search.find(words, Question.of(words, scope.context).tags, None)


def test_fusion_puts_bound_terms_first_and_then_what_engines_agree_on():
    assert fuse([["a", "b"], ["c", "b", "z"]], ["z"]) == ["z", "b", "a", "c"]


async def test_vectors_find_another_form_of_a_name_and_only_in_the_readers_view(scope, database):
    assert (await find("cardholder feeing", scope, database=database)).ids[0] == "metric:card_fees"
    narrower = replace(scope.view.model, metrics={"revenue": scope.view.model.metrics["revenue"]})
    found = await find("cardholder feeing revenues", scope, database=database, model=narrower)
    assert "metric:revenue" in found.ids and "metric:card_fees" not in found.ids
    if not database.file:
        assert await database.fetch(text("SELECT 1 FROM pg_indexes WHERE indexdef LIKE '%USING hnsw%'"))


async def test_embeddings_come_from_the_provider(scope, provider, database):
    found = await find("kiosk", scope, Endpoint("openai/scripted", provider.url, "key"), database)
    assert found.ids == ["dimension:orders.outlet"]


@pytest.mark.parametrize("stalls", [False, True])
async def test_a_failing_engine_does_not_stop_the_others(scope, monkeypatch, stalls):
    async def broken(*_):
        await asyncio.Event().wait() if stalls else 1 / 0

    monkeypatch.setattr(engines, "by_vectors", broken)
    monkeypatch.setattr(retriever, "ENGINE_SECONDS", 1)
    found = await find("revenue", scope)
    assert found.ids[0] == "metric:revenue" and "dimension:customers.country" in found.ids


async def test_the_nearest_example_is_shown_with_its_own_date_words(scope):
    questions = ("rebates by outlet", "revenue last month")
    examples = tuple(Example(question=it, plan=grammar.read(it, scope.context).intent.plan) for it in questions)
    view = replace(scope.view, model=replace(scope.view.model, examples=examples))
    _, asked = await Briefing(replace(scope, view=view), None, None).for_plan(
        Question.of("takings last month", scope.context)
    )
    assert asked["content"].startswith('APPROVED "revenue last month" {"measures":["revenue"],"period":"last month"}')


@pytest.mark.parametrize("budget", [catalogue.BUDGET, 150])
async def test_the_first_message_is_the_same_for_every_question(scope, monkeypatch, budget):
    monkeypatch.setattr(catalogue, "BUDGET", budget)
    briefing = Briefing(scope, None, None)
    one, other = [await briefing.for_plan(Question.of(it, scope.context)) for it in ("hefty rebates", "takings")]
    assert one[0] == other[0]
    assert "rebates (on orders)" in str(one) and ("rushed" in str(one)) == (budget > 150)
