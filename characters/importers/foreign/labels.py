"""What a label seems to mean. Nothing else in a Fari sheet says so, and people translate and edit them.

The words are without case or accents: English, Portuguese, Russian, German, Italian, Spanish and French.
"""

import re
import unicodedata

from rules.vocabulary import fold

Meanings = dict[str, str]  # each a pattern for the start of a word; the first to match wins

SECTIONS: Meanings = {
    "aspects": "aspec|aspek|aspett|аспект",
    "stunts": "stunt|facanha|proeza|talent|prouesse|трюк",
    "extras": "extra|дополнени|экстр[аы]$",
    "consequences": "consequen|konsequenz|conseguenz|consecuenc|последстви",
    "skills": "skill|approach|pericia|abordage|habilidad|навык|подход|умени|fertigkeit|methode"
    "|abilita|approcc|estilos|competence",
    "stress": "stress|estres|стресс",
}
ASPECTS: Meanings = {
    "high_concept": "concept|conceito|концеп|konzept|concett",
    "trouble": "trouble|dificuldade|problem|complicac|проблем|dilem",
}
LEVELS: Meanings = {
    "extreme": "extrem|estrem|экстрем|крайн|8$",
    "severe": "sever|grave|schwer|тяжел|серьез|6$",
    "moderate": "moder|mitt|средн|умерен|4$",
    "mild": "mild|minor|suave|leve|leicht|lieve|leger|легк|2$",
}
HARMS: Meanings = {
    "physical": "physical|physisch|fisic|физическ|korper|physique",
    "mental": "mental|ментал|психическ|душевн|geist",
}
OTHERS: Meanings = {
    "refresh": "refresh|recarga|обновлени|erholung|recupero|restauration",
    "fate_points": "fate|destin|судьб|fato$|schicksal",
    "notes": "notes?$|notas?$|anotac|заметки|notiz",
    "description": "descri|описани|beschreibung",
}
GEAR: Meanings = {
    "weapons": "weapons?$|arm[ae]s?$|armi$|оружие$|waffen?$",
    "armour": "armou?rs?$|armaduras?$|armatur[ae]$|armures?$|броня$|доспехи?$|rustung(en)?$",
}
# Labels of texts that may list several things, and are the name of none.
ANY_GEAR = (
    "gear$|equip|invent|items?$|itens$|снаряжени|инвентар|ausrustung|text|biogra|power|and$|or$|e$|и$|"
    + "|".join([SECTIONS["stunts"], SECTIONS["extras"], OTHERS["notes"], OTHERS["description"]])
)
# Words that name a place on a blank sheet, and say nothing of the character.
FILLER = (
    "other|outr|altr|otr|autre|free|livre|libre|frei|weiter|друг|свобод"
    "|high$|principal|main$|rela[tcz]|отношени|[0-9]+$"
)


def words(label: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(unicodedata.normalize("NFKC", label[:200])))


def meaning(label: str, among: Meanings) -> str:
    found = words(label)
    return next((key for key, start in among.items() if any(re.match(start, word) for word in found)), "")


def is_stock(label: str, *among: str) -> bool:
    """Whether it is only a blank sheet's own words, such as "Other aspect" or "Stunt #2"."""
    return all(re.match("|".join([FILLER, *among]), word) for word in words(label))


def type_of(record: dict[str, object]) -> str:
    """A block's or an item's, however it is spelt."""
    return "".join(words(str(record.get("type"))))
