"""Keeps Python from asking the system for memory, and giving it back, hundreds of times a request.

CPython keeps call frames in blocks of 16 KB and frees a block as soon as it is left. A loop that runs at a
block's edge pays for that on every call, and Django's templates and queries nest deeply enough to cross
several edges. Recent releases keep a spare block (CPython's gh-142183), but 3.11 and 3.12 do not.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

# A frame of 256 KB gets a block of 512 KB, whose other half holds all the calls that it makes.
SLOTS = 2**15


def with_large_stack(function: Callable[P, R]) -> Callable[P, R]:
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    call.__code__ = call.__code__.replace(co_stacksize=SLOTS)
    return wraps(function)(call)
