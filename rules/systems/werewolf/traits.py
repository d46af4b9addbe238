"""The game's names. The rule text leaves the lists open, so these are the usual ones."""

from django.utils.translation import pgettext_lazy

from rules.refusals import Words
from rules.vocabulary import Vocabulary

Group = tuple[Words, dict[str, Words]]

ATTRIBUTE_GROUPS: list[Group] = [
    (
        pgettext_lazy("werewolf", "Physical"),
        {
            "strength": pgettext_lazy("werewolf", "Strength"),
            "dexterity": pgettext_lazy("werewolf", "Dexterity"),
            "stamina": pgettext_lazy("werewolf", "Stamina"),
        },
    ),
    (
        pgettext_lazy("werewolf", "Social"),
        {
            "charisma": pgettext_lazy("werewolf", "Charisma"),
            "manipulation": pgettext_lazy("werewolf", "Manipulation"),
            "appearance": pgettext_lazy("werewolf", "Appearance"),
        },
    ),
    (
        pgettext_lazy("werewolf", "Mental"),
        {
            "perception": pgettext_lazy("werewolf", "Perception"),
            "intelligence": pgettext_lazy("werewolf", "Intelligence"),
            "wits": pgettext_lazy("werewolf", "Wits"),
        },
    ),
]
ABILITY_GROUPS: list[Group] = [
    (
        pgettext_lazy("werewolf", "Talents"),
        {
            "alertness": pgettext_lazy("werewolf", "Alertness"),
            "athletics": pgettext_lazy("werewolf", "Athletics"),
            "brawl": pgettext_lazy("werewolf", "Brawl"),
            "dodge": pgettext_lazy("werewolf", "Dodge"),
            "empathy": pgettext_lazy("werewolf", "Empathy"),
            "expression": pgettext_lazy("werewolf", "Expression"),
            "intimidation": pgettext_lazy("werewolf", "Intimidation"),
            "primal_urge": pgettext_lazy("werewolf", "Primal-Urge"),
            "streetwise": pgettext_lazy("werewolf", "Streetwise"),
            "subterfuge": pgettext_lazy("werewolf", "Subterfuge"),
        },
    ),
    (
        pgettext_lazy("werewolf", "Skills"),
        {
            "animal_ken": pgettext_lazy("werewolf", "Animal Ken"),
            "crafts": pgettext_lazy("werewolf", "Crafts"),
            "drive": pgettext_lazy("werewolf", "Drive"),
            "etiquette": pgettext_lazy("werewolf", "Etiquette"),
            "firearms": pgettext_lazy("werewolf", "Firearms"),
            "leadership": pgettext_lazy("werewolf", "Leadership"),
            "melee": pgettext_lazy("werewolf", "Melee"),
            "performance": pgettext_lazy("werewolf", "Performance"),
            "stealth": pgettext_lazy("werewolf", "Stealth"),
            "survival": pgettext_lazy("werewolf", "Survival"),
        },
    ),
    (
        pgettext_lazy("werewolf", "Knowledges"),
        {
            "computer": pgettext_lazy("werewolf", "Computer"),
            "enigmas": pgettext_lazy("werewolf", "Enigmas"),
            "investigation": pgettext_lazy("werewolf", "Investigation"),
            "law": pgettext_lazy("werewolf", "Law"),
            "linguistics": pgettext_lazy("werewolf", "Linguistics"),
            "medicine": pgettext_lazy("werewolf", "Medicine"),
            "occult": pgettext_lazy("werewolf", "Occult"),
            "politics": pgettext_lazy("werewolf", "Politics"),
            "rituals": pgettext_lazy("werewolf", "Rituals"),
            "science": pgettext_lazy("werewolf", "Science"),
        },
    ),
]
RESERVES: dict[str, Words] = {
    "willpower": pgettext_lazy("werewolf", "Willpower"),
    "rage": pgettext_lazy("werewolf", "Rage"),
    "gnosis": pgettext_lazy("werewolf", "Gnosis"),
}
FORMS: dict[str, Words] = {
    "homid": pgettext_lazy("werewolf", "Homid"),
    "glabro": pgettext_lazy("werewolf", "Glabro"),
    "crinos": pgettext_lazy("werewolf", "Crinos"),
    "hispo": pgettext_lazy("werewolf", "Hispo"),
    "lupus": pgettext_lazy("werewolf", "Lupus"),
}
PLACES: dict[str, Words] = {
    "tellurian": pgettext_lazy("werewolf", "Tellurian"),
    "umbra": pgettext_lazy("werewolf", "Umbra"),
    "stuck": pgettext_lazy("werewolf", "Stuck in the Gauntlet"),
}

ATTRIBUTES = {key: label for _group, labels in ATTRIBUTE_GROUPS for key, label in labels.items()}
ABILITIES = Vocabulary({key: label for _group, labels in ABILITY_GROUPS for key, label in labels.items()})
TRAITS = Vocabulary({**ATTRIBUTES, **ABILITIES.labels, **RESERVES})
