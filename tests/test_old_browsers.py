"""Keeps out what Safari 16.0 lacks, by MDN's data. No browser that the tests run would notice."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
HARMLESS = re.compile(r"/\*(?s:.*?)\*/|@supports .*")  # comments, and a line that asks first

# A pattern, an example of it, and what to write in its place.
SCRIPTS = [
    (r"checkVisibility", "each.checkVisibility()", "Destino.isShown"),
    (r"\(\?<[=!]", "/(?<!a)b/", "a group"),
    (r"\b(Object|Map)\.groupBy", "Object.groupBy(all, kind)", "a loop"),
    (
        r"\.(union|intersection|(symmetricD|d)ifference|is(Subset|Superset)Of|isDisjointFrom)\(",
        "a.union(b)",
        "filter",
    ),
    (r"\.(values|keys|entries)\(\)\.(?!next)\w+\(", "all.values().map(f)", "[...all.values()]"),
    (
        r"\b(Array\.fromAsync|Iterator\.|Promise\.(withResolvers|try)|RegExp\.escape)",
        "Promise.try(f)",
        "a loop",
    ),
    (r"AbortSignal\.any|URL\.(canParse|parse)\b", "URL.canParse(text)", "AbortController, new URL"),
    (r"(show|hide|toggle)Popover|\.(startViewTransition|showPicker)\(", "menu.showPopover()", "?.()"),
    (r"requestIdleCallback|scrollend|userActivation\.", "requestIdleCallback(f)", "a timer, ?."),
    (r"adoptedStyleSheets|attributeStyleMap|computedStyleMap", "box.computedStyleMap()", "style"),
]
STYLES = [
    (r"\b(light-dark|color-mix)\(|\(from ", "a { color: light-dark(red, tan); }", "a variable of moods.css"),
    (r"&[\s.:\[>]", "a { &:hover { top: 0; } }", "a rule of its own"),
    (r"@(scope|property|starting-style)", "@scope (a) {}", "a class"),
    (r"\dr?lh\b", "a { height: 1lh; }", "em"),
    (r"@media[^{]*[<>]", "@media (width < 9px) {}", "min-width, max-width"),
    (r":(user-(in)?valid|popover-open|open\b|dir\()", "a:open {}", "an attribute"),
    (r"\banchor-(name|size)|position-(anchor|area)", "a { anchor-name: --a; }", "a script"),
    (r"text-wrap(-mode)?: nowrap", "a { text-wrap: nowrap; }", "white-space"),
    (r"text-decoration: [\w-]+ [\w.#]", "a { text-decoration: underline dotted; }", "its longhands"),
    (r'content: var[^;]* / "', 'a { content: var(--a) / ""; }', "the words themselves"),
    (r"::backdrop[^}]*var\(--[\w-]+\)", "::backdrop { color: var(--a); }", "a fallback: it inherits nothing"),
]
TEMPLATES = [
    (r"<[^<>]*\s(popover|popovertarget|commandfor|closedby)[\s=>]", "<div popover>", "<dialog> or a .menu"),
    (r"<details[^<>]*\sname=|<search\b", '<details name="a">', "a script, role=search"),
]
# A declaration that an old browser drops, and the property that must come before it in its rule.
NEED_A_FALLBACK = [
    (r'(?P<property>content): [^;]* / "', 'a { content: "×" / ""; }', ""),
    (r"(?P<property>user-select|hyphens|backdrop-filter):", "a { hyphens: auto; }", "-webkit-"),
]


def sources(pattern):
    paths = sorted(ROOT.glob(pattern))
    assert paths
    return {str(path.relative_to(ROOT)): HARMLESS.sub("", path.read_text()) for path in paths}


@pytest.mark.parametrize(
    ("files", "lacking"),
    [("static/js/*.js", SCRIPTS), ("static/css/*.css", STYLES), ("templates/**/*.html", TEMPLATES)],
)
def test_nothing_is_used_that_safari_16_lacks(files, lacking):
    assert [example for pattern, example, _instead in lacking if not re.search(pattern, example)] == []
    found = [
        f"{name}: {match[0]} (write {instead})"
        for name, text in sources(files).items()
        for pattern, _example, instead in lacking
        for match in re.finditer(pattern, text)
    ]
    assert found == []


def without_fallback(css):
    return [
        match[0]
        for rule in re.findall(r"\{([^{}]*)\}", css)
        for pattern, _example, prefix in NEED_A_FALLBACK
        for match in re.finditer(rf"(?<![\w-]){pattern}", rule)
        if not re.search(rf"(?<![\w-]){prefix}{match['property']}:", rule[: match.start()])
    ]


def test_newer_declarations_follow_a_fallback():
    assert all(without_fallback(example) for _pattern, example, _prefix in NEED_A_FALLBACK)
    found = {name: without_fallback(css) for name, css in sources("static/css/*.css").items()}
    assert {name: lacking for name, lacking in found.items() if lacking} == {}
