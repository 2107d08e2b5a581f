"""From a language model's reply to a query that may be believed, or the reasons why not."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.intent import Query, Understood
from agent.phrase import say
from agent.planner.check.case import Case
from agent.planner.check.check import find_faults
from agent.planner.check.figures import assumed_metric
from agent.planner.glosses import Guess, Unaccounted, reword
from agent.planner.question import Question
from agent.planner.reply import Reply
from agent.planner.shorthand import expand
from agent.understand import grammar


class Rejected(Exception):
    """Its arguments are the faults."""


@dataclass(frozen=True)
class Verdict:
    understood: Understood
    guesses: tuple[Guess, ...]  # it is right if these are


def judge(reply: Reply, question: Question, stuck: Sequence[str]) -> Verdict:
    """Raises Rejected, or Unclear for a word that the asker must settle."""
    try:
        reworded = reword(question, reply.terms or (), stuck)
    except Unaccounted:
        raise Rejected("word swallowed") from None
    plain = reworded.question
    notes = [guess.phrase for guess in reworded.guesses]
    # Once the words are known, the grammar's reading comes before the model's.
    if reworded.guesses and isinstance(reading := grammar.read(plain.text, plain.context), Understood):
        if not isinstance(reading.intent, Query):
            raise Rejected("word swallowed")
        return Verdict(Understood(reading.intent, (*notes, *reading.notes)), reworded.guesses)
    try:
        plan = expand(reply.plan or {}, plain, reworded.apply)
    except ValueError:
        raise Rejected("not a plan") from None
    if faults := find_faults(plan, plain):
        raise Rejected(*faults)
    if (assumed := assumed_metric(Case(plain, plan))) in plan.measures:
        notes.append(say("understand.assumed_metric", metric=assumed))
    query = Query(plan=plan, show=plain.show, chart=plain.chart)
    return Verdict(Understood(query, (*notes, *plain.draft.notes, say("planner.checked"))), reworded.guesses)
