"""How the inputs of a move are laid out in its dialog, given what was filled in before it opened."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from campaigns.controls import Dialog
from rules.inputs import Choice, Input, Name
from rules.play.picks import Pick
from rules.play.prompts import Given
from rules.refusals import Words


class AimedAttack(Dialog):
    """Its target is known, so it leads with the buttons that roll: see scenes/attack.html."""

    @property
    def likely(self) -> dict[str, Words]:
        """Of a long list of traits, the usual one and those on the sheet."""
        if (buttons := self.buttons) is None:
            return {}
        if not (buttons.is_long_list and isinstance(trait := buttons.input, Name)):
            return dict(buttons.choices)
        kept = {buttons.value, *trait.ranks}
        return {key: label for key, label in buttons.choices.items() if key in kept} or dict(buttons.choices)

    @property
    def unlikely(self) -> dict[str, Words]:
        choices, likely = self.buttons.choices if self.buttons else {}, self.likely
        return {key: label for key, label in choices.items() if key not in likely}


def showing_chosen(inputs: Sequence[Input], initial: Given) -> list[Input]:
    """What was pointed at is shown as chosen, rather than asked for again or folded away."""
    return [
        replace(each, as_buttons=False, folded=False) if _is_chosen(each, initial) else each
        for each in inputs
    ]


def asking_trait(inputs: Sequence[Input]) -> list[Input]:
    """Where a trait is all that is left to choose, choosing it rolls. The likeliest comes first."""
    traits = [each for each in inputs if isinstance(each, Name) and not each.folded]
    if len(traits) != 1 or any(isinstance(each, Choice) and each.as_buttons for each in inputs):
        return list(inputs)
    [trait] = traits
    offered = sorted(trait.offered, key=lambda key: key != trait.default)
    return [replace(trait, offered=offered, as_buttons=True) if each is trait else each for each in inputs]


def without_absent(inputs: Sequence[Input], initial: Given) -> list[Input]:
    """Less the NPCs in no scene and their aspects, unless that leaves nothing."""

    def present(pick: Pick) -> Pick:
        kept = initial.get(pick.key)
        choices = {key: label for key, label in pick.choices.items() if key == kept or key not in pick.absent}
        return replace(pick, choices=choices or pick.choices)

    return [present(each) if isinstance(each, Pick) else each for each in inputs]


def _is_chosen(each: Input, initial: Given) -> TypeGuard[Pick]:
    return isinstance(each, Pick) and initial.get(each.key) in each.meanings
