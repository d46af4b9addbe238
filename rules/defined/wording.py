"""A defined game's own words, where the rest of Destino asks a `System` for them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from rules.definitions import fields as kinds
from rules.definitions.checked import CheckedGame
from rules.definitions.game import Game
from rules.definitions.parts import words
from rules.play.features import SESSIONS, SessionWords
from rules.reference import Topic
from rules.refusals import Words
from rules.vocabulary import Vocabulary


def vocabulary_of(game: CheckedGame) -> Vocabulary:
    """Its fields and traits. Where types of sheet name one differently, the first does."""
    labels: dict[str, Words] = {}
    for sheet in game.sheets.values():
        for field in sheet.added.values():
            for each in field.traits if isinstance(field, kinds.Ratings) else [field]:
                labels.setdefault(each.key, each.name)
    return Vocabulary(labels)


def _numbered(name: Words) -> str:
    return f"{str(name).replace('%', '%%')} %d"


def session_words(game: Game) -> SessionWords:
    """A name of the game's own stands apart in each phrase, where no language has to bend it."""
    refreshes = any(each.at == "session_start" for each in game.resets)
    usual = SESSIONS if refreshes else replace(SESSIONS, latecomer="")
    if not game.words.session:
        return usual
    name = words(game.words.session)
    return replace(
        usual,
        numbered=lazy(_numbered, str)(name),
        start=format_lazy(_("{name}: start"), name=name),
        end=format_lazy(_("{name}: end"), name=name),
        between=format_lazy(_("{name}: not started"), name=name),
    )


def topics(game: Game) -> Iterator[Topic]:
    for each in game.help:
        yield Topic(words(each.title), _paragraphs(words(each.text)))
    for roll in game.rolls:
        rows = [(each.name, words(each.text)) for each in (*roll.outcomes, *roll.flags) if each.text]
        rows += [(each.name, words(each.hint)) for each in roll.options if each.hint]
        if rows or roll.hint:
            yield Topic(roll.name, _paragraphs(words(roll.hint)), rows)


def _paragraphs(text: Words) -> list[str]:
    return [each.strip() for each in re.split(r"\n\s*\n", str(text)) if each.strip()]
