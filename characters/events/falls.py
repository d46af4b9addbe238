"""A character goes down or gets up. These only tell what followed from another change."""

from collections.abc import Iterator

from campaigns.beats import Beat
from campaigns.changes import Changes
from campaigns.kinds import Data, InChronicle, register, strike_out
from campaigns.log import Entry, Reading
from campaigns.models import Event, Member
from characters.events.common import payload_about, plainly, unless_told_elsewhere


def _fell(event: Event, member: Member, reading: Reading) -> Data | None:
    data, reason = plainly(event, member, reading), event.public["reason"]
    return data and data | {"reason": reason, "reason_label": reading.campaign.rules.term(reason)}


def _fall(entry: Entry, member: Member, reading: Reading) -> Iterator[Beat]:
    yield Beat.of(entry, "fell", entry.data["character"]["name"], entry.data["reason_label"], icon="skull")


FELL = register(
    "character.fell",
    description="`character`, `reason`, `reason_label`. Its sheet put it down, or it was taken out with no "
    "conflict running",
    payload=payload_about({"reason": str}),
    project=_fell,
    template="log/character.html#fell",
    as_line=unless_told_elsewhere,
    reverse=strike_out,
    personal=True,
    chronicle=InChronicle(_fall),
    changes=Changes.SHEET | Changes.TURNS,
)
ROSE = register(
    "character.rose",
    description="`character`. Its sheet no longer keeps it down",
    payload=payload_about(),
    project=plainly,
    template="log/character.html#rose",
    as_line=unless_told_elsewhere,
    reverse=strike_out,
    personal=True,
    changes=Changes.SHEET | Changes.TURNS,
)
