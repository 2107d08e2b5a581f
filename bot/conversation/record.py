"""An exchange as its audit record."""

from datetime import datetime
from typing import Any

from agent.access.mask import mask, masked, personal_values
from agent.agent import Response
from agent.answer import Answer
from agent.audit import Record
from agent.semantic.model import Model
from agent.store.schema import utc_now
from bot.conversation.visit import Exchange

MAX_TEXT = 20_000


def to_record(exchange: Exchange, model: Model, now: datetime, ms: float) -> Record:
    """An exchange with no answer is one that failed."""
    request, response, answer = exchange.request, exchange.response, exchange.answer or Answer("error")
    scope, result = response and response.scope, answer.result
    model = scope.edition.model if scope else model
    intent = answer.intent or (response and response.intent) or request.intent
    follows = scope.context.last if scope else None
    also = personal_values(intent, model)
    question, kept = mask(request.text[:MAX_TEXT], also), intent and masked(intent, model)
    return Record(
        id=request.id,
        at=utc_now(),
        now=now,
        chat_id=request.place.chat_id,
        channel=request.audience.channel if request.audience else None,
        asker=request.asker,
        question=question,
        chosen=exchange.chosen,
        follows=follows and masked(follows, model),
        intent=kept,
        masked=question != request.text or kept is not intent,
        status=answer.status,
        route=answer.route,
        reason=answer.says[0].key if answer.says and answer.status != "answered" else None,
        unknown=tuple(word for word in answer.unknown if question == request.text or word.lower() in question.lower()),
        restricted=bool(scope and scope.rights.rows),
        sql=mask(result.sql, also) if result else None,
        rows=len(result.rows) if result else None,
        model_version=model.version,
        model_digest=model.digest,
        ms=round(ms, 2),
        **(_work_done(response) if response else {}),
    )


def _work_done(response: Response) -> dict[str, Any]:
    trace = response.trace
    return {
        "language": response.language,
        "private": response.private,
        "checks": tuple(dict.fromkeys(trace.checks)),
        "timings": {node: round(ms, 2) for node, ms in trace.ms.items()},
        **{name: getattr(trace, name) for name in ("model_calls", "tokens_in", "tokens_out", "cost")},
    }
