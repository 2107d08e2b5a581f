"""What each person has asked the bot to remember."""

from collections.abc import Iterator, Mapping

from pydantic import Field
from sqlalchemy import bindparam, select

from agent.answer import Answer
from agent.frozen import Frozen, Language
from agent.intent import Command
from agent.person import Person
from agent.phrase import Phrase, say
from agent.semantic.lineage import assets
from agent.semantic.model import Model
from agent.store.database import Database
from agent.store.tables.preferences import preferences
from agent.turn import Scope
from bot.conversation.visit import Exchange

_BY_PERSON = select(preferences.c.body).where(preferences.c.person == bindparam("person"))


class Sense(Frozen):
    word: str
    meaning: str  # an asset's id


class Preferred(Frozen):
    language: Language | None = None
    timezone: str | None = None  # for schedules: figures keep the model's, so that everyone gets the same ones
    meanings: dict[str, Sense] = Field(default_factory=dict)  # by the word's key

    @property
    def settled(self) -> dict[str, str]:
        return {key: sense.meaning for key, sense in self.meanings.items()}


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, person: Person) -> Preferred:
        rows = await self._database.fetch(_BY_PERSON, {"person": _key(person)})
        return Preferred.model_validate_json(rows[0].body) if rows else Preferred()

    async def command(self, command: Command, scope: Scope, exchange: Exchange) -> Answer:
        person = exchange.request.asker
        before = await self.of(person)
        after = _change(before, command.args)
        if after == Preferred():
            exchange.writes.append(preferences.delete().where(preferences.c.person == _key(person)))
        elif after != before:
            row = {"person": _key(person), "body": after.model_dump_json()}
            exchange.writes.append(self._database.upsert(preferences, **row))
        lines = list(_describe(after, scope.view.model))
        return Answer(
            "answered", "command", (say("prefer.these" if lines else "prefer.none"), *lines, say("prefer.how"))
        )


def _key(person: Person) -> str:
    return (person.email or person.id).lower()


def _change(preferred: Preferred, args: Mapping[str, object]) -> Preferred:
    do, _, part = str(args.get("do")).partition("_")
    if do == "forget":
        return Preferred(**preferred.model_dump(exclude={part})) if part else Preferred()
    changes: dict[str, object] = {name: args[name] for name in ("language", "timezone") if name in args}
    if "meaning" in args:
        sense = {"word": args["word"], "meaning": args["meaning"]}
        changes["meanings"] = {**preferred.meanings, str(args["key"]): sense}
    return Preferred.model_validate(preferred.model_dump() | changes)


def _describe(preferred: Preferred, model: Model) -> Iterator[Phrase]:
    if preferred.language:
        yield say(f"prefer.language.{preferred.language}")
    if preferred.timezone:
        yield say("prefer.timezone", zone=preferred.timezone, own=model.timezone)
    for sense in preferred.meanings.values():
        if asset := assets(model).get(sense.meaning):
            yield say("prefer.meaning", word=sense.word, meaning=asset)
