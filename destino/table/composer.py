"""The line under the log: words are chat, and a command is a roll."""

import re

from django.utils.translation import gettext as _

from campaigns.models import Member
from characters.access import playable
from characters.voices import require_still_hidden
from journal.actions import say
from rules.refusals import Invalid, Refusal
from scenes.actions import roll

# к is on the R key of a Russian keyboard.
COMMAND = re.compile(r"/(?P<name>[^\W\d]+)(?P<dice>[^#]*)(?:#(?P<note>.*))?", re.DOTALL)
ROLLS = {"r": False, "roll": False, "к": False, "gr": True, "gmroll": True}  # whether for the GM alone


def send(member: Member, text: str, character: int | None, hidden: bool, veiled: bool = False) -> None:
    """`veiled` says that it was written while the character was hidden."""
    if veiled and character is not None and not hidden:
        require_still_hidden(playable(member, character))
    command = COMMAND.fullmatch(text.strip())
    if command is None:
        say(member, text, character, hidden)
        return
    name = command["name"].lower()
    if name not in ROLLS:
        # Posting it as chat could make public what was meant as a secret roll.
        raise Invalid(
            _("There is no such command. Roll with /r, or with /gr for the GM alone."), field="text"
        )
    try:
        roll(member, command["dice"].strip(), character, hidden or ROLLS[name], command["note"] or "")
    except Refusal as refusal:
        refusal.field = "text"
        if "position" in refusal.details:
            refusal.details["position"] += text.index(
                command["dice"].strip(), text.index("/") + 1 + len(name)
            )
        raise
