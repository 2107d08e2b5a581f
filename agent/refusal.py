from agent.intent import Option, Unsure
from agent.phrase import Phrase


class Refusal(Exception):
    """A turn cannot go on, for a reason that the asker may hear. With options, it becomes a question."""

    def __init__(self, reason: Phrase, *options: Option) -> None:
        super().__init__(reason.key)
        self.unsure = Unsure(reason, options)
