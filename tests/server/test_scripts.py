import os
import shutil
import subprocess
import sys

import pytest

from tests.server.hosts import ROOT, complaint

# Stands in for .venv's Python: it runs the set-up for real, and only reports anything else.
REPORTER = """#!/bin/sh
case "$1" in
    -c | *update_venv.py) exec "{python}" "$@" ;;
    *) printf '[%s]' "$@"; echo ;;
esac
"""


def write_program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def run(*command, **env):
    return subprocess.run(command, cwd="/", env=env, capture_output=True, text=True, check=False)


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my games"
    shutil.copytree(ROOT / "scripts", root / "scripts")
    for name in ("pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, root)
    return root


def test_run_installs_no_test_tools_and_only_when_the_pins_change(checkout):
    for name in ("python", "pip"):
        write_program(checkout / ".venv/bin" / name, REPORTER.format(python=sys.executable))

    def calls():
        return run(checkout / "scripts/run", "--host", "a b", PATH=os.defpath).stdout.splitlines()

    pip, serve = calls()
    assert "[Django" in pip
    assert "[pytest" not in pip
    assert serve == f"[{checkout}/manage.py][serve][--host][a b]"

    assert calls() == [serve]

    (checkout / "requirements.txt").write_text("Django==5.2\n")
    assert calls() == [pip, serve]


def test_an_old_python_is_named(checkout, tmp_path):
    write_program(tmp_path / "bin/python3", '#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.2\n')
    (tmp_path / "bin/dirname").symlink_to(shutil.which("dirname"))

    sentence = complaint(run(checkout / "scripts/run", PATH=str(tmp_path / "bin")))

    assert sentence == "Destino needs Python 3.11 or newer, and this computer has Python 3.9.2."


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_skipped_test_is_named_and_fails_only_ci(tmp_path, ci, status):
    test = tmp_path / "test_browser.py"
    test.write_text("import pytest\ndef test_page(): pytest.skip('No Chromium.')\n")
    pytest_here = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "-p", "no:cacheprovider"]

    result = run(*pytest_here, test, PATH=os.environ["PATH"], CI=ci)

    assert result.returncode == status
    assert "test_page - Skipped: No Chromium." in result.stdout
