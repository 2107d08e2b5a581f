"""A conversation with the bot in this process, with no chat platform in between."""

from uuid import uuid4

from agent.intent import Query
from agent.person import Person
from agent.plan import Plan
from bot.conversation.visit import Request
from bot.message import Place


class Talk:
    def __init__(self, app, email="member@example.com", place=None):
        self.app, self.person = app, Person(email, email)
        self.place = place or Place(platform="test", channel=uuid4().hex, thread="1", direct=True)

    def joined_by(self, email):
        return Talk(self.app, email, self.place)

    async def say(self, text="", **request):
        """The Exchange: see its `answer` and `reply`."""
        return await self.app.desk.converse(Request(self.place, self.person, text, **request))

    async def text(self, text):
        return (await self.say(text)).reply.plain_text()

    async def run(self, **plan):
        return await self.say(intent=Query(plan=Plan.model_validate(plan)))

    async def click(self, exchange, label):
        return await self.say(button=next(button.value for button in exchange.reply.buttons if button.label == label))
