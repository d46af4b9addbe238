"""Advancement goes by the game's own skills. An overlay's ratings are rolled like them, but do not rise."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.fate_mechanics.rolls import SKILLS
from rules.inputs import Name
from rules.play import Actor
from rules.refusals import Refused
from rules.sheets.added import added_ratings


def without_added(skill: Name, actor: Actor) -> Name:
    added = added_ratings(actor.sheet, SKILLS)
    return replace(skill, offered=[each for each in skill.offered if each not in added])


def check_not_added(actor: Actor, skills: Iterable[str]) -> None:
    added = added_ratings(actor.sheet, SKILLS)
    for skill in skills:
        if skill in added:
            sentence = _("“%s” is not one of the game’s own skills. Change it on the sheet.")
            raise Refused(sentence % added[skill].label, code="not_a_skill")
