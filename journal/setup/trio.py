"""The phase trio as it stands, and as one member may see it."""

from dataclasses import dataclass
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Member
from characters.models import Character
from journal.models import Phase
from journal.models.phases import ADVENTURE, NUMBERS
from rules.play.trio import deal
from rules.refusals import Words
from rules.sheets import Sight
from scenes.in_play import InPlay

MAX_CAST = 24  # dealing takes a time that grows fast with their number
TITLES = {1: _("First adventure"), 2: _("Crossing paths"), 3: _("Crossing paths again")}


class Trio:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.characters = InPlay.of(campaign).characters
        self.stored: dict[tuple[int, int], Phase] = {
            (each.character_id, each.number): each for each in campaign.phase_set.all()
        }

    @classmethod
    def of(cls, campaign: Campaign) -> "Trio":
        return InPlay.of(campaign).load(cls)

    @cached_property
    def cast(self) -> dict[str, Character]:
        """Those who take part, the oldest first."""
        active = sorted(InPlay.of(self.campaign).active.values(), key=lambda each: each.pk)
        party = [each for each in active if each.is_pc and not each.hidden]
        return {each.key: each for each in party[:MAX_CAST]}

    def phase(self, character: Character, number: int) -> Phase:
        blank = Phase(campaign=self.campaign, character=character, number=number, gone=False)
        return self.stored.get((character.pk, number), blank)

    def phases(self, character: Character) -> list[Phase]:
        return [self.phase(character, number) for number in NUMBERS]

    @cached_property
    def hosts(self) -> list[str]:
        """Those who have an adventure, or will have."""
        return [key for key, each in self.cast.items() if not self.phase(each, ADVENTURE).skipped]

    @cached_property
    def parts(self) -> dict[tuple[str, int], str]:
        """By a guest's key and phase, whose adventure it is in: as stored, or else as can be dealt now."""
        parts: dict[tuple[str, int], str] = {}
        lacking: dict[str, list[int]] = {key: [] for key in self.cast}
        for key, character in self.cast.items():
            for phase in self.phases(character)[1:]:
                if not phase.skipped and (phase.story or phase.host in self.hosts):
                    parts[key, phase.number] = phase.host
                elif not phase.skipped:
                    lacking[key].append(phase.number)
        ready = [key for key, each in self.cast.items() if self.phase(each, ADVENTURE).is_settled]
        taken = [(guest, host) for (guest, _number), host in parts.items()]
        wanted = {key: len(numbers) for key, numbers in lacking.items()}
        for guest, host in deal(wanted, self.hosts, ready, taken) if self.campaign.trio_open else ():
            parts[guest, lacking[guest].pop(0)] = host
        return parts

    def host_of(self, phase: Phase) -> Character | None:
        key = self.parts.get((phase.character.key, phase.number), phase.host if phase.story else "")
        return self.characters.get(key)

    def hosts_left_for(self, phase: Phase) -> list[Character]:
        """The adventures that are neither its character's own nor the one of their other phase."""
        key = phase.character.key
        had = {self.parts.get((key, number)) for number in NUMBERS if number != phase.number}
        return [self.cast[each] for each in self.hosts if each != key and each not in had]

    def lacks_guests(self, host: Character) -> bool:
        """Whether its adventure has none, and the others have no part left to be dealt."""
        others = [each for each in self.cast.values() if each != host]
        parts = [
            (each.key, phase.number)
            for each in others
            for phase in self.phases(each)[1:]
            if not phase.skipped
        ]
        return bool(others) and all(self.parts.get(part, host.key) != host.key for part in parts)

    def is_due(self, phase: Phase) -> bool:
        return self.campaign.trio_open and self.is_ready(phase)

    def is_ready(self, phase: Phase) -> bool:
        """To be written, whether or not anyone is being asked."""
        if phase.is_settled or phase.character.key not in self.cast:
            return False
        if phase.number == ADVENTURE:
            return True
        if host := self.host_of(phase):
            return bool(self.phase(host, ADVENTURE).story)
        # In a party of one or two it is a story of its own, which comes last in case another joins.
        earlier = self.phases(phase.character)[: phase.number - 1]
        return not self.hosts_left_for(phase) and all(each.is_settled for each in earlier)


@dataclass(frozen=True)
class VisiblePhase:
    member: Member
    trio: Trio
    phase: Phase

    @property
    def character(self) -> Character:
        return self.trio.characters[self.phase.character.key]

    @property
    def title(self) -> Words:
        return TITLES[self.phase.number]

    @property
    def state(self) -> str:
        if self.phase.is_settled:
            return "skipped" if self.phase.skipped else "written"
        return "due" if self.trio.is_due(self.phase) else "waiting"

    @cached_property
    def host(self) -> Character | None:
        host = self.trio.host_of(self.phase)
        return host if host and not host.deleted and host.sight(self.member) else None

    @property
    def adventure(self) -> str:
        """The story that it is a part in."""
        return self.trio.phase(self.host, ADVENTURE).story if self.host else ""

    @cached_property
    def guests(self) -> list["VisiblePhase"]:
        """Of an adventure: the parts that others have written in it."""
        if self.phase.number != ADVENTURE:
            return []
        written = [
            each for each in self.trio.stored.values() if each.host == self.character.key and each.story
        ]
        guests = [VisiblePhase(self.member, self.trio, each) for each in written]
        return [each for each in guests if not each.character.deleted and each.character.sight(self.member)]

    @property
    def lacks_guests(self) -> bool:
        is_told = self.phase.number == ADVENTURE and bool(self.phase.story)
        return is_told and self.member.campaign.trio_open and self.trio.lacks_guests(self.character)

    @property
    def awaited(self) -> list[Character]:
        """Those whose first adventure it waits for."""
        if self.state != "waiting" or not self.member.campaign.trio_open:
            return []
        if not self.trio.phase(self.character, ADVENTURE).is_settled:
            return [self.character]
        hosts = [self.host] if self.host else self.trio.hosts_left_for(self.phase)
        return [each for each in hosts if not self.trio.phase(each, ADVENTURE).story]

    @cached_property
    def rows(self) -> dict[str, str]:
        """The words of the sheet's aspects, by their ids, for a member who reads those."""
        creation, sheet = self.member.campaign.rules.game_creation, self.character.sheet
        return creation.aspects_on(sheet) if creation and self._reads_aspects else {}

    @property
    def aspect(self) -> str:
        """As the sheet has it today."""
        return self.rows.get(self.phase.row, self.phase.aspect) if self._reads_aspects else ""

    @property
    def on_sheet(self) -> bool:
        return self.phase.row in self.rows

    @property
    def values(self) -> dict[str, Any]:
        """What its writer starts from."""
        return {"story": self.phase.story, "aspect": self.aspect}

    @property
    def may_write(self) -> bool:
        is_running = self.member.campaign.trio_open and self.character.key in self.trio.cast
        is_theirs = self.character.sight(self.member) >= Sight.OWNER
        return is_running and is_theirs and self.state in ("due", "written")

    @property
    def is_asked(self) -> bool:
        """Of this member. A GM may write for anyone, and is asked for those whom nobody plays."""
        is_theirs = self.character.is_played_by(self.member)
        return self.state == "due" and (is_theirs or (self.member.is_gm and not self.character.has_player))

    @property
    def _reads_aspects(self) -> bool:
        return self.character.sight(self.member) >= Sight.SHEET


def phases_of(member: Member, character: Character) -> list[VisiblePhase]:
    trio = Trio.of(member.campaign)
    return [VisiblePhase(member, trio, phase) for phase in trio.phases(character)]


def phases_by_character(member: Member) -> dict[Character, list[VisiblePhase]]:
    """Of all who take part; once it is closed, only of those who wrote something."""
    found = {each: phases_of(member, each) for each in Trio.of(member.campaign).cast.values()}
    if member.campaign.trio_open:
        return found
    return {each: phases for each, phases in found.items() if any(one.phase.story for one in phases)}


def asked_of(member: Member) -> list[VisiblePhase]:
    return [each for phases in phases_by_character(member).values() for each in phases if each.is_asked]
