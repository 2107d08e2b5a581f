"""Whether an answer helped."""

from collections.abc import Awaitable, Callable, Iterator

from agent.answer import Answer
from agent.audit import Record, read_records
from agent.intent import Command, Option
from agent.phrase import say
from agent.refusal import Refusal
from agent.store.database import Database
from agent.store.schema import utc_now
from agent.store.tables.audit import audit, votes
from agent.turn import Scope
from bot.conversation.visit import Exchange

# Given the turn that was voted on, and whether it helped. The scope and exchange are the voter's.
# It may add to `exchange.writes`, and an answer that it returns replaces the thanks.
VoteHook = Callable[[Record, bool, Scope, Exchange], Awaitable[Answer | None]]


def offer_votes(answer: Answer, turn: str) -> Iterator[Option]:
    if answer.status == "answered" and answer.route != "command":
        for key, helpful in (("vote.up", True), ("vote.down", False)):
            yield Option(say(key), Command(name="vote", args={"turn": turn, "helpful": helpful}))


class Votes:
    """Handles the `vote` command. Each person has one vote on a turn, and may change it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.hooks: list[VoteHook] = []

    async def __call__(self, command: Command, scope: Scope, exchange: Exchange) -> Answer:
        found = await read_records(self._database, audit.c.id == str(command.args.get("turn")))
        if not found:
            raise Refusal(say("card.expired"))
        record, helpful, voter = found[0], command.args.get("helpful") is True, exchange.request.asker.id
        exchange.writes.append(self._database.upsert(votes, turn=record.id, voter=voter, helpful=helpful, at=utc_now()))
        answer = Answer("answered", "command", (say("vote.thanks" if helpful else "vote.sorry"),))
        if record.votes.get(voter) != helpful:
            for hook in self.hooks:
                answer = await hook(record, helpful, scope, exchange) or answer
        return answer
