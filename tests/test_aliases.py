"""Released names keep working, and the project itself uses none of them."""

import ast
import inspect
import subprocess
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from pkgutil import resolve_name

import pytest

from aliases import MODULES, RELEASED
from campaigns.access import membership

ROOT = Path(__file__).parent.parent


def test_a_moved_module_is_the_same_module():
    for released, today in MODULES.items():
        assert import_module(released) is import_module(today)
        assert import_module(today).__spec__.name == today


def test_a_renamed_name_is_the_same_object():
    for released, today in RELEASED["names"].items():
        module, name = released.split(":")
        assert name not in vars(import_module(module)), "it needs no alias"
        assert resolve_name(released) is resolve_name(today if ":" in today else f"{module}:{today}")


def test_a_name_that_never_existed_is_still_missing():
    with pytest.raises(ImportError):
        from campaigns.access import chair  # noqa: F401, PLC0415


def test_a_renamed_attribute_is_one_that_its_class_has():
    for released, today in RELEASED["attributes"].items():
        owner = resolve_name(released.rpartition(".")[0])
        assert hasattr(owner, today) or f"self.{today}" in inspect.getsource(owner), released


def test_a_renamed_argument_is_one_that_its_function_takes():
    for released, renamed in RELEASED["arguments"].items():
        assert set(renamed.values()) <= inspect.signature(resolve_name(released)).parameters.keys()


def test_a_program_written_against_the_release_still_runs(cast):
    from scenes.stage import Stage  # noqa: PLC0415

    from campaigns.access import seat  # noqa: PLC0415
    from journal.unread import unread_for  # noqa: PLC0415

    member = seat(cast.owner.member.user, cast.campaign.pk)
    assert member == membership(cast.owner.member.user, cast.campaign.pk)
    assert cast.pc in Stage.of(member.campaign).in_play.values()
    assert unread_for(seats=[member]) == []


@pytest.mark.parametrize("package", sorted({each.partition(".")[0] for each in MODULES} | {"rules"}))
def test_any_package_that_is_imported_first_brings_the_aliases(package):
    script = f"import sys, {package}; sys.exit('aliases' not in sys.modules)"
    assert subprocess.run([sys.executable, "-S", "-c", script], cwd=ROOT, check=False).returncode == 0


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from map(attrgetter("name"), node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}{joint}{each.name}" for each in node.names for joint in ".:")


def test_the_project_imports_no_released_name():
    """The type checker finds such a use in the source, attributes and arguments too. This adds the tests."""
    paths = (each.split(":") for each in RELEASED["names"])
    released = {*MODULES, *(f"{MODULES.get(module, module)}:{name}" for module, name in paths)}
    others = set(ROOT.glob("tests/**/*.py")) - {Path(__file__)}
    assert {(path.name, name) for path in others for name in imported_by(path) if name in released} == set()
