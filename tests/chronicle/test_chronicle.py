import pytest

from characters import actions as characters
from counters import actions as counters
from tests.cast import HIDDEN_NAME
from tests.play.game import Game, call


@pytest.fixture
def game(cast, dice):
    game = Game(cast, dice)
    game.start_session()
    game.session = f"sessions/{game.gm('get', game.path + 'sessions/')['results'][0]['id']}/"
    return game


def beats(game, person, path=""):
    found = call(person, "get", path or game.session)["chronicle"]
    return [(each["kind"], each["title"], each["text"]) for each in found]


def test_it_tells_a_session_to_each_reader_and_forgets_what_is_undone(game):
    cast, iara = game.cast, game.iara
    fight = game.start_conflict(game.open_scene("The bridge", game.captain, game.unseen))
    game.captain.hit(iara, 2).say(iara, "take_moderate", moderate="Split lip")
    game.captain.hit(iara, 1).say(iara, "take_mild", mild="A mistake").undo()
    fight.put(game.unseen, out=True)
    fight.put(game.captain, out=True)
    levels = [
        {"boxes": 1, "title": "The tide turns", "text": "Water."},
        {"boxes": 1, "title": "The ship sinks"},
    ]
    counter = counters.create_counter(cast.gm.member, {"name": "Storm", "kind": "event", "levels": levels})
    for _level in levels:
        counters.enter(cast.gm.member, [counters.Entry(counter.pk, "limited")])
    counters.settle_trigger(cast.gm.member, counter.pk, counter.order["main"][0], "revealed")
    iara.run_by(cast.gm).move("award", skill="stealth")
    assert beats(game, cast.owner) == [
        ("scene", "The bridge", ""),
        ("consequence", "Iara Valente", "Moderate: Split lip"),
        ("fell", "Toll captain", "Taken out"),
        ("counter", "Storm", "Closed"),
        ("trigger", "The tide turns", "Water."),
        ("advancement", "Iara Valente · Award a skill", "Stealth: Good +3 → Great +4"),
    ]
    secrets = set(beats(game, cast.gm)) - set(beats(game, cast.owner))
    assert secrets == {("fell", HIDDEN_NAME, "Taken out"), ("trigger", "The ship sinks", "")}
    assert "ship" not in cast.gm.pages.get(f"/{game.session}markdown/?as=any").text


def test_a_sheet_advances_once_it_is_approved_and_until_the_next_session(game):
    game.iara.write(skills={"art": 1})
    characters.approve(game.cast.gm.member, game.iara.id)
    game.gm("post", game.path + "session/end/")
    game.iara.write(skills={"art": 2})
    game.start_session()
    game.iara.write(skills={"art": 3})
    assert beats(game, game.cast.owner) == [("advancement", "Iara Valente", "Art Average +1 → Fair +2")]


def test_the_recap_heads_the_file_and_the_home_page_and_names_stay_text(game):
    cast = game.cast
    game.open_scene("<b>x</b> *[y](z)*")
    game.gm("patch", game.session, recap="They **ran**. <script>")
    assert game.refusal(game.gm, "patch", game.session, recap="Other", seen={"recap": ""}) == (
        409,
        "overtaken",
    )
    file = cast.owner.api.get(f"/api/v1/{game.session}markdown/", headers={"Accept": "text/markdown"})
    assert file["Content-Disposition"] == 'attachment; filename="the-salt-road-session-1.md"'
    title, _day, recap, scene = file.text.split("\n\n")
    assert (title, recap) == ("# The Salt Road: Session 1", "They **ran**. <script>")
    assert scene == "## \\<b\\>x\\</b\\> \\*\\[y\\](z)\\*\n"
    counters.create_counter(cast.gm.member, {"name": "Doom", "visibility": "hidden"})
    counters.create_counter(cast.gm.member, {"name": "Storm"})
    home = cast.owner.pages.get(cast.table + "home/").text
    words = ["They <strong>ran</strong>. &lt;script&gt;", "Iara Valente", "Storm", "Doom", HIDDEN_NAME]
    assert [each in home for each in words] == [True, True, True, False, False]
