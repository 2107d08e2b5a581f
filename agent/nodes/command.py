from agent.answer import Answer
from agent.state import State, Work


async def command(state: State, work: Work) -> State:
    """Commands act on chats and subscriptions, which are the bot's, so they are handed back to it."""
    return {"answer": Answer("answered", "command", intent=state["understood"].intent)}
