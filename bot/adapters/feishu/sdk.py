"""The parts of lark-oapi that the adapter uses, without the 10,000 modules that its `__init__` files import."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec, module_from_spec


@contextmanager
def _left_empty(*packages: str) -> Iterator[None]:
    """Their modules can be imported meanwhile. Whoever imports one of the packages later gets all of it."""
    specs = []
    for name in packages:
        if name not in sys.modules and (spec := find_spec(name)):
            sys.modules[name] = module_from_spec(spec)
            specs.append(spec)
    try:
        yield
    finally:
        for spec in specs:
            del sys.modules[spec.name]


with _left_empty("lark_oapi", "lark_oapi.ws", "lark_oapi.core", "lark_oapi.core.utils"):
    from lark_oapi.core.utils.decryptor import AESCipher
    from lark_oapi.ws.enum import FrameType
    from lark_oapi.ws.pb.pbbp2_pb2 import Frame

__all__ = ["AESCipher", "Frame", "FrameType"]
