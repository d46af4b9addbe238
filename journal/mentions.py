"""Whom a text names with `@`."""

import re
import unicodedata
from collections import defaultdict

from campaigns.access import members_of
from campaigns.models import Member
from characters.access import characters_for


def mentioned(writer: Member, text: str) -> list[str]:
    """The keys of members, and of characters that the writer can see. The longest name that fits wins."""
    if "@" not in text:
        return []
    names = _names(writer)
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    found = re.findall(rf"(?<![^\W_])@({choices})(?![^\W_])", _folded(text))
    return sorted({key for name in found for key in names[name]})


def _names(writer: Member) -> dict[str, set[str]]:
    """A first name does too, where only one has it."""
    members = members_of(writer.campaign)
    named = [*characters_for(writer).values_list("name", "key"), *((each.name, each.key) for each in members)]
    named += [(each.user.username, each.key) for each in members if each.user]
    whole, first = defaultdict(set), defaultdict(set)
    for name, key in named:
        whole[_folded(name)].add(key)
        first[_folded(name).partition(" ")[0]].add(key)
    return {name: keys for name, keys in first.items() if len(keys) == 1} | whole


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold().replace("ё", "е")
