"""What the finder can open. Only what the member may see is read, so a secret cannot even match."""

from collections.abc import Iterator

from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Member
from characters.models import Character
from counters.access import counters_for
from destino.finder.results import Result
from destino.web.navigation import Navigation
from journal.models import Audience, Page
from rules.refusals import Words
from scenes.access import scenes_for
from scenes.in_play import InPlay
from scenes.models import SceneState

PUT_AWAY = _("Out of play")
ALSO = {
    "history": pgettext_lazy("other words for the history, to find it by", "undo log"),
    "game-editor": pgettext_lazy(
        "other words for the game editor, to find it by",
        "edit rules fields rolls stats hack overlay magic ship rename hide",
    ),
}
LOOK = pgettext_lazy("other words for a mood and a cover, to find them by", "picture image theme colours")


def characters(member: Member) -> Iterator[Result]:
    """The member's own, the party, NPCs, and last the retired."""
    everyone = InPlay.of(member.campaign).characters.values()
    seen = [each for each in everyone if not each.deleted and each.sight(member)]
    for each in sorted(
        seen,
        key=lambda each: (
            each.retired,
            not each.is_played_by(member),
            each.is_second_for(member),
            each.is_npc,
        ),
    ):
        url = page_url(member, "sheet", each.pk)
        yield Result(
            each.name, url, detail=_standing(each), character=each, secret=each.hidden, on_sheet=True
        )


def _standing(character: Character) -> Words:
    return PUT_AWAY if character.retired else _("NPC") if character.is_npc else ""


def scenes(member: Member) -> Iterator[Result]:
    """The open ones, then the newest."""
    rows = scenes_for(member).order_by("-pk").values_list("pk", "name", "state")
    states = dict(SceneState.choices)
    for pk, name, state in sorted(rows, key=lambda row: row[2] != SceneState.OPEN):
        url = page_url(member, "scene", pk)
        yield Result(name, url, "drama", detail=states[state], secret=state == SceneState.PREPARED)


def pages(member: Member) -> Iterator[Result]:
    rows = Page.objects.visible_to(member).order_by("-edited_at").values_list("pk", "title", "audience")
    for pk, title, audience in rows:
        yield Result(title, page_url(member, "page", pk), "file-text", secret=audience != Audience.ALL)


def counters(member: Member) -> Iterator[Result]:
    for each in sorted(counters_for(member), key=lambda each: each.archived):
        detail = PUT_AWAY if each.archived else each.character.name if each.character else ""
        url = page_url(member, "counter", each.pk)
        yield Result(each.name, url, "chart-pie", detail=detail, secret=each.is_secret)


def destinations(member: Member) -> Iterator[Result]:
    navigation = Navigation(member)
    for link in *navigation.in_bar, *navigation.in_menu:
        to = link.destination
        yield Result(
            to.label, link.url, to.icon, "dialog" if to.in_dialog else "page", also=ALSO.get(to.route, "")
        )
    if member.is_gm and not member.campaign.archived:
        url = reverse("settings", args=[member.campaign_id], fragment="look")
        yield Result(_("Mood and cover"), url, "palette", also=LOOK)


def page_url(member: Member, route: str, pk: int) -> Words:
    return reverse_lazy(route, args=[pk], query={"as": member.preview} if member.preview else None)
