"""Reading the names of tables and columns as words."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from agent.understand.inflection import singular

Words = tuple[str, ...]

_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-zß-ÿ]+\d*|[^\W_A-Za-z]+")
_UNIT = re.compile(r"(?<=[^\W_])[\s_(（]+(usd|eur|gbp|cny|rmb|美?元)[)）]?$", re.IGNORECASE)  # as in "Amount (USD)"
_FILING = re.compile(r"export|extract|dump|final|copy|(19|20)\d\d")  # as in "Sales export 2024.csv"
_LAYERS = ("dim", "fact", "fct", "tbl", "stg", "t", "v", "vw", "ods", "dwd", "dws", "ads")


@cache
def vocabulary() -> dict[str, Any]:
    return yaml.load((Path(__file__).parent / "words.yaml").read_text(encoding="utf-8"), yaml.CBaseLoader)


def split_name(name: str) -> Words:
    return tuple(word.lower() for word in _WORD.findall(name)) or ("unnamed",)


def name_noun(table: str) -> Words:
    """What one row is: `dim_categories` holds a category."""
    words = split_name(table)
    words = words[1:] if len(words) > 1 and words[0] in _LAYERS else words
    last = words[-1]  # `singular` makes keys for matching, which for these endings are not words
    return (*words[:-1], last if last.endswith(("us", "ie", "series")) else singular(last))


def strip_filing(noun: Words) -> Words:
    """Without the words that only tell one file from another."""
    kept = [word for word in noun if not _FILING.fullmatch(word)]
    return name_noun("_".join(kept)) if 0 < len(kept) < len(noun) else noun


def split_columns(names: list[str]) -> list[Words]:
    """The words of a table's columns, without a short prefix that they all share, as in `o_date` and `o_status`."""
    bare = [_UNIT.sub("", name) for name in names]
    columns = [split_name(short if bare.count(short) == 1 else name) for name, short in zip(names, bare, strict=True)]
    prefix = columns[0][0]
    if len(columns) > 1 and len(prefix) <= 2 and prefix.isascii() and all(c[0] == prefix and c[1:] for c in columns):
        columns = [tuple(part for word in words[1:] for part in _unglue(word)) for words in columns]
    return [tuple(vocabulary()["spelled_out"].get(word, word) for word in words) for words in columns]


def _unglue(word: str) -> Words:
    ending = next((end for end in vocabulary()["glued"] if word.endswith(end) and len(word) > len(end) + 2), None)
    return (word.removesuffix(ending), ending) if ending else (word,)


def suggests(words: Words, meaning: str) -> bool:
    return bool(_pattern(meaning).search(" ".join(words)))


@cache
def _pattern(meaning: str) -> re.Pattern[str]:
    return re.compile("|".join(rf"\b{entry}s?\b" if entry.isascii() else entry for entry in vocabulary()[meaning]))


def is_identifier(words: Words) -> bool:
    return suggests(words[-1:], "identifier")


def strip_identifier(words: Words) -> Words:
    """What an identifier identifies: `customer_id` and 客户编号 without their endings."""
    last = _pattern("identifier").sub(lambda match: "单" if match[0] == "单号" else "", words[-1])
    return tuple(filter(None, (*words[:-1], last)))


def spell(words: Words) -> str:
    return re.sub(r"(?<=[\u3400-\u9fff]) | (?=[\u3400-\u9fff])", "", " ".join(words))


def pluralise(noun: str) -> str:
    if noun.endswith(("s", "x", "ch", "sh")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if re.search("[^aeiou]y$", noun) else f"{noun}s"
