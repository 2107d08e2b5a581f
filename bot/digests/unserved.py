"""What a subscription command gets where nothing can be delivered: the terminal, and programs."""

from agent.answer import Answer
from agent.phrase import say


async def decline_order(*_: object) -> Answer:
    return Answer("declined", "command", (say("subscribe.no_delivery"),))
