"""The party's ship, made as its type of sheet is saved."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns.models import Member
from characters.actions.cast import NAME, create_character
from destino.editor.saving.proposal import Proposal
from rules.inputs import Input
from rules.overlays.hiding import types_of
from rules.sheets.states import SHEET_TYPE

FIRST = "first-"  # and the key of a type, as the name of a form's field


def name_inputs(proposal: Proposal) -> list[Input]:
    """One for each shared type that the table does not have yet."""
    had, hint = types_of(proposal.current.rules.game), _("Name one, and it is on the table once you save.")
    new = (each for each in proposal.rules.game.sheets if each.shared and each.key not in had)
    return [
        replace(NAME, key=FIRST + each.key, label=each.name, hint=hint, required=False)
        for each in new
        if each.used_for != "npc"
    ]


def make_first_sheets(member: Member, names: Mapping[str, str]) -> None:
    """`names` have been cleaned by those inputs."""
    for key, name in names.items():
        if name:
            create_character(member, name, sheet={SHEET_TYPE: key.removeprefix(FIRST)})
