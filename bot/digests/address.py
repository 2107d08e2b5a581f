"""Who a post may go to, checked as it is sent, and the letters and cards that take it there."""

from dataclasses import dataclass, field, replace
from datetime import datetime

import structlog
from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncConnection

from agent.access.audience import Audience, may_post
from agent.answer import Answer
from agent.intent import Option
from agent.person import Person
from agent.phrase import Phrase, say
from agent.turn import Scope, Turn
from bot.adapters.platform import Platform, PlatformError, TryAgain
from bot.conversation import cards
from bot.conversation.desk import Desk
from bot.delivery.job import Send
from bot.delivery.outbox import Outbox
from bot.digests.describe import plain
from bot.digests.keys import Key
from bot.digests.layout import Issue, write_body
from bot.digests.subscription import Subscription
from bot.message import Place
from bot.replies.reply import Reply
from bot.replies.speaker import Speaker

log = structlog.get_logger()


@dataclass
class Mail:
    """What comes of one run of a subscription. None of it takes effect before `commit`."""

    desk: Desk
    platform: Platform
    it: Subscription
    letters: list[tuple[Key, Send]] = field(default_factory=list)
    writes: list[Executable] = field(default_factory=list)

    async def find_owner(self) -> Person:
        owner = self.it.owner
        found = await (self.platform.find(owner) if self.it.declared else self.platform.person(owner))
        return found or Person(owner, standing="departed")

    async def open_scope(self, owner: Person, now: datetime) -> Scope:
        return await self.desk.agent.scope(Turn("", owner, now, language=self.it.language))

    async def post(self, key: Key, issue: Issue, owner: Person, scope: Scope) -> Audience | None:
        """To the subscription's place if everyone there may see it, and else to its owner. Returns who was reached."""
        place, audience = self.it.place, await self._find_audience()
        fitting = fit(issue, audience, scope)
        if audience and not fitting:
            why = "digest.private" if audience.readers is not None else "digest.unlisted"
            fitting = replace(issue, notes=(*issue.notes, say(why, channel=plain(audience.channel))))
            place, audience = await self.platform.direct_place(owner.id), None
        self.show(key, fitting or issue, place, scope)
        return audience

    def show(self, key: Key, issue: Issue, place: Place, scope: Scope) -> None:
        speaker = Speaker(scope.view.model, scope.calendar, self.it.language)
        reply = self._present(issue.head(), speaker, place).model_copy(update=write_body(issue.items, scope))
        self.letters.append((key, Send(place=place, reply=reply, seed=issue.seed)))

    def tell(self, key: Key, place: Place, *says: Phrase, options: tuple[Option, ...] = ()) -> None:
        """For words that hold no data."""
        reply = self._present(
            Answer("answered", says=says, options=options), self.desk.speaker(self.it.language), place
        )
        self.letters.append((key, Send(place=place, reply=reply)))

    async def find_people(self, names: tuple[str, ...]) -> list[Person]:
        found = [await self.platform.find(name) for name in names]
        return list({person.id: person for person in found if person and person.standing != "departed"}.values())

    async def tell_stewards(self, key: Key, *says: Phrase, options: tuple[Option, ...] = ()) -> None:
        access = self.desk.agent.edition.model.access
        places = [await self.platform.direct_place(each.id) for each in await self.find_people(access.stewards)]
        if not places and access.steward_channel:
            places = [Place(platform=self.platform.name, channel=access.steward_channel)]
        if not places:
            log.warning("a subscription is broken, and there is no steward to tell", subscription=key.id)
        for at, place in enumerate(places):
            self.tell(key._replace(copy=f"steward{at}"), place, *says, options=options)

    async def commit(self, transaction: AsyncConnection, outbox: Outbox) -> None:
        for statement in self.writes:
            await transaction.execute(statement)
        for key, send in self.letters:
            await outbox.enqueue(transaction, str(key), send)

    def _present(self, answer: Answer, speaker: Speaker, place: Place) -> Reply:
        reply, card = self.desk.present(answer, speaker, place, self.it.owner)
        if card:
            self.writes.append(cards.save(card))
        return reply

    async def _find_audience(self) -> Audience | None:
        place = self.it.place
        try:
            return None if place.direct else Audience(place.channel, await self.platform.readers(place))
        except TryAgain:
            raise
        except PlatformError as error:
            log.warning("could not list a channel's readers", channel=place.channel, cause=str(error))
            return Audience(place.channel, None)


def fit(issue: Issue, audience: Audience | None, scope: Scope) -> Issue | None:
    """The fullest form of it that the audience may see."""
    if audience is None:
        return issue
    forms = (issue, issue.abridged()) if audience.readers is not None else ()
    return next(
        (form for form in forms if may_post(form.evidence(), scope.rights, audience, scope.edition.model)), None
    )
