"""A spec in, a PNG out. matplotlib is imported with the first picture."""

import asyncio

from charts.spec import ChartSpec, Series


def render(spec: ChartSpec) -> bytes:
    """Safe to call from any thread."""
    from charts.draw.picture import draw

    return draw(spec).to_png()


async def render_async(spec: ChartSpec) -> bytes:
    return await asyncio.to_thread(render, spec)


def warm_up() -> None:
    """Load matplotlib and the font. Run it in a thread at start-up, so that the first reader does not wait."""
    render(ChartSpec(kind="column", labels=("0",), series=(Series(name="", values=(1,)),)))
