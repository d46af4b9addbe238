from tempfile import TemporaryFile

from django.http import FileResponse, HttpRequest
from django.utils import timezone
from django.utils.text import slugify
from rest_framework.request import Request

from campaigns.access import gm_for
from destino.archive.exporting import export_campaign


def download(request: HttpRequest | Request, campaign_id: int) -> FileResponse:
    """Packed before it is sent: a slow reader holds no snapshot open, and a fault is not a cut-off file."""
    member = gm_for(request, campaign_id)
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        export_campaign(member, file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    without_gzip(request)
    name = slugify(member.campaign.name, allow_unicode=True) or "campaign"
    response = FileResponse(
        file,
        as_attachment=True,
        filename=f"{name}-{timezone.localdate()}.zip",
        content_type="application/zip",
    )
    response.block_size = 256 * 1024
    return response


def without_gzip(request: HttpRequest | Request) -> None:
    """It would drop a download's length and hold back a stream's lines, and progress needs both."""
    request.META.pop("HTTP_ACCEPT_ENCODING", None)
