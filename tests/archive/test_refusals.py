"""Files that are not what an export gave. Each gets a sentence, and leaves nothing behind."""

import json
from copy import deepcopy
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile

import pytest
from PIL.WebPImagePlugin import WebPImageFile

from tests.archive.files import entries, exported, imported, packed, rows, upload, with_manifest, with_rows
from tests.characters.pictures import encoded
from tests.web.stage import everything_stored

GHOST = "0" * 12


@pytest.fixture
def refused(saga):
    def send(data, status=400):
        before = everything_stored()
        response = upload(saga.outsider, data if isinstance(data, bytes) else packed(data))
        assert response.status_code == status, response.text
        assert everything_stored() == before
        return response.json()["code"], response.json()["detail"]

    return send


def edited(files, table, path, value, **like):
    """With one value changed, in the first row that is `like` this."""
    found = rows(files, table)
    holder = next(row for row in found if like.items() <= row.items())
    *outer, last = path.split(".")
    for key in outer:
        holder = holder[next(iter(holder)) if key == "*" else key]
    holder[last] = deepcopy(value)
    return with_rows(files, table, found)


def test_a_cut_off_file(refused, files):
    data = packed(files)
    assert {refused(data[:length])[0] for length in (30, len(data) // 2, len(data) - 5)} == {"cut_off"}


def test_a_foreign_file(refused, files):
    other = {"manifest.json": '{"name": "A browser extension"}'}
    foreign = [b"", b"{}", encoded(), {}, {"mimetype": "text"}, other, with_manifest(files, version=0)]
    assert {refused(each)[0] for each in foreign} == {"not_an_archive"}


def test_a_newer_format_is_named_whatever_else_it_changes(refused):
    code, sentence = refused({"manifest.json": '{"format": "destino-campaign", "version": 7, "new": 1}'})
    assert (code, "version 7" in sentence) == ("newer_format", True)


def test_a_game_that_this_server_lacks(refused, files):
    code, sentence = refused(edited(files, "campaign", "system", "chess"))
    assert (code, "chess" in sentence) == ("unknown_system", True)


@pytest.mark.parametrize("name", ["../x", "/etc/x", "pictures/../../x", "..\\x", "C:x"])
def test_an_entry_outside_its_folder(refused, files, name):
    assert refused(files | {name: b""})[0] == "unsafe_archive"


def test_an_unusual_compression(refused, files):
    assert refused(packed(files, ZIP_BZIP2))[0] == "unusual_zip"


def test_blank_lines_are_taken_only_in_proportion_to_rows(refused, saga, files):
    assert "blank lines" in refused(files | {"events.jsonl": b" \r\n" * 1001 + files["events.jsonl"]})[1]
    airy = b"\n" * 1000 + files["events.jsonl"].replace(b"\n", b"\r\n" * 4)
    assert upload(saga.outsider, packed(files | {"events.jsonl": airy})).status_code == 201


def test_a_row_of_too_many_values_is_not_parsed(refused, files):
    assert "500000 values" in refused(files | {"members.jsonl": b"[" + b"[]," * 500_001})[1]


def test_too_many_entries(refused, monkeypatch):
    assert "20000" in refused(packed(dict.fromkeys(map(str, range(20_001)), b""), ZIP_STORED), 413)[1]
    # A directory too long for that many is not even read.
    monkeypatch.setattr("destino.archive.format.MAX_ENTRIES", 2)
    assert "entries" in refused({"x" * 3000: b""}, 413)[1]


def test_too_large_unpacked_is_refused_by_its_stated_size(refused):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("events.jsonl", b"")
        archive.filelist[0].file_size = 500 * 2**20 + 1
    assert refused(file.getvalue(), 413)[1] == "Unpacked, that archive is too large: the limit is 500 MB."


def test_too_large_a_body_is_refused_unread(saga):
    response = upload(saga.outsider, b"", **{"Content-Length": str(501 * 2**20)})
    assert (response.status_code, "500 MB" in response.text) == (413, True)


def test_a_spoilt_missing_or_shortened_entry_is_named(refused, files):
    stored = packed(files, ZIP_STORED)
    assert "events.jsonl: It cannot be unpacked" in refused(stored.replace(b"Stand aside", b"Stand apart"))[1]
    for name in "rolls.jsonl", "pictures/1-small.webp":
        assert f"{name}: It is missing" in refused({key: files[key] for key in files if key != name})[1]
    shortened = b"".join(files["events.jsonl"].splitlines(keepends=True)[:-1])
    assert "events.jsonl: The number of its rows" in refused(files | {"events.jsonl": shortened})[1]
    for line in b"[" * 5000, b"\xff", b"null", b'{"event": NaN}':
        assert "rolls.jsonl:1" in refused(files | {"rolls.jsonl": line})[1]


def test_only_the_pixels_of_a_small_webp_are_taken(refused, files):
    name = "pictures/1-large.webp"
    with_notes, huge = encoded("WEBP", xmp=b"<script>"), encoded("WEBP", size=(2561, 10))
    for data in b"<svg/>", encoded("PNG"), files[name] + b"<script>", files[name][:-9], with_notes, huge:
        assert name in refused(files | {name: data})[1]


def test_only_so_many_pictures_are_decoded_and_the_rest_are_judged_by_their_headers(
    saga, refused, files, monkeypatch
):
    decoded, load = [], WebPImageFile.load
    monkeypatch.setattr(WebPImageFile, "load", lambda image: decoded.append(image.size) or load(image))
    monkeypatch.setattr("destino.archive.pictures.MAX_DECODED", 1)
    assert imported(saga.outsider.user, packed(files)).campaign.pictures.count() > 1
    assert len(decoded) == 2  # both sizes of the first
    name = "pictures/2-large.webp"
    assert name in refused(files | {name: encoded("WEBP", size=(2561, 10))})[1]
    assert imported(saga.outsider.user, packed(files | {name: encoded("WEBP", size=(2560, 10))}))


def test_the_importer_takes_only_a_gms_seat(refused, files):
    assert "GMs" in refused(with_manifest(files, maker=rows(files, "members")[1]["key"]))[1]


EDITS = [
    ("campaign", "chosen_options.stress_boxes", 10**8, {}),
    ("campaign", "last_event", 3, {}),
    ("campaign", "mood", "disco", {}),
    ("campaign", "cover", 99, {}),
    ("campaign", "created_at", "0001-01-01T00:00:00Z", {}),
    ("members", "role", "owner", {}),
    ("members", "user", 1, {}),
    ("characters", "name", "", {}),
    ("characters", "name", "a\0b", {}),
    ("characters", "owner", GHOST, {}),
    ("characters", "portrait", 99, {}),
    ("characters", "values.fate_points", "many", {}),
    ("characters", "values.skills.pilot", 10**8, {}),
    ("characters", "values.aspects", [{"id": '"><script>', "text": "x"}], {}),
    ("characters", "values.consequences.mild.free_uses", [GHOST], {}),
    ("characters", "values.consequences", {"mild": {}}, {}),
    ("characters", "custom_fields", [{"key": "notes"}], {}),
    ("aspects", "text", "", {}),
    ("conflicts", "order", [GHOST], {}),
    ("exchanges", "state", {"who": 1}, {}),
    ("counters", "levels.*.boxes", 10**8, {}),
    ("counters", "levels", {}, {}),
    ("posts", "html", "<script>alert(1)</script>", {}),
    ("posts", "whisper_to", [GHOST], {}),
    ("posts", "tracks.gauges.physical_stress.value", 3, {"removed": False}),
    ("rolls", "result.throws", 5, {}),
    ("events", "kind", "dragon.slain", {}),
    ("events", "subject", GHOST, {"kind": "scene.opened"}),
    ("events", "secret.before.campaign_id", 1, {"kind": "scene.opened"}),
    ("events", "secret.before.id", 1, {"kind": "scene.opened"}),
    ("events", "secret.before.state", "ajar", {"kind": "scene.opened"}),
    ("events", "secret.before.levels", {GHOST: {}}, {"kind": "counter.changed"}),
    ("events", "secret.before", {"999999999": True}, {"kind": "sheet.marked"}),
    ("events", "public.field", "notes", {"kind": "pool.adjusted"}),
    ("events", "secret.state", {"who": GHOST}, {"kind": "exchange.started"}),
    ("events", "undone", True, {"kind": "session.started"}),
]


@pytest.mark.parametrize(("table", "path", "value", "like"), EDITS, ids=lambda each: str(each)[:24])
def test_an_edit_that_would_break_the_game(refused, files, table, path, value, like):
    code, sentence = refused(edited(files, table, path, value, **like))
    assert (code, ".jsonl" in sentence) == ("damaged_archive", True)


def test_a_key_used_twice(refused, files):
    assert "scenes.jsonl" in refused(with_rows(files, "scenes", rows(files, "scenes") * 2))[1]


def test_a_page_with_more_words_than_search_can_index(refused, files):
    words = " ".join(f"語{chr(0x4E00 + n // 400)}{chr(0x4E00 + n % 400)}" for n in range(120_000))
    assert "too many words" in refused(edited(files, "pages", "text", words))[1]


def test_script_in_a_text_stays_text(saga, files):
    script = "<script>alert(1)</script> [x](javascript:alert(1))"
    changed = edited(
        edited(files, "posts", "text", script, removed=False), "members", "joined_as", script, role="player"
    )
    post = imported(saga.outsider.user, packed(changed)).campaign.posts.get(text=script)
    page = saga.outsider.pages.get(post.get_absolute_url(), follow=True).text
    assert "&lt;script&gt;alert" in page
    assert "<script>alert" not in page
    assert 'href="javascript' not in page


def test_an_archive_saved_again_on_another_computer_is_the_same_archive(saga, files):
    def by_an_editor(name, data):
        text = json.dumps(json.loads(data), indent=4).encode() if name.endswith(".json") else data + b"\n"
        return data if name.endswith(".webp") else b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")

    again = {f"Моя кампания/{name}": by_an_editor(name, data) for name, data in files.items()}
    again |= {"__MACOSX/Моя кампания/._manifest.json": b"\0", "Моя кампания/.DS_Store": b"\0"}
    assert entries(exported(imported(saga.outsider.user, packed(again)))) == files
