"""Who is calling: the holder of this machine's token, or of a JWT from the company's identity provider."""

from dataclasses import dataclass
from ipaddress import ip_address
from secrets import compare_digest, token_urlsafe
from typing import Any
from urllib.parse import urlsplit

import jwt
import structlog
from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from agent.person import Person
from bot.adapters.jsonl import person_at
from bot.settings import Settings, SettingsError

log = structlog.get_logger()

PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
CLOCK_SKEW = 30  # seconds
KEY_REFETCH_PAUSE = 10  # seconds between looks for an unknown key, so that strangers cannot flood the provider


@dataclass(frozen=True)
class Caller:
    person: Person
    local: bool = False  # holds this machine's token


class Door:
    def __init__(self, settings: Settings, url: str) -> None:
        self._settings = settings
        self.on_loopback = _is_loopback(url)
        self._token = settings.api_token.get_secret_value() if settings.api_token else token_urlsafe(24)
        self._keys = _open_keys(settings)
        # A token that was configured is a lasting secret, so it is not printed.
        self.page_url = f"{url}/{'' if settings.api_token else f'#token={self._token}'}" if self.on_loopback else None

    @property
    def takes_jwts(self) -> bool:
        return self._keys is not None

    def is_direct(self, request: Request) -> bool:
        """From this machine, and neither through a proxy nor from another site's page or a name rebound to here."""
        headers, host = request.headers, request.headers.get("host", "")
        return (
            self.on_loopback
            and _is_loopback(f"//{host}")
            and headers.get("origin", f"http://{host}") == f"http://{host}"
            and not any(name in headers for name in PROXY_HEADERS)
        )

    async def identify(self, request: Request, token: str | None) -> Caller:
        if self.is_direct(request):
            if token and compare_digest(token.encode(), self._token.encode()):
                return Caller(person_at(self._settings.local_user), local=True)
        elif not self._keys:
            raise HTTPException(403, "Only direct calls from this machine are taken. Others need THREADCOUNT_JWKS_URL.")
        if not (token and self._keys):
            wanted = "a JWT" if self._keys else "the token that `threadcount serve` printed"
            raise _unknown(f"Send `Authorization: Bearer TOKEN`, with {wanted}.")
        try:
            # Not asyncio's own few threads, which a slow provider would take from queries and charts.
            return Caller(self._person(await run_in_threadpool(self._verify, token, self._keys)))
        except (jwt.PyJWKClientConnectionError, jwt.PyJWKSetError, OSError, ValueError) as error:
            log.warning("cannot read the signing keys", cause=str(error))
            raise HTTPException(503, "The identity provider's keys cannot be read. Try again soon.") from None
        except jwt.PyJWTError as error:
            raise _unknown(f"The token was refused: {error}") from None

    def _verify(self, token: str, keys: jwt.PyJWKClient) -> dict[str, Any]:
        return jwt.decode(
            token,
            keys.get_signing_key_from_jwt(token),
            ["RS256"],
            issuer=self._settings.jwt_issuer,
            audience=self._settings.jwt_audience,
            leeway=CLOCK_SKEW,
            options={"require": ["exp", "iss", "aud", "sub"]},
        )

    def _person(self, claims: dict[str, Any]) -> Person:
        """The prefix keeps a subject from passing for an email, or for someone's id on a chat platform."""
        if not (claims["sub"] and claims["sub"].isprintable()):
            raise jwt.InvalidTokenError("Invalid subject")
        email = claims.get(self._settings.jwt_email_claim)
        trusted = isinstance(email, str) and claims.get("email_verified", True) in (True, "true")
        return Person(f"jwt:{claims['sub']}", str(email).strip().lower() if trusted else None)


def open_door(settings: Settings, url: str, *, has_platforms: bool) -> Door | None:
    """None where the port is open to others only for the platforms' webhooks: there is no API then."""
    door = Door(settings, url)
    if door.on_loopback or door.takes_jwts:
        return door
    if has_platforms:
        return None
    raise SettingsError(
        f"Off loopback ({settings.host}) the API needs THREADCOUNT_JWKS_URL, THREADCOUNT_JWT_ISSUER and "
        "THREADCOUNT_JWT_AUDIENCE. Set them, or leave THREADCOUNT_HOST unset."
    )


def _open_keys(settings: Settings) -> jwt.PyJWKClient | None:
    needed = ("jwks_url", "jwt_issuer", "jwt_audience")
    missing = [f"THREADCOUNT_{name.upper()}" for name in needed if not getattr(settings, name)]
    if len(missing) == len(needed):
        return None
    if missing:
        raise SettingsError(f"Checking JWTs also needs {' and '.join(missing)}.")
    url = str(settings.jwks_url)
    if not (url.startswith("https://") or (url.startswith("http://") and _is_loopback(url))):
        raise SettingsError("THREADCOUNT_JWKS_URL must start with https://: whoever can change the keys can be anyone.")
    return jwt.PyJWKClient(url, timeout=5, cooldown_duration=KEY_REFETCH_PAUSE)


def _is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _unknown(why: str) -> HTTPException:
    return HTTPException(401, why, {"WWW-Authenticate": "Bearer"})
