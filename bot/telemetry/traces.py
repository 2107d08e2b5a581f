"""OpenTelemetry traces, sent only when an OTLP endpoint is set. They hold names and times, never text or rows."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from opentelemetry import trace

from bot.settings import SettingsError

_tracer = trace.get_tracer("threadcount")


@contextmanager
def export_traces() -> Iterator[None]:
    if not (os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")):
        yield
        return
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError as error:
        raise SettingsError("An OTLP endpoint is set: run `uv sync --extra traces`, or unset it.") from error

    service = os.environ.get("OTEL_SERVICE_NAME", "threadcount")
    provider = TracerProvider(resource=Resource.create({"service.name": service}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    try:
        yield
    finally:
        provider.shutdown()


def trace_turn(chat_id: str, route: str, seconds: float, timings: Sequence[tuple[str, float]]) -> None:
    """Record a turn that has just ended. Its nodes ran one after another, and are laid end to end."""
    end = time.time_ns()
    at = end - int(seconds * 1e9)
    turn = _tracer.start_span("turn", start_time=at, attributes={"session.id": chat_id, "threadcount.route": route})
    if turn.is_recording():
        for node, spent in timings:
            span = _tracer.start_span(node, trace.set_span_in_context(turn), start_time=at)
            at += int(spent * 1e9)
            span.end(at)
    turn.end(end)
