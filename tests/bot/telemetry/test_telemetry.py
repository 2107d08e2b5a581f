"""Each runs in a process of its own, because logging and tracing are set up once for a whole process."""

import asyncio
import json
import os
import sys

from aiohttp import web
from aiohttp.test_utils import TestServer
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

LOG = """
import logging, structlog
from bot.settings import Settings
from bot.telemetry.logs import configure_logs
configure_logs(Settings(_env_file=None, slack_bot_token="xoxb-123", database_url="postgresql://me:hunter2@db/x"))
structlog.get_logger().warning("refused", cause="xoxb-123 at wss://host/?ticket=abc&x=1", attempt=2)
logging.getLogger("library").warning("cannot reach %s", "me:hunter2@db")
logging.getLogger("slack_sdk.web").info("a whole payload")
row = "Ann earns 90000"
try:
    int(row)
except ValueError:
    structlog.get_logger().exception("failed")
"""

TRACE = """
from bot.telemetry.traces import export_traces, trace_turn
with export_traces():
    trace_turn("slack:C1:1", "query", 0.5, [("understand", 0.1), ("execute", 0.3)])
"""


async def run(script, **environ):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, stderr=asyncio.subprocess.PIPE, env=os.environ | environ
    )
    _, errors = await process.communicate()
    assert process.returncode == 0, errors
    return errors.decode()


async def test_logs_are_json_without_secrets_payloads_or_values():
    output = await run(LOG)
    refused, foreign, failed = map(json.loads, output.splitlines())
    assert (refused["cause"], refused["attempt"]) == ("*** at wss://host/?ticket=***&x=1", 2)
    assert foreign["event"] == "cannot reach me:***@db"
    assert failed["error"] == "ValueError" and "line 11" in failed["exception"]
    assert "90000" not in output


async def test_a_turn_reaches_a_collector_with_a_span_for_each_node():
    spans = []

    async def collect(request):
        spans.extend(ExportTraceServiceRequest.FromString(await request.read()).resource_spans[0].scope_spans[0].spans)
        return web.Response()

    app = web.Application()
    app.router.add_post("/v1/traces", collect)
    async with TestServer(app) as collector:
        await run(TRACE, OTEL_EXPORTER_OTLP_ENDPOINT=str(collector.make_url("")))
    *nodes, turn = spans
    assert [(span.name, span.parent_span_id) for span in nodes] == [
        ("understand", turn.span_id),
        ("execute", turn.span_id),
    ]
    assert turn.end_time_unix_nano - turn.start_time_unix_nano == 500_000_000
