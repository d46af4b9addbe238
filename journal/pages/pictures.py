"""The lines that put pictures in a page's texts: `![description](picture:key)`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from campaigns.models import Member
from journal.models import Illustration, Page
from journal.pages import access
from rules.refusals import NotFound

PICTURE = re.compile(r"!\[(?P<alt>[^\[\]\n]*)\]\(picture:(?P<picture>[0-9a-f]{12})\)")


def keys_in(texts: Iterable[str]) -> set[str]:
    return {match["picture"] for text in texts for match in PICTURE.finditer(text)}


def pasted(member: Member, page: Page, texts: Iterable[str]) -> Iterator[Illustration]:
    """The pictures of other pages that these texts bring to this one, as far as the member may see them.

    A line that was there before brings none, or a GM's save would open a secret that a player had named.
    """
    keys = keys_in(texts) - keys_in([page.text, page.gm_text if member.is_gm else ""])
    elsewhere = Illustration.objects.filter(key__in=keys, page__in=Page.objects.meant_for(member))
    held = set(Illustration.objects.filter(key__in=keys, page=page.pk).values_list("key", flat=True))
    for each in elsewhere.order_by("pk"):
        if each.key not in held:
            with suppress(NotFound):
                yield access.illustration_of(
                    member, access.visible(member, each.page_id, or_deleted=True), each.key
                )
                held.add(each.key)
