"""Every mood meets WCAG AA in light and dark, as worked out from the stylesheet itself."""

import re
from itertools import product
from pathlib import Path

import pytest

from campaigns.models import Mood

STYLES = Path(__file__).parents[2] / "static/css"
MOODS = (STYLES / "moods.css").read_text()
COLOUR = re.compile(r"--([\w-]+): (?:var\(--light, (#\w+)\) var\(--dark, (#\w+)\)|(#\w+));")

SURFACES = "paper grain card wash asking blush veil index"
# What is drawn, and on what.
TEXT = {
    "ink": f"{SURFACES} gilt line",
    "soft": f"{SURFACES} gilt line",
    "accent": f"{SURFACES} gilt",
    "harm": f"{SURFACES} gilt",
    "secret": SURFACES,
    "card": "accent secret",
    "on-accent": "accent accent-hover",
    "on-night": "night night-wash map-from map-to",
    "on-night-soft": "night night-wash map-from map-to",
    "highlight": "night",
    "live": "night",
    "on-highlight": "highlight",
    "on-die": "die",
    "on-marked": "marked marked-good",
}
EDGES_AND_MARKS = {
    "edge": SURFACES,
    "gold": f"{SURFACES} gilt",
    "highlight": "night-wash",
    "die": SURFACES,
    "marked": "paper card veil asking",
    "marked-good": "paper card veil asking",
    "present": "paper grain card",
}
DECORATION = {"index-edge", "trim", "shadow", "backdrop"}


def palette(mood, scheme):
    own = "" if mood == Mood.PARCHMENT else block(f'[data-mood="{mood}"]')
    colours = COLOUR.findall(block(":root, [data-mood]") + own)
    return {name: always or (dark if scheme == "dark" else light) for name, light, dark, always in colours}


def block(selector):
    return MOODS.split(f"\n{selector} {{")[1].split("}")[0]


def luminance(colour):
    channels = [each / 255 for each in bytes.fromhex(colour[1:])]
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_formula_gives_the_known_ratios():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#777777") == pytest.approx(4.48, abs=0.005)


@pytest.mark.parametrize(("mood", "scheme"), list(product(Mood.values, ["light", "dark"])))
def test_text_and_edges_stand_out(mood, scheme):
    colours = palette(mood, scheme)
    too_faint = {
        f"{drawn} on {ground}": round(ratio, 2)
        for pairs, least in ((TEXT, 4.5), (EDGES_AND_MARKS, 3))
        for drawn, grounds in pairs.items()
        for ground in grounds.split()
        if (ratio := contrast(colours[drawn], colours[ground])) < least
    }
    assert too_faint == {}


def test_no_colour_escapes_the_check():
    checked = {name for pair in [*TEXT.items(), *EDGES_AND_MARKS.items()] for name in " ".join(pair).split()}
    with_colours = re.findall(r"--([\w-]+):[^;]*#", MOODS)
    assert set(with_colours) == checked | DECORATION
    assert len(with_colours) == len(COLOUR.findall(MOODS))
