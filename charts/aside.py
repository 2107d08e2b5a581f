"""Charts drawn by a second process, which loads matplotlib on another core while its caller starts up."""

import subprocess
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charts.spec import ChartSpec


@contextmanager
def drawing_aside() -> Iterator[Callable[["ChartSpec"], bytes]]:
    command = [sys.executable, "-P", "-m", __name__]  # -P: the working folder's files are not modules
    # In a session of its own, so that Ctrl-C reaches only the caller.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True) as process:

        def draw(spec: "ChartSpec") -> bytes:
            assert process.stdin and process.stdout
            process.stdin.write(spec.model_dump_json().encode() + b"\n")
            process.stdin.flush()
            if not (line := process.stdout.readline()):
                raise ChildProcessError("The chart could not be drawn.")
            return b64decode(line)

        try:
            yield draw
        finally:
            process.kill()


def _draw_lines() -> None:
    from charts.render import render, warm_up
    from charts.spec import ChartSpec

    warm_up()
    for line in sys.stdin.buffer:
        print(b64encode(render(ChartSpec.model_validate_json(line))).decode(), flush=True)


if __name__ == "__main__":
    _draw_lines()
