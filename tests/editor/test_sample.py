"""The sample sheet beside the editor's forms."""

from urllib.parse import urlencode

from campaigns.models import Event
from characters.models import Character
from destino.editor.sample import Sample

FIELDS = "sections.main.fields"


def sample_of(editor):
    return Sample(editor.member, editor.gm.pages.session, editor.draft.rules)


def test_derived_numbers_follow_and_the_campaign_stores_nothing(editor):
    events = Event.objects.count()
    assert editor.on_sample("edit/", path=["stats", "str"], value="3").status_code == 204
    assert sample_of(editor).sheet["guard"] == 13
    assert "10 + Strength (3)" in editor.page()
    assert (Event.objects.count(), Character.objects.count(), editor.draft.pk) == (events, 0, None)
    editor.gm.click(editor.url("game-clear-sample"))
    assert sample_of(editor).sheet["guard"] == 10


def test_each_kind_of_control_works(editor):
    editor.send(FIELDS, "harm-pool")
    editor.send(FIELDS, "harm-wounds", levels="Hurt, Down", marks="Тяжёлая, Bruise")
    editor.send(FIELDS, "ratings", label="Skills", traits="Ride", style="ranks")
    editor.on_sample("tracks/harm/", box=2, marked="on")
    editor.on_sample("pools/hit_points/", by=-1)
    editor.on_sample("wounds/wounds/", wound="B", marked="on")
    editor.on_sample("ratings/skills/", trait="ride", rank=2)
    for name in "Rope", "Lamp":
        editor.on_sample("rows/gear/", name=name)
    editor.on_sample(f"rows/gear/{sample_of(editor).sheet['gear'][0]['id']}/clear/")
    sheet = sample_of(editor).sheet
    assert (sum(sheet["harm"]), sheet["hit_points"], sheet["wounds"], sheet["skills"]) == (
        1,
        9,
        "B",
        {"ride": 2},
    )
    assert [row["name"] for row in sheet["gear"]] == ["Lamp"]
    assert "Ride" in editor.gm.pages.get(editor.url("game-sample", "ratings/skills/")).text


def test_what_a_sample_cannot_do_is_refused(editor):
    assert editor.on_sample("edit/", path=["stats", "str"], value="99").status_code == 400
    assert editor.on_sample("delete/").status_code == 409
    assert editor.on_sample("nothing/").status_code == 404
    assert editor.on_sample("pools/harm/", by=1).status_code == 404


def test_a_click_on_a_roll_opens_it_in_the_editor(editor):
    response = editor.gm.pages.get(editor.url("game-sample", "moves/act/"))
    assert response["HX-Redirect"] == editor.url() + "?place=rolls.act"
    with_open_form = editor.gm.pages.get(editor.url("game-sample", "moves/act/"), {"unsent": "place=turns"})
    assert with_open_form.status_code == 409


def test_it_shows_the_open_form_or_its_fault(editor):
    form = editor.form(FIELDS, "pool", label="Luck", start="3")
    assert "Luck" in editor.preview(form)
    assert editor.on_sample("pools/luck/", by=1, unsent=urlencode(form, doseq=True)).status_code == 204
    assert 'data-field="maximum"' in editor.preview(form | {"maximum": "1 +"})
    assert not editor.draft.has_changes


def test_a_value_is_not_read_as_another_kind(editor):
    editor.send(FIELDS, "pool", label="Luck")
    editor.on_sample("pools/luck/", by=1)
    editor.arrange(f"{FIELDS}.luck", do="remove")
    editor.send(FIELDS, "track", label="Luck")
    assert sample_of(editor).sheet["luck"] == [False] * 4


def test_each_type_of_sheet_has_its_own(editor):
    editor.send("sheets", "sheettype", label="Monster", used_for="npc")
    editor.send("sections", "section", label="Lair", sheets="monster")
    editor.send("sections.lair.fields", "text", label="Hoard")
    assert "Hoard" in editor.preview(sheet="monster")
    assert "Hoard" not in editor.preview(sheet="character")
    assert "character-0-hoard" in editor.page(place="sections.lair")


def test_the_session_stays_small(editor):
    editor.send(FIELDS, "text", label="Past", multiline="on")
    editor.send(FIELDS, "text", label="Future", multiline="on")
    assert editor.on_sample("edit/", path="past", value="a" * 4000).status_code == 204
    assert editor.on_sample("edit/", path="future", value="a" * 4000).status_code == 409
