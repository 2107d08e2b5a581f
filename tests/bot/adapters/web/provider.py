"""An identity provider: it signs tokens, and publishes its keys on loopback."""

from contextlib import asynccontextmanager
from time import time
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from fastapi import APIRouter, HTTPException
from jwt.algorithms import RSAAlgorithm

from tests.emulators.hosting import host

ISSUER, AUDIENCE = "https://login.invalid", "threadcount"


def new_key():
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


class Provider:
    def __init__(self):
        self.fetches, self.down = 0, False
        self.rotate()

    def rotate(self):
        self.key, self.key_id = new_key(), uuid4().hex

    def token(self, name, key=None, algorithm="RS256", key_id=None, **changes):
        """A claim that is changed to None is left out."""
        claims = {"iss": ISSUER, "aud": AUDIENCE, "sub": name, "email": f"{name}@example.com", "exp": time() + 600}
        claims = {claim: value for claim, value in (claims | changes).items() if value is not None}
        key = None if algorithm == "none" else jwt.Key.load(key or self.key, algorithm)
        return jwt.encode(claims, key, algorithm, {"kid": key_id or self.key_id})

    async def keys(self):
        self.fetches += 1
        if self.down:
            raise HTTPException(500)
        return {"keys": [RSAAlgorithm.to_jwk(self.key.public_key(), as_dict=True) | {"kid": self.key_id}]}


@asynccontextmanager
async def providing():
    provider, routes = Provider(), APIRouter()
    routes.get("/keys")(provider.keys)
    async with host(routes) as url:
        provider.settings = {"jwks_url": f"{url}/keys", "jwt_issuer": ISSUER, "jwt_audience": AUDIENCE}
        yield provider
