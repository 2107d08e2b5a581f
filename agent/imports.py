"""Some packages import hundreds of modules in their `__init__`, where one is wanted."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any


@contextmanager
def left_empty(*packages: str) -> Iterator[None]:
    """Their modules can be imported meanwhile. Whoever wants more of one, now or later, gets all of it."""
    emptied = []
    for name in packages:
        if name not in sys.modules and (spec := find_spec(name)):
            package = sys.modules[name] = module_from_spec(spec)
            vars(package)["__getattr__"] = partial(_fill, package)
            emptied.append(name)
    try:
        yield
    finally:
        for name in emptied:
            del sys.modules[name]


def _fill(package: ModuleType, wanted: str) -> Any:
    del vars(package)["__getattr__"]
    assert package.__spec__ and package.__spec__.loader
    package.__spec__.loader.exec_module(package)
    return getattr(package, wanted)
