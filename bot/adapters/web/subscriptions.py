"""Everyone's digests and alerts, in words, for the steward page."""

from contextlib import suppress
from datetime import datetime

from agent.access.mask import mask, personal_values
from agent.frozen import Frozen
from agent.subscribing import Kind
from bot.digests import describe
from bot.digests.subscription import Entry, Problem, State
from bot.replies.speaker import Speaker


class Subscribed(Frozen):
    kind: Kind
    content: str
    owner: str
    schedule: str
    platform: str
    channel: str | None  # None: by direct message
    state: State
    problem: Problem | None
    next_run: datetime | None


def show_subscription(entry: Entry, speaker: Speaker) -> Subscribed:
    it = entry.subscription
    content = speaker.sentence(describe.name(it))
    with suppress(LookupError):  # it names something that the model no longer has
        personal = {value for plan in it.plans for value in personal_values(plan, speaker.model)}
        content = mask(speaker.sentence(describe.content(it)), personal)
    return Subscribed(
        kind=it.kind,
        content=content,
        owner=it.owner_email or it.owner,
        schedule=f"{speaker.sentence(it.schedule)} ({it.schedule.timezone})",
        platform=it.place.platform,
        channel=None if it.place.direct else it.place.channel,
        state=entry.state,
        problem=entry.problem,
        next_run=entry.next_run,
    )
