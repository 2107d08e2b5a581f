"""Takes an approved action through its call, its receipt and the later check. No step can be taken twice."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta

import structlog
from pydantic import SecretStr
from sqlalchemy import select

from agent.compiler.errors import PlanError
from agent.phrase import say
from agent.plan import Plan
from agent.refusal import Refusal
from agent.store.tables.subscriptions import proposals
from agent.turn import Scope
from agent.warehouse.base import WarehouseError
from bot.adapters.platform import Platform, PlatformError
from bot.conversation.desk import Desk
from bot.delivery.outbox import Outbox
from bot.digests import webhook
from bot.digests.address import Mail
from bot.digests.alerts import check
from bot.digests.describe import Moment, Plain, Watch, plain
from bot.digests.items import read_item
from bot.digests.keys import Key
from bot.digests.layout import Issue, pin
from bot.digests.proposals import Proposal, State

log = structlog.get_logger()

CALL_WAIT = timedelta(minutes=2)  # a call with no result by then was cut short
CHECK_RETRY = timedelta(minutes=30)
CHECK_WAIT = timedelta(days=7)  # for data, beyond the time of the check


class Actions:
    def __init__(
        self, desk: Desk, platforms: Mapping[str, Platform], box: Outbox, secrets: Mapping[str, SecretStr]
    ) -> None:
        self._desk, self._platforms, self._outbox, self._secrets = desk, platforms, box, secrets

    async def run_due(self) -> None:
        row, now = proposals.c, self._desk.clock()
        due = select(proposals).where(row.due_at <= now, row.platform.in_(list(self._platforms))).order_by(row.due_at)
        for proposal in map(Proposal.of, await self._desk.database.fetch(due)):
            mail = Mail(self._desk, self._platforms[proposal.alert.place.platform], proposal.alert)
            if proposal.state == "proposed":
                await self._advance(proposal, "proposed", "lapsed")
            elif proposal.state == "approved":
                await self._call(proposal, mail)
            elif proposal.state == "calling":
                await self._leave_receipt(proposal, "unknown", "interrupted", mail)
            else:
                await self._check_recovery(proposal, mail)

    async def _call(self, proposal: Proposal, mail: Mail) -> None:
        # The state is committed before the call: after a crash an action may not have run, but it never runs twice.
        if not await self._advance(proposal, "approved", "calling", due_at=self._desk.clock() + CALL_WAIT):
            return
        action, secret = self._desk.agent.edition.model.actions.get(proposal.action), self._secrets.get(proposal.action)
        if action is None or secret is None:
            cause = "no secret in THREADCOUNT_ACTION_SECRETS" if action else "no longer in the model"
            await self._leave_receipt(proposal, "failed", cause, mail)
            return
        outcome, detail = await webhook.call(action.url, secret.get_secret_value(), proposal.id, _payload(proposal))
        await self._leave_receipt(proposal, outcome, detail, mail)

    async def _leave_receipt(self, proposal: Proposal, state: webhook.Outcome, detail: str, mail: Mail) -> None:
        action, now, alert = (
            self._desk.agent.edition.model.actions.get(proposal.action),
            self._desk.clock(),
            proposal.alert,
        )
        check_at = now + timedelta(hours=action.check_after_hours) if action and state == "done" else None
        says = [
            say(f"action.{state}", action=self._label(proposal), detail=plain(detail)),
            say(
                "action.receipt",
                who=plain(proposal.decided_by),
                id=plain(proposal.id),
                when=Moment(at=proposal.decided_at or now, timezone=alert.schedule.timezone),
            ),
            *(
                [say("action.will_check", when=Moment(at=check_at, timezone=alert.schedule.timezone))]
                if check_at
                else []
            ),
        ]
        places = [alert.place]
        with suppress(PlatformError):
            places += [
                await mail.platform.direct_place(each.id)
                for each in await mail.find_people((proposal.decided_by or "",))
            ]
        for at, place in enumerate(dict.fromkeys(places)):
            mail.tell(Key(proposal.subscription_id, "others", at, f"receipt{proposal.id}"), place, *says)
        await self._advance(proposal, "calling", state, mail, due_at=check_at, outcome=detail)

    async def _check_recovery(self, proposal: Proposal, mail: Mail) -> None:
        alert, now = proposal.alert, self._desk.clock()
        assert alert.trigger
        plan, key = alert.plans[0], Key(proposal.subscription_id, "others", 0, f"check{proposal.id}")
        try:
            owner = await mail.find_owner()
            scope = await mail.open_scope(owner, now)
            found = await check(plan, alert.trigger, scope)
            if found.breaches is not None and _is_after(plan, proposal, scope):
                state: State = "unrecovered" if found.breaches else "recovered"
                items = (
                    [found.table]
                    if found.table and found.breaches
                    else []
                    if found.table
                    else [await read_item(plan, scope)]
                )
                headline = say(
                    f"action.{state}", action=self._label(proposal), test=Watch(plan=plan, trigger=alert.trigger)
                )
                await mail.post(key, Issue(headline, items, seed=pin(plan, scope)), owner, scope)
                await self._advance(proposal, "done", state, mail)
                return
        except (Refusal, PlanError, WarehouseError, PlatformError) as error:
            log.warning("could not check on an action", proposal=proposal.id, cause=type(error).__name__)
        if now < _give_up_at(proposal, self._desk):
            await self._advance(proposal, "done", "done", due_at=now + CHECK_RETRY)
        else:
            mail.tell(key, alert.place, say("action.unchecked", action=self._label(proposal)))
            await self._advance(proposal, "done", "unchecked", mail)

    async def _advance(
        self, proposal: Proposal, old: State, new: State, mail: Mail | None = None, **columns: object
    ) -> bool:
        """False if another worker was first."""
        step = proposals.update().where(proposals.c.id == proposal.id, proposals.c.state == old)
        async with self._desk.database.begin() as transaction:
            taken = (await transaction.execute(step.values({"state": new, "due_at": None} | columns))).rowcount
            if taken and mail:
                await mail.commit(transaction, self._outbox)
        return bool(taken)

    def _label(self, proposal: Proposal) -> Plain:
        action = self._desk.agent.edition.model.actions.get(proposal.action)
        return plain(action.label(proposal.alert.language) if action else proposal.action)


def _is_after(plan: Plan, proposal: Proposal, scope: Scope) -> bool:
    """Whether the figure could show the action's effect: last week's cannot, until that week is the action's own."""
    end = scope.calendar.window(plan.period).end
    return end is None or end > scope.edition.calendar(proposal.decided_at or proposal.proposed_at).now


def _give_up_at(proposal: Proposal, desk: Desk) -> datetime:
    action, calendar = desk.agent.edition.model.actions.get(proposal.action), desk.agent.edition.calendar(desk.clock())
    window = calendar.window(proposal.alert.plans[0].period)
    length = window.end - window.start if window.start and window.end else timedelta()
    return proposal.proposed_at + timedelta(hours=action.check_after_hours if action else 0) + length + CHECK_WAIT


def _payload(proposal: Proposal) -> dict[str, object]:
    alert = proposal.alert
    return {
        "type": "action.approved",
        "id": proposal.id,
        "action": proposal.action,
        "approved_by": proposal.decided_by,
        "approved_at": proposal.decided_at and proposal.decided_at.isoformat(),
        "alert": {"owner": alert.owner_email or alert.owner, "fired_at": proposal.proposed_at.isoformat()}
        | alert.model_dump(mode="json", include={"trigger"})
        | {"plan": alert.plans[0].model_dump(mode="json")},
    }
