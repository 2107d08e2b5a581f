"""A shelf in S3, or in a server like it. Its endpoint and credentials come from the usual AWS_* settings."""

import asyncio
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from agent.semantic.publish.shelves import PublishError

try:
    import boto3
    from botocore.config import Config
    from botocore.exceptions import BotoCoreError, ClientError
except ModuleNotFoundError:
    raise PublishError("s3:// needs the `s3` extra. In Threadcount's folder, run: pip install '.[s3]'") from None

T = TypeVar("T")

_TAKEN = ("PreconditionFailed", "ConditionalRequestConflict")


class S3Shelf:
    def __init__(self, url: str) -> None:
        self._url = url
        self._bucket, _, prefix = url.removeprefix("s3://").partition("/")
        self._prefix = f"{prefix.strip('/')}/".lstrip("/")
        patience = Config(connect_timeout=5, read_timeout=20, retries={"max_attempts": 2, "mode": "standard"})
        self._client = cache(lambda: boto3.Session().client("s3", config=patience))

    async def add(self, folder: str, name: str, body: str) -> bool:
        def put() -> bool:
            try:
                self._client().put_object(**self._locate(folder, name), Body=body.encode(), IfNoneMatch="*")
            except ClientError as error:
                if error.response["Error"]["Code"] in _TAKEN:
                    return False
                raise
            return True

        return await self._do(put)

    async def read(self, folder: str, name: str) -> str:
        body = await self._do(lambda: self._client().get_object(**self._locate(folder, name))["Body"].read())
        return body.decode(errors="replace")

    async def names(self, folder: str) -> list[str]:
        def walk() -> list[str]:
            prefix = f"{self._prefix}{folder}/"
            pages = self._client().get_paginator("list_objects_v2").paginate(Bucket=self._bucket, Prefix=prefix)
            return [item["Key"].removeprefix(prefix) for page in pages for item in page.get("Contents", ())]

        return await self._do(walk)

    def _locate(self, folder: str, name: str) -> dict[str, str]:
        return {"Bucket": self._bucket, "Key": f"{self._prefix}{folder}/{name}"}

    async def _do(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.to_thread(work)
        except (BotoCoreError, ClientError, ValueError) as error:
            raise PublishError(f"Cannot use {self._url}: {error}") from error
