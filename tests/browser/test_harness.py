"""The other browser tests rely on these complaints being heard."""

import pytest


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("console.error('out of dice')", "out of dice"),
        ("setTimeout(() => { throw new Error('out of dice') })", "out of dice"),
        ("document.body.setAttribute('style', 'color: red')", "Content Security Policy"),
    ],
)
def test_a_complaint_of_the_browser_is_noticed(cast, visit, errors, script, complaint):
    page = visit(cast.gm, cast.table)
    assert errors.unexpected == []
    with page.context.expect_event("weberror" if "throw" in script else "console"):
        page.evaluate(script)
    assert complaint in errors.unexpected[0]
    errors.allow(complaint)
