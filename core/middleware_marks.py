"""Marks that a route leaves for the middleware."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpResponseBase

R = TypeVar("R", bound=HttpResponseBase)
V = TypeVar("V", bound=Callable[..., Any])


def holding_secret(response: R) -> R:
    """Keep this reply out of the stored answers to retries."""
    setattr(response, "holds_secret", True)  # noqa: B010
    return response


def leaving_no_receipt(response: R) -> R:
    """Store nothing that says who sent this request. A retry of it acts again."""
    setattr(response, "leaves_no_receipt", True)  # noqa: B010
    return response


def body_limit(size: int) -> Callable[[V], V]:
    """Let a view take a body larger than DATA_UPLOAD_MAX_MEMORY_SIZE."""

    def mark(view: V) -> V:
        setattr(view, "body_limit", size)  # noqa: B010
        return view

    return mark
