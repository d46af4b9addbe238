"""Two GMs change the game at once."""

import pytest

from campaigns import games
from campaigns.actions import store_draft
from campaigns.models import Role
from destino.editor.saving.questions import Question
from rules.definitions import file
from rules.definitions.merging import Merge
from tests.cast import Person, refusal, seat
from tests.game_changes.tables import (
    GAME,
    adding,
    changed,
    dropping,
    rolling,
    rules_of,
    save,
    saying,
    setting,
)
from tests.table.play import undo

SCENE, ROUND, END = ({"at": at, "field": "hp"} for at in ("scene", "round", "session_end"))


def reversing(game):
    game["sections"][0]["fields"].reverse()


def resetting(*rows):
    return lambda game: game.setdefault("resets", []).extend(rows)


def merge(mine, theirs, base=GAME, **more):
    texts = base, changed(mine, text=base), changed(theirs, text=base)
    return Merge(*map(file.read, texts), **more)


@pytest.fixture
def second(cast):
    return seat(cast.gm, Person("gus"), Role.GM)


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (adding("pool", "luck"), adding("text", "motto")),
        (setting("hp", label="Vigour"), setting("hp", maximum=9)),
        (dropping("coins"), rolling("dare", total="die")),
        (dropping("coins"), dropping("coins", "cuts")),
        (reversing, setting("stress", boxes=9)),
        (setting("stress", boxes=9), reversing),
        (resetting(SCENE), resetting(ROUND)),
        (saying(name="Brine"), saying(name="Brine")),
    ],
)
def test_changes_to_different_things_are_both_kept(mine, theirs):
    merged = merge(mine, theirs)
    assert merged.clashes == []
    assert file.from_data(merged.data) == file.read(changed(theirs, mine))


@pytest.mark.parametrize(
    ("mine", "theirs", "place"),
    [
        (setting("hp", label="Vigour"), setting("hp", label="Grit"), "sections.body.fields.hp.label"),
        (setting("coins", high=9), dropping("coins"), "sections.story.fields.coins"),
        (setting("coins", high=9), setting("coins", kind="die"), "sections.story.fields.coins"),
        (adding("pool", "luck", start=1), adding("pool", "luck", maximum=3), "sections.body.fields.luck"),
        (saying(name={"en": "Brine"}), saying(name="Spray"), "name"),
        (saying(resets=[ROUND]), saying(resets=[END]), "resets"),
    ],
)
def test_changes_to_the_same_thing_clash_until_one_is_chosen(mine, theirs, place):
    base = changed(resetting(SCENE))
    assert [each.place for each in merge(mine, theirs, base).unsettled] == [place]
    for side, edit in ("mine", mine), ("theirs", theirs):
        merged = merge(mine, theirs, base, keep={place: side})
        assert (merged.unsettled, file.from_data(merged.data)) == ([], file.read(changed(edit, text=base)))


@pytest.mark.parametrize(
    ("mine", "theirs", "told"),
    [
        (
            setting("fate", seen_by="sheet"),
            setting("fate", seen_by="owner"),
            ("Whoever may read", "Its player"),
        ),
        (dropping("coins"), setting("coins", hint="Silver"), ("", "Hint: Silver")),
        (
            saying(name={"en": "Salt", "pt": "Sal"}),
            saying(name={"en": "Salt", "pt": "Sais"}),
            ("Sal", "Sais"),
        ),
        (saying(resets=[ROUND]), saying(resets=[END]), ("end of a round", "end of a session")),
    ],
)
def test_a_clash_is_told_in_the_words_of_the_editor(mine, theirs, told):
    base = changed(resetting(SCENE), saying(name={"en": "Salt"}))
    [clash] = merge(mine, theirs, base).clashes
    question = Question.about(clash, *(file.read(changed(each, text=base)) for each in (mine, theirs)))
    for words, side in zip(told, (question.mine, question.theirs), strict=True):
        assert words in side if words else side == ""


def test_a_draft_is_saved_with_what_was_saved_meanwhile(cast, second):
    store_draft(second.member, changed(adding("pool", "luck")))
    save(cast, changed(saying(name="Brine")))
    page = second.pages.get(cast.table + "game/review/")
    assert "both are kept" in page.text
    saved = second.click(cast.table + "game/review/", {"seen": page.context["proposal"].tag})
    assert saved["HX-Redirect"] == cast.table
    assert rules_of(cast).text == changed(adding("pool", "luck"), saying(name="Brine"))
    second.member.campaign.refresh_from_db()
    assert not games.draft_of(second.member).has_changes


def test_a_draft_does_not_bring_back_a_save_that_was_undone(cast, second):
    event = save(cast, text := changed(saying(name="Brine")))
    store_draft(second.member, changed(adding("pool", "luck"), text=text))
    undo(cast, event)
    assert second.api.post(cast.route("game/draft/save/"), {}).status_code == 200
    assert rules_of(cast).text == changed(adding("pool", "luck"))


def test_a_clash_shows_both_and_waits_for_a_choice(cast, second):
    store_draft(second.member, changed(setting("hp", label="Vigour"), adding("pool", "luck")))
    save(cast, changed(setting("hp", label="Grit"), saying(name="Brine")))
    draft, place = second.api.get(cast.route("game/draft/")).json(), "sections.body.fields.hp.label"
    assert draft["clashes"] == [
        {"place": place, "title": "Body › Vigour › Name", "mine": "Vigour", "theirs": "Grit"}
    ]
    assert (draft["base"], draft["current"], draft["impact"]) == (2, 3, None)
    for route in "save", "settle":
        assert refusal(second.api.post(cast.route(f"game/draft/{route}/"), {})) == (409, "clash")
    page = second.pages.get(cast.table + "game/review/").text
    assert all(words in page for words in ("Vigour", "Grit", f"keep:{place}"))
    second.click(cast.table + "game/review/settle/", {"seen": draft["tag"], f"keep:{place}": "mine"})
    assert rules_of(cast).vocabulary.label("hp") == "Grit"
    assert second.api.post(cast.route("game/draft/save/"), {}).json()["version"] == 4
    assert rules_of(cast).text == changed(
        setting("hp", label="Vigour"), adding("pool", "luck"), saying(name="Brine")
    )


def test_what_was_reviewed_is_what_is_saved(cast, second):
    for overtake in (
        lambda: save(cast, changed(saying(name="Brine"))),
        lambda: store_draft(second.member, changed(setting("fate", seen_by="everyone"))),
    ):
        tag = second.api.put(cast.route("game/draft/"), {"text": changed(adding("pool", "luck"))}).json()[
            "tag"
        ]
        overtake()
        assert refusal(second.api.post(cast.route("game/draft/save/"), {"seen": tag})) == (409, "overtaken")
        assert second.click(cast.table + "game/review/", {"seen": tag}).status_code == 409


def test_changes_that_break_each_other_are_explained_and_either_whole_can_be_kept(cast, second):
    store_draft(second.member, mine := changed(setting("guard", formula="coins")))
    save(cast, changed(dropping("coins")))
    assert "sections.body.fields.guard.formula" in second.pages.get(cast.table + "game/review/").text
    assert refusal(second.api.post(cast.route("game/draft/save/"), {})) == (400, "bad_formula")
    settled = second.api.post(cast.route("game/draft/settle/"), {"keep": {"*": "mine"}}).json()
    assert (settled["text"], settled["base"], settled["fault"]) == (mine, 3, None)


def test_a_choice_can_be_taken_back_with_the_words_that_it_dropped(cast, second):
    store_draft(second.member, mine := changed(setting("hp", label="Vigour"), adding("pool", "luck")))
    save(cast, changed(setting("hp", label="Grit")))
    keep = {"sections.body.fields.hp.label": "theirs"}
    assert "Vigour" not in second.api.post(cast.route("game/draft/settle/"), {"keep": keep}).json()["text"]
    draft = second.api.post(cast.route("game/draft/take-back/")).json()
    assert (draft["text"], draft["base"], len(draft["clashes"])) == (mine, 2, 1)
