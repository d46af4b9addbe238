"""The manual's links, file names and list of games stay true."""

import re
from pathlib import Path

import pytest

from rules.systems import SYSTEMS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text())
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_and_paths_lead_somewhere(page):
    text = page.read_text()
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    for path in re.findall(r"`(\w+/[\w/.-]*\.(?:py|html|js|toml))[`#]", text):
        assert (ROOT / path).exists(), path


def test_the_list_of_games_has_them_all():
    manual = (ROOT / "docs/running-a-game.md").read_text()
    assert [key for key in SYSTEMS if f"`{key}`" not in manual] == []
