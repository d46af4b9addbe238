"""A chronicle as a Markdown file."""

import re

from django.http import HttpResponse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaigns.beats import Beat
from journal.chronicle.beats import Chronicle


def as_markdown(chronicle: Chronicle) -> str:
    session, day = chronicle.session, date_format(timezone.localdate(chronicle.start.at))
    blocks = [f"# {_plain(chronicle.campaign.name)}: {session}", day, session.recap]
    listed: list[str] = []
    for beat in chronicle.beats:
        if beat.kind == "scene":
            blocks += ["\n".join(listed), f"## {_line(beat)}"]
            listed = []
        else:
            listed.append(f"- {_line(beat)}")
    return "\n\n".join(filter(None, [*blocks, "\n".join(listed)])) + "\n"


def download(chronicle: Chronicle) -> HttpResponse:
    name = slugify(f"{chronicle.campaign.name} {chronicle.session}", allow_unicode=True)
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.md")}
    return HttpResponse(as_markdown(chronicle), content_type="text/markdown; charset=utf-8", headers=headers)


def _line(beat: Beat) -> str:
    title = _plain(beat.title) if beat.kind == "scene" or not beat.title else f"**{_plain(beat.title)}**"
    line = " · ".join(filter(None, [title, _plain(beat.text)]))
    return "{} *({})*".format(line, _("GM only")) if beat.secret else line


def _plain(text: str) -> str:
    """Names and wordings are not Markdown, and must read as they were typed."""
    return re.sub(r"[\\`*_\[\]<>#&~|]", r"\\\g<0>", " ".join(text.split()))
