"""A GM's draft as it would be saved now: with whatever has been saved since it was begun."""

import hashlib
import re
from collections.abc import Mapping

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.games import current_definition, draft_of, game_for
from campaigns.models import Member
from destino.editor.impact import Impact
from destino.editor.saving.questions import Question
from rules.defined import DefinedGame
from rules.definitions import file
from rules.definitions.merging import Merge, Side
from rules.refusals import Invalid, Refusal, Refused

EVERYTHING = "*"  # the place of a clash between the two games as wholes


class Proposal:
    def __init__(self, member: Member, keep: Mapping[str, Side] | None = None) -> None:
        """`keep` says whose to keep at each place where both have changed the same thing."""
        self.member, self.keep = member, keep or {}
        self.current, self.draft = current_definition(member), draft_of(member)

    @property
    def tag(self) -> str:
        """Stands for all that its review shows of the two games."""
        return hashlib.sha256(f"{self.current.key} {self.draft.text}".encode()).hexdigest()[:32]

    def check_seen(self, tag: str | None) -> None:
        if tag not in (None, self.tag):
            raise Refused(
                _("The game or your draft has changed since you looked. Look again."), code="overtaken"
            )

    @cached_property
    def merge(self) -> Merge:
        return Merge(self.draft.base.rules.game, self.draft.rules.game, self.current.rules.game, self.keep)

    @cached_property
    def questions(self) -> list[Question]:
        """Those that `keep` leaves open."""
        if not self.draft.is_behind or self.keep.get(EVERYTHING):
            return []
        games = self.draft.rules.game, self.current.rules.game
        return [Question.about(each, *games) for each in self.merge.unsettled]

    @cached_property
    def rules(self) -> DefinedGame:
        """Or else a refusal: something is still to be chosen, or the result does not hold together."""
        if self.questions:
            sentence = _("Someone else has changed the same things. Choose what to keep first.")
            raise Refused(sentence, code="clash", places=[each.place for each in self.questions])
        try:
            return game_for(self.member.campaign, self._text())
        except Invalid as refusal:
            raise file.with_place(refusal) from refusal

    @cached_property
    def _reviewed(self) -> Impact | Refusal:
        try:
            return Impact(self.member, self.rules)
        except Refusal as refusal:
            return refusal

    @property
    def impact(self) -> Impact | None:
        return self._reviewed if isinstance(self._reviewed, Impact) else None

    @property
    def fault(self) -> Invalid | None:
        """Each game held together by itself, but one may use a field that the other has removed."""
        return self._reviewed if isinstance(self._reviewed, Invalid) else None

    @property
    def is_the_same(self) -> bool:
        return self.impact is not None and self.rules.text == self.current.text

    def _text(self) -> str:
        draft, whole = self.draft, self.keep.get(EVERYTHING)
        if whole or not draft.is_behind:
            return self.current.text if whole == "theirs" else draft.text
        game = file.from_data(self.merge.data)
        # Only one text's comments can be kept, and the editor writes none.
        has_own_comments = _comments(draft.text) != _comments(draft.base.text)
        return file.write(game, over=draft.text if has_own_comments else self.current.text)


def _comments(text: str) -> list[str]:
    return re.findall(r"^\s*(#.*)", text, re.MULTILINE)
