"""Actions that alerts propose, up to an approver's decision."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Literal
from uuid import uuid4

from sqlalchemy import Executable, Row, select

from agent.access.audience import Audience
from agent.answer import Answer
from agent.frozen import Frozen
from agent.intent import Option
from agent.person import Person
from agent.phrase import say
from agent.plan import Named
from agent.refusal import Refusal
from agent.semantic.model import Action, Model
from agent.store.database import Database
from agent.store.tables.subscriptions import proposals
from agent.subscribing import Order
from agent.turn import Scope
from bot.digests.address import Mail, fit
from bot.digests.describe import plain
from bot.digests.keys import Key
from bot.digests.layout import Issue
from bot.digests.subscription import Subscription

APPROVAL_WAIT = timedelta(days=1)

State = Literal[
    "proposed",
    "rejected",
    "lapsed",
    "approved",
    "calling",
    "done",
    "failed",
    "unknown",
    "recovered",
    "unrecovered",
    "unchecked",
]


class Proposed(Frozen):
    action: str
    alert: Subscription  # as it was when it fired


@dataclass(frozen=True)
class Proposal:
    id: str
    subscription_id: str
    action: str
    alert: Subscription
    state: State
    proposed_at: datetime
    decided_by: str | None
    decided_at: datetime | None
    outcome: str | None

    @classmethod
    def of(cls, row: Row[Any]) -> "Proposal":
        body = Proposed.model_validate_json(row.body)
        decision = (row.decided_by, row.decided_at, row.outcome)
        return cls(row.id, row.subscription_id, body.action, body.alert, row.state, row.proposed_at, *decision)


async def list_proposals(database: Database, *, pending: bool = False) -> list[Proposal]:
    """Newest first: all of them, which are the receipts, or those that wait for an approver."""
    query = select(proposals).order_by(proposals.c.proposed_at.desc())
    return list(
        map(Proposal.of, await database.fetch(query.where(proposals.c.state == "proposed") if pending else query))
    )


async def post_with_proposals(
    mail: Mail, key: Key, issue: Issue, high: bool, owner: Person, scope: Scope, now: datetime
) -> None:
    """An approver who cannot read the alert where it is posted gets the proposal by direct message."""
    actions = {uuid4().hex: action for action in _actions_for(mail.it, high, scope.edition.model)}
    offers = [(action, _offer(id, action, mail.it)) for id, action in actions.items()]
    for _, offer in offers:
        issue = replace(issue, notes=(*issue.notes, *offer.notes), urgent=(*issue.urgent, *offer.urgent))
    audience = await mail.post(key, issue, owner, scope)
    # Receipts follow the alert: in a channel that was not shown it, they would give away that it fired.
    posted = mail.it.model_copy(update={"place": mail.letters[-1][1].place})
    mail.writes += [_store(id, action, posted, key.id, now) for id, action in actions.items()]
    reached = {person.id for person in audience.readers or ()} if audience else {owner.id}
    for action, offer in offers:
        for approver in await mail.find_people(action.approvers):
            if approver.id not in reached:
                own = replace(issue, notes=offer.notes, urgent=offer.urgent, options=(), seed=None)
                shown = fit(own, Audience("", frozenset({approver})), scope) or offer
                copy = key._replace(purpose="others", copy=f"approver{len(mail.letters)}")
                mail.show(copy, shown, await mail.platform.direct_place(approver.id), scope)


def withdraw(subscription_id: str) -> Executable:
    """For an alert that has cleared."""
    waiting = (proposals.c.subscription_id == subscription_id) & (proposals.c.state == "proposed")
    return proposals.update().where(waiting).values(state="lapsed", due_at=None)


async def decide(database: Database, order: Order, person: Person, model: Model, now: datetime) -> Answer:
    """Stored at once, and not with the turn, so that of two clicks only one is told that it counted."""
    row = proposals.c
    found = await database.fetch(select(proposals).where(row.id == order.id))
    if not (found and (action := model.actions.get(Proposal.of(found[0]).action))):
        raise Refusal(say("action.gone"))
    if not person.is_among(action.approvers):
        raise Refusal(say("action.not_approver", approvers=[plain(each) for each in action.approvers]))
    state = "approved" if order.verb == "approve" else "rejected"
    decision = proposals.update().where(row.id == order.id, row.state == "proposed", row.due_at > now)
    decision = decision.values(
        state=state, decided_by=person.email or person.id, decided_at=now, due_at=now if state == "approved" else None
    )
    if (await database.execute(decision)).rowcount:
        return Answer("answered", "command", (say(f"action.{state}"),))
    [(decided_by,)] = await database.fetch(select(row.decided_by).where(row.id == order.id))
    raise Refusal(say("action.decided", who=plain(decided_by)) if decided_by else say("action.lapsed"))


def _actions_for(alert: Subscription, high: bool, model: Model) -> list[Action]:
    """Good news proposes nothing."""
    measure = alert.plans[0].measures[0]
    metric = model.metrics.get(measure.metric) if isinstance(measure, Named) else None
    if metric is None or high == (metric.better == "higher"):
        return []
    return [action for action in model.actions.values() if metric.name in action.metrics]


def _store(id: str, action: Action, alert: Subscription, subscription_id: str, now: datetime) -> Executable:
    row = {"id": id, "subscription_id": subscription_id, "platform": alert.place.platform, "state": "proposed"}
    body = Proposed(action=action.name, alert=alert).model_dump_json()
    return proposals.insert().values(**row, body=body, proposed_at=now, due_at=now + APPROVAL_WAIT)


def _offer(id: str, action: Action, alert: Subscription) -> Issue:
    """A proposal, in the form that holds no data."""
    label = plain(action.label(alert.language))
    return Issue(
        say("action.unseen", owner=plain(alert.owner_email or alert.owner)),
        notes=(say("action.proposed", action=label, approvers=[plain(each) for each in action.approvers]),),
        urgent=tuple(
            Option(say(f"action.button.{verb}", action=label), Order(verb=verb, id=id).command())
            for verb in ("approve", "reject")
        ),
    )
