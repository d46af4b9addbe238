"""What a table remembers is its own reader's, in their language, and only of itself."""

from dataclasses import replace

from django.utils import translation

from rules.play import Aspect, Table
from rules.play.picks import pick_aspect
from rules.systems.fatebr import ladder
from tests.rules.actors import actor

ANA = actor("ana", player="olga")
TRAP = Aspect("trap", "A trap", public=False)
TABLE = Table({}, {"ana": ANA}, str, [TRAP, Aspect("fog", "Fog")])


def test_one_exchange_does_not_hear_for_another():
    deaf, other = TABLE.hearing(lambda speaker: False), TABLE.hearing(lambda speaker: True)
    assert [table.said("ana", "Run!") for table in (deaf, other, TABLE)] == ["", "Run!", "Run!"]


def test_a_changed_table_remembers_nothing():
    assert pick_aspect(TABLE, [TRAP]).choices == {"trap": "A trap"}
    assert pick_aspect(replace(TABLE, is_gm=False), [TRAP]).choices == {"trap": "a secret aspect"}
    assert [each.ref for each in TABLE.aspects_for(ANA)] == ["fog"]
    assert replace(TABLE, placed=[]).aspects_for(ANA) == []


def test_an_aspect_is_listed_as_it_is_given():
    for text in "A trap", "A pit", "A net":
        assert pick_aspect(TABLE, [replace(TRAP, text=text)]).choices == {"trap": text}


def test_each_language_has_its_own_words():
    def words(language):
        with translation.override(language):
            return pick_aspect(TABLE, [TRAP]).groups["trap"], ladder.name(3)

    assert [words("en"), words("pt-br")] == [("Scene", "Good +3"), ("Cena", "Bom +3")]
