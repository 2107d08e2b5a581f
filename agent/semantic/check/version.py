"""Is the model's version raised enough for what changed since a git ref?"""

import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from agent.semantic.fragments import parse_fragment
from agent.semantic.load import is_model_file, parse_model
from agent.semantic.model import Model
from agent.semantic.problems import ModelError, Problem
from agent.semantic.references import VERSION

Version = tuple[int, ...]


def load_at(folder: Path, ref: str) -> Model | None:
    """The model as it was at a git ref, or None if it was not there yet."""
    only = [folder.name] if folder.is_file() else []
    folder = folder.parent if only else folder
    tree = _git(folder, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").strip()
    names = _git(folder, "ls-tree", "-r", "-z", "--name-only", tree, "--", *only).split("\0")
    files = {name: _git(folder, "show", f"{tree}:./{name}") for name in names if is_model_file(Path(name))}
    return parse_model(files) if files else None


def _git(folder: Path, *arguments: str) -> str:
    try:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True, encoding="utf-8").stdout
    except FileNotFoundError:
        raise GitError("git is not installed.") from None
    except subprocess.CalledProcessError as error:
        raise GitError(error.stderr.strip()) from None


class GitError(Exception):
    pass


def check_version(model: Model, folder: Path, ref: str) -> Iterator[Problem]:
    try:
        old = load_at(folder, ref)
    except GitError as error:
        yield Problem(
            "", f"Cannot read `{ref}` from git ({error}). Name a branch, tag or commit that has been fetched."
        )
    except ModelError:
        yield Problem("", f"The model at `{ref}` does not load, so the version is not checked.", warning=True)
    else:
        yield from compare_versions(old, model) if old else ()


def compare_versions(old: Model, new: Model) -> Iterator[Problem]:
    before, after = _list_meanings(old), _list_meanings(new)
    major, minor, patch = _parse(old.version)
    breaking = [f"{name} was removed" for name in before if name not in after]
    breaking += [f"{name} changed its meaning" for name in before if name in after and after[name] != before[name]]
    if breaking:
        needed, reasons = (major + 1, 0, 0), breaking
    elif added := [f"{name} was added" for name in after if name not in before]:
        needed, reasons = (major, minor + 1, 0), added
    elif new.digest != old.digest:
        needed, reasons = (major, minor, patch + 1), ["the files changed"]
    else:
        return
    if _parse(new.version) < needed:
        wanted = ".".join(map(str, needed))
        yield Problem("model.version", f"Since {old.version}, {'; '.join(reasons)}. Raise the version to {wanted}.")


def _parse(version: str) -> Version:
    match = VERSION.fullmatch(version)
    assert match, "the loader has checked it"
    return tuple(map(int, match.groups("0")))


def _list_meanings(model: Model) -> Mapping[str, Any]:
    """Everything that decides a figure. A rule belongs to its table, since even a new one changes old answers."""
    meanings: dict[str, Any] = {
        "the calendar or currency": (model.timezone, model.week_starts, model.fiscal_year_starts, model.currency)
    }
    for table in model.tables.values():
        rules = {_normalise(rule.where) for rule in model.rules if rule.table == table.name}
        meanings[f"table `{table.name}`"] = table.source, _normalise(table.sql), table.key, table.time, rules
        for join in table.joins.values():
            meanings[f"join `{join.ref}`"] = join.to, join.via, join.is_role
        for dimension in table.dimensions.values():
            meanings[f"dimension `{dimension.ref}`"] = _normalise(dimension.sql), dimension.type
    for metric in model.metrics.values():
        fragments = tuple(map(_normalise, (metric.sql, metric.where, metric.formula)))
        kind = metric.filters, metric.timing, metric.conversion, metric.over_time_per, metric.grains
        meanings[f"metric `{metric.name}`"] = metric.table, metric.time, metric.over_time, fragments, kind
    for segment in model.segments.values():
        meanings[f"segment `{segment.name}`"] = segment.table, _normalise(segment.where)
    return meanings


def _normalise(sql: str | None) -> str | None:
    """Spacing, case and comments change no meaning."""
    return sql and parse_fragment(sql).sql("postgres", normalize=True, comments=False)
