"""A language model's provider on loopback, speaking OpenAI's protocol from a script."""

import asyncio
import json
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

STALL = object()


class Provider:
    """Each step of the script is a reply (text, or JSON as a dict), an HTTP status, or STALL. With none left: 500."""

    def __init__(self):
        self.script, self.requests, self.url = [], [], ""

    def will(self, *steps):
        self.script += steps

    @property
    def prompts(self):
        return ["\n".join(str(message["content"]) for message in each["messages"]) for each in self.requests]

    def settings(self):
        return {"llm_model": "openai/scripted", "llm_api_base": self.url, "llm_api_key": "key"}

    async def chat(self, request):
        self.requests.append(body := await request.json())
        step = self.script.pop(0) if self.script else 500
        if step is STALL:
            await asyncio.Event().wait()
        if isinstance(step, int):
            return web.json_response({"error": {"message": "no"}}, status=step)
        message = {"role": "assistant", "content": step if isinstance(step, str) else json.dumps(step)}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        usage = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}
        return web.json_response({"id": "1", "model": body["model"], "choices": choices, "usage": usage})

    async def embed(self, request):
        """Texts with "outlet" or "kiosk" point one way, and all others another."""
        texts = (await request.json())["input"]
        vectors = [[1.0, 0.0] if "outlet" in text or "kiosk" in text else [0.0, 1.0] for text in texts]
        data = [{"object": "embedding", "index": at, "embedding": vector} for at, vector in enumerate(vectors)]
        return web.json_response({"data": data, "model": "scripted", "usage": {"prompt_tokens": 1, "total_tokens": 1}})


@asynccontextmanager
async def provide():
    provider, app = Provider(), web.Application()
    app.add_routes([web.post("/chat/completions", provider.chat), web.post("/embeddings", provider.embed)])
    async with TestServer(app) as server:
        provider.url = str(server.make_url(""))
        yield provider
