"""Backup and restore in real processes. They are slow to start, so each test tells a long story."""

import json
import re
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import psycopg

from tests.server.hosts import Host, complaint, links, wait_until


def test_a_backup_taken_in_play_restores_into_an_empty_folder_and_plays_on(make_database, host, folder):
    """It goes from an outside database to a private one, with nothing on PATH to dump the first."""
    old = Host(folder / "old", env={"DATABASE_URL": make_database(), "PATH": "", "DESTINO_DEBUG": "1"})
    file = folder / "backup.zip"
    try:
        server = old.serve()
        account = old.output("adduser", "ana", "--token")
        token = account.splitlines()[-1]
        campaign = server.post("/api/v1/campaigns/", {"name": "Ёлки\\N", "system": "fatebr"}, token)
        route = f"/api/v1/campaigns/{campaign['id']}/"
        rolls, backed_up = [], Event()

        def keep_rolling():
            while not backed_up.is_set():
                rolls.append(server.post(f"{route}rolls/", {"expression": "4dF"}, token))

        with ThreadPoolExecutor() as pool:
            rolling = pool.submit(keep_rolling)
            try:
                wait_until(lambda: rolls or rolling.done())
                assert "Backing up: " in old.output("backup", file)
            finally:
                backed_up.set()
            rolling.result()

        # From another folder, as it would be from another computer.
        elsewhere = Host(folder / "elsewhere", env=old.env)
        assert "server is running" in complaint(elsewhere.run("restore", file, "--force"))
    finally:
        old.clean_up()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    host.env["DESTINO_DEBUG"] = "1"
    assert "Restored the backup" in host.output("restore", file)
    server = host.serve()

    signed_in = {"Authorization": f"Bearer {token}"}
    assert json.loads(server.get(route, signed_in).body)["name"] == "Ёлки\\N"
    assert server.get(links(account)[0]).status in {200, 302}
    roll = server.post(f"{route}rolls/", {"expression": "4dF"}, token)
    assert roll["id"] > rolls[0]["id"]
    with psycopg.connect(host=str(host.data / "postgres"), user="destino") as database:
        [(events, highest, counted, rolled, told)] = database.execute(
            """SELECT count(*), max(number), (SELECT last_event FROM campaigns_campaign),
            (SELECT count(*) FROM scenes_roll), count(*) FILTER (WHERE kind = 'dice.rolled')
            FROM campaigns_event"""
        )
    assert events == highest == counted
    assert rolled == told > 1


def test_serve_backs_up_before_it_migrates_and_that_backup_migrates_when_restored(host):
    host.env["DESTINO_DEBUG"] = "1"
    script = """from django.core.management import call_command as run
run("migrate", "accounts", "0001", verbosity=0)
from django.db.migrations.loader import MigrationLoader
old = MigrationLoader(None).project_state(("accounts", "0001_initial")).apps
old.get_model("accounts", "User").objects.create(username="ana")"""
    host.output("shell", "-v0", "-c", script)

    server = host.serve()
    [path] = re.findall(r"backed up to (.+)", server.output)
    server.stop()

    assert [str(each) for each in (host.data / "backups").iterdir()] == [path]
    assert "add --force" in complaint(host.run("restore", path))
    host.output("restore", path, "--force")
    # Had the restore left any migration to do, this would back up again and say so.
    assert host.output("resetpassword", "ana").startswith("Open this link")


def test_the_first_start_works_after_postgres_was_killed_during_a_restore(old_host):
    script = f"""import os, pathlib, signal
from django.core.management import call_command
from destino.server.backups import restoring, tables
def kill(backup):
    tables.run("SELECT pg_switch_wal()")  # as a large restore would have, by now
    pid = pathlib.Path({str(old_host.data / "postgres/postmaster.pid")!r}).read_text().split()[0]
    os.kill(int(pid), signal.SIGKILL)
    tables.run("SELECT pg_sleep(60)")
restoring._fill = kill
call_command("restore", {str(Path(__file__).with_name("frozen") / "backup-0.2.0.zip")!r}, force=True)"""
    assert "nothing was restored" in complaint(old_host.run("shell", "-v0", "-c", script))

    assert old_host.output("dbshell", "--", "-At", stdin="SELECT count(*) FROM campaigns_event") == "0\n"
