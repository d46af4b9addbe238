"""All of a campaign's setup, as one member may see it."""

from django.utils.functional import cached_property

from campaigns.models import Member
from characters.models import Character
from journal.actions.features import features_for
from journal.models import Feature
from journal.pages.reading import VisiblePage
from journal.pages.targets import Directory
from journal.setup.trio import VisiblePhase, asked_of, phases_by_character
from scenes.access import issues_for
from scenes.actions.issues import game_creation
from scenes.models import Aspect, Issue


class VisibleSetup:
    def __init__(self, member: Member) -> None:
        game_creation(member)
        self.member = member

    @cached_property
    def issues(self) -> list[Aspect]:
        return issues_for(self.member)

    @property
    def issues_by_state(self) -> dict[str, list[Aspect]]:
        return {state: [each for each in self.issues if each.issue == state] for state in Issue.values}

    @property
    def faces(self) -> list[VisiblePage]:
        return [each for each in self._features if each.page.feature == Feature.FACE]

    @property
    def places(self) -> list[VisiblePage]:
        return [each for each in self._features if each.page.feature == Feature.PLACE]

    @cached_property
    def party(self) -> dict[Character, list[VisiblePhase]]:
        return phases_by_character(self.member)

    @property
    def phases(self) -> list[VisiblePhase]:
        return [each for phases in self.party.values() for each in phases]

    @property
    def asked(self) -> list[VisiblePhase]:
        return asked_of(self.member)

    @property
    def settled(self) -> int:
        return sum(each.phase.is_settled for each in self.phases)

    @cached_property
    def _features(self) -> list[VisiblePage]:
        directory = Directory(self.member)
        return [VisiblePage(directory, page, page) for page in features_for(self.member)]
