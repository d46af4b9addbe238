"""The buttons of the table and the other pages that this member could press now."""

from collections.abc import Iterator
from dataclasses import replace

from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Member
from destino.finder.results import Result
from rules.refusals import Words
from rules.sheets import Sight
from scenes.fighters import fighters
from scenes.in_play import InPlay
from scenes.models import Scene

PICTURE = pgettext_lazy("other words for a scene's picture, to find it by", "image map background scene")
PASS = pgettext_lazy("other words for ending a turn, to find it by", "pass next done")


def buttons(member: Member) -> Iterator[Result]:
    campaign = member.campaign
    if member.is_gm:
        in_play = InPlay.of(campaign)
        for scene in in_play.scenes:
            name = scene.name if len(in_play.scenes) > 1 else ""
            yield from (replace(each, detail=name) for each in _in_scene(in_play, scene))
        yield _dialog(_("New scene"), "drama", "create-scene", campaign.pk, open="on")
        if not in_play.scenes:
            yield _dialog(_("New NPC"), "plus", "create-character", campaign.pk, kind="npc")
            yield from _new_aspect(in_play, None)
        yield _dialog(_("New counter"), "plus", "create-counter", campaign.pk)
        yield _dialog(_("New clock"), "plus", "create-counter", campaign.pk, preset="clock")
        yield from _session(in_play)
    if member.plays:
        yield from _turns(member)
        yield Result(_("New page"), reverse_lazy("create-page", args=[campaign.pk]), "plus")
        yield _dialog(_("New character"), "plus", "create-character", campaign.pk, kind="pc")
    yield _dialog(_("Safety pause"), "hand", "raise-pause", campaign.pk)


def _in_scene(in_play: InPlay, scene: Scene) -> Iterator[Result]:
    if conflict := in_play.conflicts.get(scene.pk):
        yield _dialog(_("Next round"), "skip-forward", "end-round", conflict.pk, conflict.round)
        yield _dialog(_("End the conflict"), "flag", "end-conflict", conflict.pk)
    else:
        yield _dialog(_("Start a conflict"), "swords", "start-conflict", scene.pk)
    yield _dialog(_("New NPC"), "plus", "add-npcs", scene.pk)
    yield from _new_aspect(in_play, scene)
    yield _dialog(_("Bring someone in"), "log-in", "bring-in", scene.pk)
    yield _dialog(_("End the scene"), "flag", "end-scene", scene.pk)
    if conflict:
        yield _dialog(_("Add a fighter"), "plus", "add-fighter", conflict.pk)
    url = reverse("scene", args=[scene.pk], fragment="picture")
    yield Result(_("Choose a picture"), url, "image-plus", also=PICTURE)


def _turns(member: Member) -> Iterator[Result]:
    for conflict in InPlay.of(member.campaign).conflicts.values():
        for fighter in fighters(member, conflict):
            who = fighter.character
            if fighter.has_turn and not fighter.acted and who.sight(member) >= Sight.OWNER:
                url = reverse_lazy("fighter", args=[conflict.pk, who.pk], query={"round": conflict.round})
                yield Result(
                    _("End the turn"), url, opens="nothing", detail=who.name, character=who, also=PASS
                )


def _new_aspect(in_play: InPlay, scene: Scene | None) -> Iterator[Result]:
    campaign = in_play.campaign
    if campaign.rules.aspect_rules:
        yield _dialog(_("New aspect"), "plus", "place-aspect", campaign.pk, scene=scene.pk if scene else "")


def _session(in_play: InPlay) -> Iterator[Result]:
    campaign, words = in_play.campaign, in_play.campaign.rules.session_words
    if not in_play.session or in_play.session.ended:
        yield _dialog(words.start, "play", "start-session", campaign.pk)
        return
    yield Result(words.end, reverse_lazy("end-session", args=[campaign.pk]), "flag", "nothing")
    if words.latecomer:
        yield _dialog(words.latecomer, "refresh-cw", "refresh", campaign.pk)


def _dialog(label: Words, icon: str, route: str, *args: int, **query: object) -> Result:
    return Result(label, reverse_lazy(route, args=args, query=query), icon, "dialog")
