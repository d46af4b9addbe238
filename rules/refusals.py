"""Every way of saying no. Pages and the API turn each into the same status, code and sentence."""

from typing import Any

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise as Words

__all__ = [
    "Forbidden",
    "Invalid",
    "NotFound",
    "Overtaken",
    "Refusal",
    "Refused",
    "TooLarge",
    "TooMany",
    "Unavailable",
    "Words",
]


class Refusal(Exception):
    status: int
    code: str
    retry_after = 0  # seconds, where waiting will help

    def __init__(self, message: Words, *, code: str = "", field: str = "", **details: Any) -> None:
        super().__init__(str(message))
        self.code = code or self.code
        self.field = field
        self.details = details

    def at(self, field: str) -> "Refusal":
        """Name the field at fault, outside any part of it that is named already."""
        self.field = f"{field}.{self.field}" if self.field else field
        return self

    def as_json(self) -> dict[str, Any]:
        fields = {self.field: [str(self)]} if self.field else {}
        return {"code": self.code, "detail": str(self), "fields": fields, **self.details}


class Invalid(Refusal):
    """Malformed, whatever the state of the game."""

    status = 400
    code = "invalid"


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class NotFound(Refusal):
    """Missing, or secret: the two must look the same."""

    status = 404
    code = "not_found"

    def __init__(self, message: Words = "") -> None:
        super().__init__(message or _("There is nothing here, or it is not yours to see."))


class Refused(Refusal):
    """Well formed, but not possible as things stand."""

    status = 409
    code = "refused"


class Overtaken(Refused):
    """Someone else changed a value after the editor last saw it."""

    code = "overtaken"

    def __init__(self, current: object) -> None:
        super().__init__(_("Someone else changed this while you were writing."), current=current)


class TooLarge(Refusal):
    status = 413
    code = "too_large"


class TooMany(Refusal):
    status = 429
    code = "too_fast"


class Unavailable(Refusal):
    status = 503
    code = "database_away"

    def __init__(self) -> None:
        super().__init__(_("The server cannot reach its database just now. Nothing has been lost."))
