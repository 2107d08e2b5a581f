"""A warehouse's URL, taken apart."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from agent.warehouse.base import WarehouseError


@dataclass(frozen=True)
class Address:
    scheme: str
    host: str
    port: int | None
    user: str | None
    password: str = field(repr=False)
    path: tuple[str, ...]
    options: dict[str, str] = field(repr=False)


def read_address(url: str, example: str, *, parts: int = 1, options: tuple[str, ...] = ()) -> Address:
    """`parts` is the length of its path. An option that is not known is refused, lest it ask for TLS in vain."""
    malformed = WarehouseError(f"Write the URL as {example}, with signs in the password percent-encoded.")
    try:
        split = urlsplit(url)
        port = split.port
    except ValueError:  # its text may quote the password
        raise malformed from None
    path, given = tuple(unquote(part) for part in split.path.split("/") if part), dict(parse_qsl(split.query))
    if not split.hostname or len(path) != parts:
        raise malformed
    if unknown := sorted(given.keys() - set(options)):
        raise WarehouseError(f"The URL's option `{unknown[0]}` is not known. It takes: {', '.join(options)}.")
    user = split.username and unquote(split.username)
    return Address(split.scheme, split.hostname, port, user, unquote(split.password or ""), path, given)


def read_path(url: str) -> Path:
    """scheme:///relative or scheme:////absolute"""
    return Path(url.partition("://")[2].removeprefix("/"))


def require_file(path: Path) -> Path:
    if not path.is_file():
        raise WarehouseError(f"There is no file or folder at {path}. Check the warehouse's path.")
    return path.absolute()
