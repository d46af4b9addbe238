"""The twelve words for skills, difficulties and results."""

from django.utils.translation import pgettext_lazy

from rules.vocabulary import per_language, signed

LADDER = {
    8: pgettext_lazy("FateBR ladder", "Legendary"),
    7: pgettext_lazy("FateBR ladder", "Epic"),
    6: pgettext_lazy("FateBR ladder", "Fantastic"),
    5: pgettext_lazy("FateBR ladder", "Superb"),
    4: pgettext_lazy("FateBR ladder", "Great"),
    3: pgettext_lazy("FateBR ladder", "Good"),
    2: pgettext_lazy("FateBR ladder", "Fair"),
    1: pgettext_lazy("FateBR ladder", "Average"),
    0: pgettext_lazy("FateBR ladder", "Mediocre"),
    -1: pgettext_lazy("FateBR ladder", "Poor"),
    -2: pgettext_lazy("FateBR ladder", "Terrible"),
    -3: pgettext_lazy("FateBR ladder", "Abysmal"),
}
BOTTOM, TOP = min(LADDER), max(LADDER)


@per_language
def name(value: int) -> str:
    """A value past either end is that end's word and how far past, with the value itself after it."""
    step = min(max(value, BOTTOM), TOP)
    if step == value:
        return f"{LADDER[step]} {signed(value)}"
    return f"{LADDER[step]} {signed(value - step)} ({signed(value)})"
