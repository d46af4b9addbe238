from django.utils.translation import pgettext_lazy

from rules.vocabulary import Vocabulary

SKILLS = Vocabulary(
    {
        "melee": pgettext_lazy("FateBR skill", "Melee Weapons"),
        "shooting": pgettext_lazy("FateBR skill", "Projectile Weapons"),
        "burglary": pgettext_lazy("FateBR skill", "Burglary"),
        "art": pgettext_lazy("FateBR skill", "Art"),
        "athletics": pgettext_lazy("FateBR skill", "Athletics"),
        "brawl": pgettext_lazy("FateBR skill", "Brawl"),
        "science": pgettext_lazy("FateBR skill", "Science"),
        "lore": pgettext_lazy("FateBR skill", "Lore"),
        "contacts": pgettext_lazy("FateBR skill", "Contacts"),
        "drive": pgettext_lazy("FateBR skill", "Drive"),
        "deceit": pgettext_lazy("FateBR skill", "Deceit"),
        "empathy": pgettext_lazy("FateBR skill", "Empathy"),
        "engineering": pgettext_lazy("FateBR skill", "Engineering"),
        "might": pgettext_lazy("FateBR skill", "Might"),
        "stealth": pgettext_lazy("FateBR skill", "Stealth"),
        "intimidation": pgettext_lazy("FateBR skill", "Intimidation"),
        "investigation": pgettext_lazy("FateBR skill", "Investigation"),
        "gambling": pgettext_lazy("FateBR skill", "Gambling"),
        "fast_talk": pgettext_lazy("FateBR skill", "Fast Talk"),
        "leadership": pgettext_lazy("FateBR skill", "Leadership"),
        "occult": pgettext_lazy("FateBR skill", "Occult"),
        "pilot": pgettext_lazy("FateBR skill", "Pilot"),
        "sleight_of_hand": pgettext_lazy("FateBR skill", "Sleight of Hand"),
        "alertness": pgettext_lazy("FateBR skill", "Alertness"),
        "resources": pgettext_lazy("FateBR skill", "Resources"),
        "endurance": pgettext_lazy("FateBR skill", "Endurance"),
        "survival": pgettext_lazy("FateBR skill", "Survival"),
        "will": pgettext_lazy("FateBR skill", "Will"),
    }
)
