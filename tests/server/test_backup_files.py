"""What is made of a backup's file, in the test run's own database."""

import errno
import json
import random
from pathlib import Path
from zipfile import ZipFile

import pytest

from accounts.actions import add_user
from accounts.models import User
from campaigns.actions import create_campaign, set_cover, store_draft
from campaigns.models import Campaign, Member, Picture, Role
from destino.server.backups import saving, tables
from destino.server.backups.file import MANIFEST, reading
from destino.server.backups.restoring import restore
from destino.server.errors import CannotRun
from scenes.models import Roll

FROZEN = sorted(Path(__file__).with_name("frozen").glob("backup-*.zip"))
SAMPLE = FROZEN[-1]


def restore_from(path):
    with reading(path) as backup:
        restore(backup, force=True)


def rewritten(path, entry, change, source=SAMPLE):
    with ZipFile(source) as old, ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == entry else old.read(name))


def with_manifest(**changes):
    return lambda path: rewritten(path, MANIFEST, lambda text: json.dumps(json.loads(text) | changes))


def another_zip(path):
    with ZipFile(path, "w") as archive:
        archive.writestr("campaign.json", "{}")


def everything():
    return {
        name: sorted(map(repr, tables.run("SELECT t::text FROM {} t", table=name))) for name in tables.names()
    }


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.stem)
def test_a_backup_from_each_release_restores_and_plays_on(db, client, path):
    restore_from(path)

    systems = set(Campaign.objects.values_list("system", flat=True))
    assert systems >= {"fatebr", "roll-under", "squad", "werewolf"}
    for gm in Member.objects.filter(role=Role.GM):
        client.force_login(gm.user, backend="accounts.sessions.ModelBackend")
        rolls, table = Roll.objects.count(), gm.campaign.get_absolute_url()
        client.post(f"{table}send/", {"text": "/r 2d6"}, headers={"HX-Request": "true"})
        assert Roll.objects.count() == rolls + 1
        assert client.get(table).status_code == 200


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.touch(), "is cut off"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:-200]), "is cut off"),
        (lambda path: path.write_text("-- PostgreSQL database dump"), "is not a backup"),
        (another_zip, "is not a backup"),
        (with_manifest(format=999, tables="reshaped"), "newer Destino"),
        (with_manifest(migrations=[["campaigns", "9999_future"]]), "newer Destino"),
        (with_manifest(tables=None), "is damaged"),
    ],
)
def test_a_wrong_file_is_refused_by_its_cause(tmp_path, make, cause):
    make(tmp_path / "backup.zip")

    with pytest.raises(CannotRun, match=cause):
        restore_from(tmp_path / "backup.zip")


def test_a_restore_brings_back_every_row_or_changes_none(transactional_db, cast, tmp_path):
    good, bad = tmp_path / "good.zip", tmp_path / "bad.zip"
    pixels = random.Random(0).randbytes(600_000)
    set_cover(cast.gm.member, Picture(large=pixels, small=b"\0\t\n\\.\n"))  # each points at the other
    own_game = create_campaign(cast.gm.user, "With a definition and a draft", "custom")
    store_draft(own_game, 'format = 1\nname = "Ёлки\\t"\n')
    deleted = add_user("gone").pk
    User.objects.filter(pk=deleted).delete()
    saving.back_up(good)
    backed_up = everything()
    add_user("later")
    changed = everything()
    # This shows only at the very end, when rows are found to point at nobody.
    rewritten(bad, "tables/accounts_user.tsv", lambda rows: b"", source=good)

    with pytest.raises(CannotRun, match="is damaged"):
        restore_from(bad)
    assert everything() == changed

    restore_from(good)
    assert everything() == backed_up
    assert add_user("next").pk > deleted


def test_backups_replace_no_earlier_one_until_they_are_whole_and_few_are_kept(
    transactional_db, tmp_path, monkeypatch
):
    schema = len(tables.applied_migrations())
    earlier = [
        f"2020-01-0{day}-120000-schema-{number}.zip" for day, number in enumerate([1, 2, 3, schema], 1)
    ]
    for name in [*earlier, "mine.zip"]:
        (tmp_path / name).write_text("earlier")

    newest = saving.back_up_before_migrating(tmp_path)
    kept = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert kept.keys() == {*earlier[1:3], newest.name, "mine.zip"}

    def disk_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(CannotRun, match="No space left"):
        saving.back_up(tmp_path / "mine.zip")
    with pytest.raises(CannotRun, match="is not a file"):
        saving.back_up(tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == kept
