"""A table with its key and joins, and what follows from them."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from agent.semantic.draft.keys import Link
from agent.semantic.draft.names import spell, suggests
from agent.semantic.draft.survey import Field, Key, Surveyed

_PROSE_LENGTH = 80


@dataclass(frozen=True)
class Shape:
    table: Surveyed
    key: Key
    links: list[Link]

    @cached_property
    def free(self) -> list[Field]:
        """The fields that say something of their own: not joins, secrets or prose."""
        joining = {it for link in self.links for it in link.via if not it.is_date}
        return [it for it in self.table.fields if it not in joining and not _is_unwanted(it)]

    @cached_property
    def full_name(self) -> Key:
        parts = {"".join(it.words): it for it in self.free if it.type == "string"}
        return (parts["firstname"], parts["lastname"]) if {"firstname", "lastname"} <= parts.keys() else ()

    @cached_property
    def name_field(self) -> Field | None:
        texts = [it for it in self.free if it.type == "string" and len(set(it.values)) >= 0.7 * len(it.values)]
        for meaning in ("name", "description"):
            for it in texts:
                owner = spell(it.words[:-1]) if it.words[-1].isascii() else it.words[-1][:-2]
                own = owner in ("", "company", "display", "full", "公司") or owner in spell(self.table.noun)
                if own and suggests(it.words[-1:], meaning) and not self.full_name:
                    return it
        return None

    @property
    def is_named(self) -> bool:
        """Named rows are things, such as customers. The rest are events, such as orders."""
        return bool(self.name_field or self.full_name)

    @cached_property
    def own_time(self) -> Field | None:
        def rate(it: Field) -> int:
            stem = spell(tuple(word for word in it.words if not suggests((word,), "moment")))
            if (
                stem in ("", "日期", "时间")
                or stem.startswith(spell(self.table.noun))
                or suggests(it.words, "creation")
            ):
                return 2
            return int(not self.is_named and not suggests(it.words, "secondary"))

        return max((it for it in self.free if it.is_date and rate(it)), key=rate, default=None)


def _is_unwanted(field: Field) -> bool:
    if field.type != "string":
        return suggests(field.words[-1:], "secret")
    long = bool(field.values) and fmean(len(str(value)) for value in field.values) > _PROSE_LENGTH
    return long or suggests(field.words, "secret") or suggests(field.words[-1:], "prose")
