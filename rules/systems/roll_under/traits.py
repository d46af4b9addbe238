"""The eight attributes and the sample skills. The source gives three base attributes; the rest are ours."""

from dataclasses import dataclass

from django.utils.translation import pgettext_lazy

from rules.refusals import Words
from rules.vocabulary import Vocabulary

ATTRIBUTES = {
    "strength": pgettext_lazy("roll-under", "Strength"),
    "constitution": pgettext_lazy("roll-under", "Constitution"),
    "dexterity": pgettext_lazy("roll-under", "Dexterity"),
    "agility": pgettext_lazy("roll-under", "Agility"),
    "intelligence": pgettext_lazy("roll-under", "Intelligence"),
    "willpower": pgettext_lazy("roll-under", "Willpower"),
    "perception": pgettext_lazy("roll-under", "Perception"),
    "charisma": pgettext_lazy("roll-under", "Charisma"),
}
AVERAGE = 2
HIGHEST = 99  # far past the 8 of creation, for demons and lorries


@dataclass(frozen=True)
class Sample:
    label: Words
    base: str
    combat: bool = False


GROUPS: list[tuple[Words, dict[str, Sample]]] = [
    (
        pgettext_lazy("roll-under", "Animals"),
        {
            "taming": Sample(pgettext_lazy("roll-under", "Taming"), "charisma"),
            "animal_care": Sample(pgettext_lazy("roll-under", "Animal Care"), "charisma"),
            "riding": Sample(pgettext_lazy("roll-under", "Riding"), "agility"),
        },
    ),
    (
        pgettext_lazy("roll-under", "Melee weapons"),
        {
            "swords": Sample(pgettext_lazy("roll-under", "Swords"), "dexterity", combat=True),
            "axes": Sample(pgettext_lazy("roll-under", "Axes"), "dexterity", combat=True),
            "daggers": Sample(pgettext_lazy("roll-under", "Daggers"), "dexterity", combat=True),
            "spears": Sample(pgettext_lazy("roll-under", "Spears"), "dexterity", combat=True),
        },
    ),
    (
        pgettext_lazy("roll-under", "Arts"),
        {
            "painting": Sample(pgettext_lazy("roll-under", "Painting"), "dexterity"),
            "sculpture": Sample(pgettext_lazy("roll-under", "Sculpture"), "dexterity"),
            "singing": Sample(pgettext_lazy("roll-under", "Singing"), "charisma"),
            "writing": Sample(pgettext_lazy("roll-under", "Writing"), "intelligence"),
            "ballet": Sample(pgettext_lazy("roll-under", "Ballet"), "agility"),
            "tango": Sample(pgettext_lazy("roll-under", "Tango"), "agility"),
            "salsa": Sample(pgettext_lazy("roll-under", "Salsa"), "agility"),
            "waltz": Sample(pgettext_lazy("roll-under", "Waltz"), "agility"),
            "flute": Sample(pgettext_lazy("roll-under", "Flute"), "dexterity"),
            "violin": Sample(pgettext_lazy("roll-under", "Violin"), "dexterity"),
            "guitar": Sample(pgettext_lazy("roll-under", "Guitar"), "dexterity"),
        },
    ),
    (
        pgettext_lazy("roll-under", "Unarmed combat"),
        {
            "street_fighting": Sample(pgettext_lazy("roll-under", "Street Fighting"), "agility", combat=True),
            "kung_fu": Sample(pgettext_lazy("roll-under", "Kung Fu"), "agility", combat=True),
            "karate": Sample(pgettext_lazy("roll-under", "Karate"), "agility", combat=True),
            "aikido": Sample(pgettext_lazy("roll-under", "Aikido"), "agility", combat=True),
        },
    ),
    (
        pgettext_lazy("roll-under", "Sciences"),
        {
            "mathematics": Sample(pgettext_lazy("roll-under", "Mathematics"), "intelligence"),
            "physics": Sample(pgettext_lazy("roll-under", "Physics"), "intelligence"),
            "chemistry": Sample(pgettext_lazy("roll-under", "Chemistry"), "intelligence"),
            "history": Sample(pgettext_lazy("roll-under", "History"), "intelligence"),
            "geography": Sample(pgettext_lazy("roll-under", "Geography"), "intelligence"),
        },
    ),
    (
        pgettext_lazy("roll-under", "Computing"),
        {
            "internet": Sample(pgettext_lazy("roll-under", "Internet"), "intelligence"),
            "computer_use": Sample(pgettext_lazy("roll-under", "Computer Use"), "intelligence"),
            "programming": Sample(pgettext_lazy("roll-under", "Programming"), "intelligence"),
            "hacking": Sample(pgettext_lazy("roll-under", "Hacking"), "intelligence"),
        },
    ),
    (
        pgettext_lazy("roll-under", "Occultism"),
        {
            "vampires": Sample(pgettext_lazy("roll-under", "Vampires"), "intelligence"),
            "angels": Sample(pgettext_lazy("roll-under", "Angels"), "intelligence"),
            "demons": Sample(pgettext_lazy("roll-under", "Demons"), "intelligence"),
            "spirit_world": Sample(pgettext_lazy("roll-under", "Spirit World"), "intelligence"),
            "hell": Sample(pgettext_lazy("roll-under", "Hell"), "intelligence"),
            "heaven": Sample(pgettext_lazy("roll-under", "Heaven"), "intelligence"),
            "magic_theory": Sample(pgettext_lazy("roll-under", "Magic Theory"), "intelligence"),
            "rituals": Sample(pgettext_lazy("roll-under", "Rituals"), "intelligence"),
            "astrology": Sample(pgettext_lazy("roll-under", "Astrology"), "intelligence"),
            "tarot": Sample(pgettext_lazy("roll-under", "Tarot"), "intelligence"),
        },
    ),
    (
        pgettext_lazy("roll-under", "Manipulation"),
        {
            "fast_talk": Sample(pgettext_lazy("roll-under", "Fast Talk"), "charisma"),
            "seduction": Sample(pgettext_lazy("roll-under", "Seduction"), "charisma"),
            "intimidation": Sample(pgettext_lazy("roll-under", "Intimidation"), "willpower"),
            "interrogation": Sample(pgettext_lazy("roll-under", "Interrogation"), "willpower"),
            "torture": Sample(pgettext_lazy("roll-under", "Torture"), "willpower"),
            "bargaining": Sample(pgettext_lazy("roll-under", "Bargaining"), "charisma"),
        },
    ),
]
SAMPLES = {key: sample for _group, samples in GROUPS for key, sample in samples.items()}

SKILLS = Vocabulary({key: sample.label for key, sample in SAMPLES.items()})
TRAITS = Vocabulary({**SKILLS.labels, **ATTRIBUTES})
