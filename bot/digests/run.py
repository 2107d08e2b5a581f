"""One look at a subscription that is due: what to post, whom to tell, and when to look again."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import chain

import structlog

from agent.compiler.errors import PlanError
from agent.intent import Option
from agent.person import Person
from agent.phrase import Figure, Phrase, say
from agent.refusal import Refusal
from agent.turn import Scope
from bot.digests import proposals
from bot.digests.address import Mail
from bot.digests.describe import Moment, Watch, name, plain
from bot.digests.items import Item, split
from bot.digests.keys import Key, Purpose
from bot.digests.layout import Issue, pin
from bot.digests.shared import Shared
from bot.digests.subscription import Entry, Problem, Progress
from bot.digests.views import button

log = structlog.get_logger()

LATE_AFTER = timedelta(minutes=30)  # a run that starts later than this says so
DATA_RETRY = timedelta(minutes=30)
DATA_WAIT = timedelta(days=2)


@dataclass
class Run:
    """Its `entry` moves on as it goes, and is stored with its mail."""

    entry: Entry
    mail: Mail
    shared: Shared
    now: datetime
    requested: bool
    retry_at: datetime | None = None

    @property
    def scheduled(self) -> bool:
        return self.entry.next_run is not None and self.entry.next_run <= self.now

    @property
    def has_work(self) -> bool:
        waits = self.entry.state == "active" and self.entry.progress.awaiting
        return self.scheduled or self.requested or bool(waits)

    async def carry_out(self) -> None:
        owner, awaiting = await self.mail.find_owner(), self.entry.progress.awaiting
        fresh = self.scheduled or self.requested
        try:
            scope = await self.mail.open_scope(owner, self.now if fresh else awaiting or self.now)
        except Refusal:
            self.note(awaiting=None)
            await self._lose_owner(owner)
        else:
            try:
                await (self._check_alert if self.entry.subscription.trigger else self._send_digest)(owner, scope)
            except (PlanError, Refusal) as error:
                reason = error.reason if isinstance(error, PlanError) else error.unsure.reason
                self.note(awaiting=None)
                await self.report("model", plain(scope.words(reason)))
        self.note(failures=0)
        self.move_on()

    def move_on(self) -> None:
        """However many runs were missed, the next is the first after now."""
        if self.scheduled:
            self.entry = replace(self.entry, next_run=self.entry.subscription.schedule.next_after(self.now))
        self.requested = False

    def note(self, **progress: object) -> Progress:
        self.entry = replace(self.entry, progress=self.entry.progress.but(**progress))
        return self.entry.progress

    async def report(self, problem: Problem, cause: object = "") -> None:
        """Once for as long as it lasts. The subscription stays on its schedule, and so recovers by itself."""
        known = self.entry.progress.problem == problem and not self.requested
        self.note(problem=problem)
        if not known:
            await self.tell_owner(say(f"digest.problem.{problem}", name=name(self.entry.subscription), cause=cause))

    async def tell_owner(self, phrase: Phrase) -> None:
        owner = await self.mail.find_owner()
        if owner.standing in ("departed", "outsider"):
            return await self.tell_stewards("unreachable")
        place = await self.mail.platform.direct_place(owner.id)
        return self.mail.tell(self._key("owner"), place, phrase, options=self._controls())

    async def tell_stewards(self, why: str) -> None:
        it = self.entry.subscription
        phrase = say(
            f"digest.steward.{why}",
            name=name(it),
            owner=plain(it.owner_email or it.owner),
            channel=plain(it.place.channel),
        )
        await self.mail.tell_stewards(self._key("others"), phrase, options=self._controls()[-1:])

    async def _lose_owner(self, owner: Person) -> None:
        if owner.standing not in ("departed", "outsider"):
            return await self.report("rights")
        self.note(problem="departed")
        self.entry = replace(self.entry, state="paused", next_run=None)
        return await self.tell_stewards("departed")

    async def _send_digest(self, owner: Person, scope: Scope) -> None:
        it, awaiting = self.entry.subscription, self.entry.progress.awaiting
        follows_up = not (self.scheduled or self.requested)
        items, broken = await self._read_items(scope)
        late = any(item.gap and item.gap.late for item in items)
        since = self.now if self.scheduled else awaiting
        waits = late and since is not None and self.now - since < DATA_WAIT
        self.note(awaiting=since if waits else None)
        self.retry_at = self.now + DATA_RETRY if waits else None
        if follows_up and late:
            return
        notes = [say("digest.arrived")] if follows_up else [say("digest.will_follow")] if waits else []
        if self.scheduled and self.entry.next_run and self.now - self.entry.next_run > LATE_AFTER:
            notes.append(say("digest.catch_up", due=Moment(at=self.entry.next_run, timezone=it.schedule.timezone)))
        if broken:
            notes.append(say("digest.left_out"))
            await self.report("part", plain(scope.words(broken[0].reason)))
        else:
            self.note(problem=None)
        title = plain(it.title) if it.title else say(f"digest.title.{it.schedule.span}")
        seed = None if broken else pin(it.plans[0], scope)
        issue = Issue(say("plan", plan=title), items, tuple(notes), self._controls(), seed)
        await self.mail.post(self._key("post"), issue, owner, scope)

    async def _read_items(self, scope: Scope) -> tuple[list[Item], list[PlanError]]:
        items, broken = [], []
        for plan in chain.from_iterable(map(split, self.entry.subscription.plans)):
            try:
                items.append(await self.shared.item(plan, scope, self._occasion))
            except PlanError as error:
                broken.append(error)
        if not items:
            raise broken[0]
        return items, broken

    async def _check_alert(self, owner: Person, scope: Scope) -> None:
        it, before = self.entry.subscription, self.entry.progress
        assert it.trigger
        plan, watch = it.plans[0], Watch(plan=it.plans[0], trigger=it.trigger)
        found = await self.shared.check(plan, it.trigger, scope, self._occasion)
        late = bool(found.gap and found.gap.late)
        breaches = before.breaches if found.breaches is None else found.breaches
        self.note(problem=None, late=late, breaches=breaches)
        new, gone = breaches - before.breaches, before.breaches - breaches
        if not (new or gone or self.requested or (late and not before.late)):
            return
        news = "late" if late else "unknown" if found.breaches is None else "fired" if new else None
        news = news or ("still" if breaches else "cleared" if gone else "quiet")
        notes = [say("digest.alert_left", count=Figure(len(gone), "integer"))] if gone and breaches else []
        if found.table:
            items = [found.table] if breaches else []
        else:
            items = [await self.shared.item(plan, scope, self._occasion)]
        issue = Issue(say(f"digest.alert.{news}", test=watch), items, tuple(notes), self._controls(), pin(plan, scope))
        key = self._key("post")
        if new and not before.breaches:
            await proposals.post_with_proposals(self.mail, key, issue, found.high, owner, scope, self.now)
            return
        if not breaches:
            self.mail.writes.append(proposals.withdraw(self.entry.id))
        await self.mail.post(key, issue, owner, scope)

    @property
    def _occasion(self) -> object:
        if self.requested:
            return object()
        return self.entry.next_run if self.scheduled else self.now.replace(second=0, microsecond=0)

    def _key(self, purpose: Purpose) -> Key:
        """Posts are counted apart from other letters, so that two refusals in a row can be told from two apart."""
        progress = self.entry.progress
        if purpose == "post":
            return Key(self.entry.id, purpose, self.note(posts=progress.posts + 1).posts)
        return Key(self.entry.id, purpose, self.note(notices=progress.notices + 1).notices)

    def _controls(self) -> tuple[Option, ...]:
        if self.entry.subscription.declared:
            return ()
        return tuple(button(verb, self.entry) for verb in ("edit", "pause", "cancel"))
