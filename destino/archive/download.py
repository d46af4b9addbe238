from tempfile import TemporaryFile
from threading import Lock
from typing import IO
from weakref import WeakKeyDictionary

from django.http import FileResponse, HttpRequest
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.access import user_of
from campaigns.access import gm_for
from destino.archive.exporting import export_campaign
from destino.archive.format import MEGABYTE
from rules.refusals import TooMany

MAX_UNSENT = 1000 * MEGABYTE  # for one account on one process


class UnsentArchives:
    """Each stays on the disk until it has been read, so a slow reader could fill that by asking again."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._files: WeakKeyDictionary[IO[bytes], tuple[int, int]] = WeakKeyDictionary()  # account and size

    def refuse_if_over(self, user_id: int) -> None:
        with self._lock:
            sizes = [
                size for file, (owner, size) in self._files.items() if owner == user_id and not file.closed
            ]
        if sum(sizes) > MAX_UNSENT:
            sentence = _("Your earlier exports are still being downloaded. Wait for them to finish.")
            raise TooMany(sentence, code="too_many_downloads")

    def add(self, user_id: int, file: IO[bytes]) -> None:
        with self._lock:
            self._files[file] = user_id, file.tell()


_unsent = UnsentArchives()


def download(request: HttpRequest | Request, campaign_id: int) -> FileResponse:
    """Packed before it is sent: a slow reader holds no snapshot open, and a fault is not a cut-off file."""
    member = gm_for(request, campaign_id)
    _unsent.refuse_if_over(user_id := user_of(request).pk)
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        export_campaign(member, file)
    except BaseException:
        file.close()
        raise
    _unsent.add(user_id, file)
    file.seek(0)
    without_gzip(request)
    name = slugify(member.campaign.name, allow_unicode=True) or "campaign"
    return FileResponse(
        file,
        as_attachment=True,
        filename=f"{name}-{timezone.localdate()}.zip",
        content_type="application/zip",
    )


def without_gzip(request: HttpRequest | Request) -> None:
    """It would drop a download's length and hold back a stream's lines, and progress needs both."""
    request.META.pop("HTTP_ACCEPT_ENCODING", None)
