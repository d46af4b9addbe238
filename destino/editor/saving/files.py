"""A game's file, coming and going."""

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.games import game_for
from campaigns.models import Member
from rules.defined import DefinedGame
from rules.definitions import file, limits
from rules.refusals import Invalid

CONTENT_TYPE = "application/toml"


def read_upload(member: Member, upload: "UploadedFile[bytes] | None") -> DefinedGame:
    """The game in a file, if their campaign can take it."""
    campaign = require_gm(member).campaign
    if upload is None:
        raise Invalid(_("Choose a file first."), field="file")
    text = file.decode(upload.read(limits.FILE_BYTES + 1))
    try:
        return game_for(campaign, text)
    except Invalid as refusal:
        raise file.with_place(refusal, text) from refusal


def download(rules: DefinedGame, *suffixes: object) -> HttpResponse:
    name = "-".join(map(str, [slugify(rules.name, allow_unicode=True)[:60] or "game", *suffixes]))
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.toml")}
    return HttpResponse(rules.text, content_type=f"{CONTENT_TYPE}; charset=utf-8", headers=headers)
