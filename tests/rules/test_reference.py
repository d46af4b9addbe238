import pytest
from django.utils import translation

from rules.systems import SYSTEMS


def text_of(system, **chosen):
    topics = SYSTEMS[system].reference(SYSTEMS[system].options(chosen))
    rows = [f"{term}: {meaning}" for topic in topics for term, meaning in topic.rows]
    return "\n".join([*(str(line) for topic in topics for line in topic.lines), *rows])


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_game_has_one_in_every_language(system):
    english = set(text_of(system).splitlines())
    assert len(english) > 10
    for language, same in ("pt-br", {"Extras: 3"}), ("ru", set()):  # the word is Portuguese too
        with translation.override(language):
            assert english & set(text_of(system).splitlines()) == english & same


@pytest.mark.parametrize(
    ("system", "chosen", "usual", "changed"),
    [
        ("fatebr", {"tie_hits": True}, "A tie is a miss", "A tie is a hit"),
        ("fatebr", {"dice": "d6-d6"}, "Roll 4dF", "d6 − d6"),
        ("fate-core", {"refresh": 5}, "Starting refresh: 3", "Starting refresh: 5"),
        ("fate-core", {"tracks": ["Wealth", "Honour"]}, "Physical", "Stress tracks: Wealth, Honour"),
        ("roll-under", {"strictly_under": True}, "target or less", "Roll under the target"),
        ("squad", {"scale": 2}, "absorb 2, 3, 4, 5", "absorb 4, 6, 8, 10"),
        ("werewolf", {"ones_cancel_tens": False}, "Each 1 cancels a whole 10", "Each 1 cancels a success"),
        ("werewolf", {"crinos_strength": 6}, "Crinos: Strength +4", "Crinos: Strength +6"),
    ],
)
def test_it_follows_the_campaigns_options(system, chosen, usual, changed):
    assert usual in text_of(system)
    assert usual not in text_of(system, **chosen)
    assert changed in text_of(system, **chosen)


def test_the_three_fate_games_each_tell_their_own_stress_rule():
    assert "takes one stress box" in text_of("fate-core")
    assert "any number of stress boxes" in text_of("fate-condensed")
    assert "need no treatment" in text_of("fate-accelerated")
