from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from tests.server.hosts import links


def test_adduser_needs_no_server_and_its_link_and_token_work_later(old_host):
    output = old_host.output("adduser", "ana", "--token")
    assert old_host.postgres_pid() is None

    server = old_host.serve()

    assert server.get(links(output)[0]).status in {200, 302}
    assert server.post("/api/v1/campaigns/", {"name": "Ёлки", "system": "fatebr"}, output.splitlines()[-1])[
        "id"
    ]


def test_commands_racing_on_an_empty_folder_share_one_key_and_one_database(host):
    report = "from django.conf import settings; print(settings.SECRET_KEY)"
    commands = [("adduser", "ana"), ("adduser", "bia"), *[("shell", "-v0", "-c", report)] * 2]

    with ThreadPoolExecutor(len(commands)) as pool:
        *_, one_key, other_key = pool.map(lambda command: host.output(*command), commands)

    assert one_key == other_key == (host.data / "secret-key").read_text()
    assert host.output("dbshell", "--", "-Atc", "SELECT count(*) FROM accounts_user") == "2\n"
    assert host.postgres_pid() is None


@pytest.mark.parametrize("command", ["check", "makemigrations --check", "serve --help", "adduser --help"])
def test_work_on_the_code_leaves_the_data_folder_alone(host, command):
    assert host.output(*command.split())
    assert not host.data.exists()


@pytest.mark.parametrize("name", ["ana", "", "a" * 500])
def test_adduser_refuses_a_taken_or_bad_name(db, name):
    call_command("adduser", "ana")

    with pytest.raises(CommandError):
        call_command("adduser", name, "--token")

    assert User.objects.count() == 1


def test_resetpassword_prints_a_link_to_a_password_form(db, client, capsys):
    call_command("adduser", "ana")
    capsys.readouterr()

    call_command("resetpassword", "ana")

    [link] = links(capsys.readouterr().out)
    assert b'type="password"' in client.get(link, follow=True).content


def test_resetpassword_names_an_unknown_account(db):
    with pytest.raises(CommandError, match="no account named bia"):
        call_command("resetpassword", "bia")
