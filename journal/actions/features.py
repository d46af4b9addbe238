"""A setting's faces and places. Each is a page, which the party writes unless it is a secret."""

from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.access import require_gm, require_player
from campaigns.models import Member
from campaigns.writing import action
from characters import actions as characters
from journal.access import anyone
from journal.actions.pages import create_page, share_page
from journal.models import Audience, Feature, Page
from journal.pages import access
from journal.pages.inputs import ASPECT, GM_TEXT, TEXT
from journal.pages.reading import plain_words
from journal.pages.targets import Directory, Target
from rules.inputs import Choice, Flag, Text, clean_all
from rules.refusals import NotFound, Refused
from rules.sheets.custom import DESCRIPTION
from rules.vocabulary import fold
from scenes import actions as scenes
from scenes.actions.issues import game_creation

FEATURE = Choice("feature", _("Kind"), choices=dict(Feature.choices), default=Feature.FACE.value)
SECRET = Flag("secret", _("Hidden from the players"))
WORDS = (
    Text("title", pgettext_lazy("of a thing", "Name"), limit=100, required=True),
    Text("text", _("A few words"), limit=TEXT.limit, multiline=True),
    ASPECT,
)


def features_for(member: Member) -> list[Page]:
    return list(Page.objects.visible_to(member).exclude(feature="").order_by("pk"))


def feature_of(member: Member, page_id: int) -> Page:
    if not (page := access.visible(member, page_id)).feature:
        raise NotFound
    return page


@action
def add_feature(member: Member, given: object) -> Page:
    game_creation(require_player(member))
    values = clean_all([FEATURE, *WORDS, GM_TEXT, SECRET], given)
    if not values["gm_text"]:
        del values["gm_text"]  # which a player may not write, even blank
    if is_secret := values.pop("secret"):
        require_gm(member)
    if any(
        (each.feature, fold(each.title)) == (values["feature"], fold(values["title"]))
        for each in features_for(member)
    ):
        raise Refused(_("“%s” is here already.") % values["title"], code="already_there", field="title")
    return create_page(member, **_sharing(is_secret), **values)


@action
def keep_secret(member: Member, page_id: int, is_secret: bool) -> Page:
    feature_of(member, page_id)
    return share_page(require_gm(member), page_id, **_sharing(is_secret))


@action
def bring_into_play(member: Member, page_id: int) -> Target:
    """A face becomes an NPC, as secret as it is, and a place a prepared scene. Its aspect goes with it."""
    page = feature_of(member, page_id)
    game_creation(require_gm(member))
    if made := Directory(member).first_of([page.became]):
        raise Refused(_("“%s” has been made from it already.") % made.name, code="already_made")
    # Players will read these words, so a link in them names no secret.
    words = Truncator(plain_words(Directory(anyone(member.campaign)), page.text)).chars(DESCRIPTION.limit)
    page.became = (_as_npc if page.feature == Feature.FACE else _as_scene)(member, page, words)
    page.save(update_fields=["became"])
    made = Directory(member).first_of([page.became])
    assert made
    return made


def _as_npc(member: Member, page: Page, words: str) -> str:
    creation = game_creation(member)
    npc = characters.create_character(member, page.title, "npc", page.is_secret, {DESCRIPTION.key: words})
    if page.aspect and creation.aspects in npc.sheet.fields:
        characters.add_row(member, npc.pk, creation.aspects, {creation.column: page.aspect})
    return npc.key


def _as_scene(member: Member, page: Page, words: str) -> str:
    scene = scenes.create_scene(member, {"name": page.title, "description": words})
    if page.aspect:
        scenes.place_aspect(member, scene.pk, {"text": page.aspect})
    return scene.key


def _sharing(is_secret: bool) -> dict[str, Any]:
    return {"audience": Audience.GMS if is_secret else Audience.ALL, "party_writes": not is_secret}
