"""A program's rights outside any turn, for reading the catalogue and the like."""

from agent.graph import explain_failure
from agent.person import Person
from agent.refusal import Refusal
from agent.turn import Scope, Turn
from agent.warehouse.base import WarehouseError
from bot.app import App


class Denied(Exception):
    """Its message is for the caller, in their language."""

    def __init__(self, message: str, *, for_good: bool) -> None:
        super().__init__(message)
        self.for_good = for_good


async def scope_of(app: App, person: Person) -> Scope:
    try:
        return await app.agent.scope(Turn("", person, app.clock()))
    except (Refusal, WarehouseError) as failure:
        words = app.desk.speaker(app.desk.guess_language("", person))
        raise Denied(words(explain_failure(failure).says[0]), for_good=isinstance(failure, Refusal)) from None
