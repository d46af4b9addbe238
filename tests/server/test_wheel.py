"""The wheel, installed away from the checkout with only its own dependencies, run by an ordinary user."""

import os
import pwd
import re
import shutil
import stat
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from rules.starters import STARTERS
from scripts.update_venv import requirements
from tests.server.hosts import ROOT, complaint, links


def ordinary_identity():
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def python_for_ordinary_user():
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    for python in (Path(sys.executable).resolve(), Path("/usr/bin", version)):
        with suppress(OSError):
            subprocess.run([python, "--version"], check=True, capture_output=True, **ordinary_identity())
            return python
    return pytest.skip(f"There is no {version} that an ordinary user may run.")


def installed_for(lines):
    """The installed distributions that these requirements pull in, directly or not."""
    found, pending = {}, [Requirement(line) for line in lines]
    seen = set(pending)
    while pending:
        requirement = pending.pop()
        package = distribution(requirement.name)
        found[package.name] = package
        extras = [{"extra": extra} for extra in ("", *requirement.extras)]
        for needed in map(Requirement, package.requires or []):
            if needed not in seen and (not needed.marker or any(map(needed.marker.evaluate, extras))):
                seen.add(needed)
                pending.append(needed)
    return found.values()


@pytest.fixture(scope="module")
def venv(module_folder):
    venv = module_folder / "venv"
    subprocess.run([python_for_ordinary_user(), "-m", "venv", "--without-pip", venv], check=True)
    # Copied from this environment, bytecode included, so that the test needs no network.
    [site_packages] = venv.glob("lib/*/site-packages")
    needed = installed_for(requirements([]))
    parts = {package.locate_file(file.parts[0]) for package in needed for file in package.files}
    packages = [part for part in parts if part.name not in {"..", "__pycache__"}]
    subprocess.run(["cp", "-a", *packages, site_packages], check=True)
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "-o", module_folder, ROOT], check=True)
    [wheel] = module_folder.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-index", wheel], check=True)
    return venv


@pytest.fixture
def user(host, folder, venv):
    """Somebody with a home folder, who has set nothing."""
    host.command = (venv / "bin/destino",)
    host.identity = ordinary_identity()
    host.env = {"HOME": str(folder), "DESTINO_DATA": ""}
    host.data = (
        folder / ("Library/Application Support" if sys.platform == "darwin" else ".local/share") / "destino"
    )
    if host.identity:
        shutil.chown(folder, host.identity["user"])
    return host


def test_it_serves_styles_and_translations(user):
    server = user.serve("--demo")
    english, portuguese, russian = (
        server.get("/sign-in/", {"Accept-Language": language}).body.decode()
        for language in ("en", "pt-BR", "ru")
    )
    styles = server.get(re.search(r"/static/css/[^\"]+", portuguese)[0])

    assert server.get(links(server.output)[0]).status == 200
    assert (styles.status, styles.headers.get_content_type()) == (200, "text/css")
    assert "Sign in" in english
    assert "Sign in" not in portuguese + russian
    assert "Entrar" in portuguese
    assert stat.S_IMODE(user.data.stat().st_mode) == 0o700
    assert server.stop() == 0
    assert user.postgres_pid() is None


def test_a_read_only_data_folder_gets_one_sentence(user):
    user.output("adduser", "ana")
    user.data.chmod(0o500)

    assert "(Permission denied)" in complaint(user.run("serve", "--port", "0"))


def test_it_carries_the_starters(venv):
    assert {file.stem for file in venv.glob("lib/*/site-packages/rules/starters/*.toml")} == set(STARTERS)


def test_it_carries_its_licences(venv):
    [licences] = venv.glob("lib/*/site-packages/destino-*.dist-info/licenses")

    assert {file.name for file in licences.rglob("*") if file.is_file()} == {
        "LICENSE",
        "NOTICE.md",
        "OGL-1.0a.txt",
    }
