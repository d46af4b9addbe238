"""The names of skills, approaches, stress tracks and the ladder's steps."""

from django.utils.translation import pgettext_lazy

from rules.vocabulary import Vocabulary, per_language, signed

SKILLS = {
    "academics": pgettext_lazy("Fate skill", "Academics"),
    "athletics": pgettext_lazy("Fate skill", "Athletics"),
    "burglary": pgettext_lazy("Fate skill", "Burglary"),
    "contacts": pgettext_lazy("Fate skill", "Contacts"),
    "crafts": pgettext_lazy("Fate skill", "Crafts"),
    "deceive": pgettext_lazy("Fate skill", "Deceive"),
    "drive": pgettext_lazy("Fate skill", "Drive"),
    "empathy": pgettext_lazy("Fate skill", "Empathy"),
    "fight": pgettext_lazy("Fate skill", "Fight"),
    "investigate": pgettext_lazy("Fate skill", "Investigate"),
    "lore": pgettext_lazy("Fate skill", "Lore"),
    "notice": pgettext_lazy("Fate skill", "Notice"),
    "physique": pgettext_lazy("Fate skill", "Physique"),
    "provoke": pgettext_lazy("Fate skill", "Provoke"),
    "rapport": pgettext_lazy("Fate skill", "Rapport"),
    "resources": pgettext_lazy("Fate skill", "Resources"),
    "shoot": pgettext_lazy("Fate skill", "Shoot"),
    "stealth": pgettext_lazy("Fate skill", "Stealth"),
    "will": pgettext_lazy("Fate skill", "Will"),
}
APPROACHES = {
    "careful": pgettext_lazy("Fate approach", "Careful"),
    "clever": pgettext_lazy("Fate approach", "Clever"),
    "flashy": pgettext_lazy("Fate approach", "Flashy"),
    "forceful": pgettext_lazy("Fate approach", "Forceful"),
    "quick": pgettext_lazy("Fate approach", "Quick"),
    "sneaky": pgettext_lazy("Fate approach", "Sneaky"),
}
# One for all three games, so that a trait brought from another of them is still translated.
TRAITS = Vocabulary(SKILLS | APPROACHES)

TRACKS = Vocabulary(
    {
        "physical": pgettext_lazy("stress", "Physical"),
        "mental": pgettext_lazy("stress", "Mental"),
        "stress": pgettext_lazy("Fate track", "Stress"),
    }
)

LADDER = {
    8: pgettext_lazy("Fate ladder", "Legendary"),
    7: pgettext_lazy("Fate ladder", "Epic"),
    6: pgettext_lazy("Fate ladder", "Fantastic"),
    5: pgettext_lazy("Fate ladder", "Superb"),
    4: pgettext_lazy("Fate ladder", "Great"),
    3: pgettext_lazy("Fate ladder", "Good"),
    2: pgettext_lazy("Fate ladder", "Fair"),
    1: pgettext_lazy("Fate ladder", "Average"),
    0: pgettext_lazy("Fate ladder", "Mediocre"),
    -1: pgettext_lazy("Fate ladder", "Poor"),
    -2: pgettext_lazy("Fate ladder", "Terrible"),
    -3: pgettext_lazy("Fate ladder", "Catastrophic"),
    -4: pgettext_lazy("Fate ladder", "Horrifying"),
}
TOP = max(LADDER)


@per_language
def on_ladder(value: int, bottom: int) -> str:
    """Past either end, the games leave the word to the table."""
    return f"{LADDER[value]} {signed(value)}" if bottom <= value <= TOP else signed(value)
