"""A reading on one line, so that fixture files can say what a question means."""

from agent import plan as p
from agent.intent import Query, Reword, Unsure


def shorthand(reading):
    if isinstance(reading, Unsure):
        unknown = f" ({', '.join(reading.unknown)})" if reading.unknown else ""
        picks = [_pick(option.intent) for option in reading.options if not reading.unknown]
        return f"? {reading.reason.key.partition('.')[2]}{unknown}" + (f" [{', '.join(picks)}]" if picks else "")
    intent = reading.intent
    if not isinstance(intent, Query):
        return f"{intent.kind} {getattr(intent, 'topic', '')}".strip()
    shown = [how for how in (intent.show, intent.chart) if how not in (None, "answer")]
    return " as ".join([_plan(intent.plan), *shown])


def _pick(intent):
    settled = list(intent.settled.values()) if isinstance(intent, Reword) else []
    return settled[-1] if settled else "…"


def _plan(plan):
    parts = {
        "": _all(plan.measures) or "list",
        "by": _all(plan.groups),
        "where": _all(plan.where, " & "),
        "in": _say(plan.period),
        "on": plan.time,
        "vs": _say(plan.compare),
        "having": _all(plan.having),
        "sort": _all(plan.sort),
        "limit": plan.limit,
        "per": _all(plan.limit_per),
    }
    return " ".join(f"{word} {part}" for word, part in parts.items() if part).strip()


def _all(nodes, joiner=", "):
    return joiner.join(map(_say, nodes))


def _call(name, *arguments):
    return f"{name}({'; '.join(filter(None, arguments))})"


def _say(node):
    for kind in (_measure, _filter, _period, _other):
        if said := kind(node):
            return said
    return "" if node is None else str(node)


def _measure(node):
    match node:
        case p.Named():
            return node.metric
        case p.Aggregate():
            return _call(node.fn, node.field, node.over)
        case p.Only():
            return _call("only", _say(node.of), _all(node.where, " & "), _say(node.period))
        case p.Arithmetic():
            return f"({_say(node.left)} {node.op} {_say(node.right)})"
        case p.Share():
            return _call("share", _say(node.of), _all(node.part, " & "), node.within and f"in {_all(node.within)}")
        case p.Running() | p.Moving():
            return _call(f"{node.kind}{getattr(node, 'periods', '')}", _say(node.of))
        case p.Across():
            return _call(node.fn, _say(node.of), f"per {_say(node.per)}")


def _filter(node):
    match node:
        case p.Match():
            sign = {"in": "=", "not_in": "!="}.get(node.op, f" {node.op} ")
            return f"{node.field}{sign}{'|'.join(map(str, node.values))}".strip()
        case p.InSegment():
            return "@".join([node.segment, *node.via])
        case p.During():
            return _call("during", node.field, _say(node.period))
        case p.OnPart():
            return f"{node.part}={'|'.join(map(str, node.values))}"
        case p.Has():
            return _call("has", node.subject, node.table, _all(node.where, " & "), _say(node.period))
        case p.Among():
            return _call("among", _plan(node.plan))
        case p.Occurrence():
            return _call(node.which, node.table, node.per)
        case p.Logic():
            return _call(node.kind, *map(_say, node.of))


def _period(node):
    match node:
        case p.Dates():
            return f"{node.start or ''}..{node.end or ''}"
        case p.Relative():
            count = f"{node.count} " if node.count > 1 else ""
            marks = f" {node.years_ago}y ago" * bool(node.years_ago) + " to date" * node.to_date
            return f"{count}{node.unit}-{node.ago}{marks}"


def _other(node):
    match node:
        case p.By():
            return node.field
        case p.ByTime():
            return node.grain + (f"({node.field})" if node.field else "")
        case p.ByPart():
            return f"each {node.part}"
        case p.Threshold():
            return f"{_say(node.of)}{_part(node)} {node.op} {_say(node.value)}"
        case p.Sort():
            return f"{'-' if node.descending else '+'}{_say(node.by)}{_part(node)}"


def _part(node):
    return "" if node.part == "value" else f".{node.part}"
