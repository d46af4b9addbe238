"""What is wrong with a page as it stands: axe in light and dark, its width, and on a phone its targets."""

# Axe parses the same few colours again for every element and its ancestors, and slowly.
REMEMBER_COLOURS = """() => {
  const { prototype } = axe.commons.color.Color, parse = prototype.parseString, known = new Map();
  prototype.parseString = function (text) {
    if (!known.has(text)) {
      const { r, g, b, alpha } = parse.call(this, text);
      known.set(text, { r, g, b, alpha });
    }
    return Object.assign(this, known.get(text));
  };
}"""
VIOLATIONS = "async (options) => (await axe.run(options)).violations"
# No rule that runs reads the style sheets, which axe would otherwise fetch and parse each time.
ONLY_VIOLATIONS = {"resultTypes": ["violations"], "selectors": False, "preload": {"assets": ["media"]}}
COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}

# A link inside a sentence is exempt, as in WCAG 2.5.8. A checkbox is as large as its label, and a link
# that stretches a pseudo-element as large as that. In a map's zone that is too crowded for 44 px, 24 will do.
SMALL_TARGETS = """() => [...(document.querySelector("dialog[open]") ?? document)
  .querySelectorAll("a, button, summary, select, textarea, input")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .filter((each) => !each.matches("p a, .unseen, .skip"))
  .filter((each) => {
    const stretched = getComputedStyle(each, "::after");
    const sizes = [each, ...(each.matches("[type=checkbox], [type=radio]") ? each.labels : [])]
      .map((part) => part.getBoundingClientRect())
      .concat({ width: parseFloat(stretched.width), height: parseFloat(stretched.height) });
    const least = each.closest(".zone-body.trim") ? 23.9 : 43.9;
    return !sizes.some(({ width, height }) => width >= least && height >= least);
  })
  .map((each) => each.outerHTML.slice(0, 120))"""

TOO_WIDE = """() => [...document.querySelectorAll("html, main, dialog[open], #lines")]
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.tagName)"""


def faults(page, phone):
    found = axe_faults(page)
    found += [f"scrolls sideways: {each}" for each in page.evaluate(TOO_WIDE)]
    if phone:
        found += [f"under 44 px: {each}" for each in page.evaluate(SMALL_TARGETS)]
    return found


def axe_faults(page, *, only_colours=False):
    found = []
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(url="/testing/axe/axe.min.js")
        page.evaluate(REMEMBER_COLOURS)
    # Only colours differ in the dark. Axe judges no text on a texture, which more contrast takes away.
    for scheme, options in ("light", COLOURS if only_colours else {}), ("dark", COLOURS):
        page.emulate_media(color_scheme=scheme, contrast="more")
        violations = page.evaluate(VIOLATIONS, ONLY_VIOLATIONS | options)
        found += [
            f"{scheme}: {violation['id']}: {node['html'][:120]}"
            for violation in violations
            for node in violation["nodes"]
        ]
    page.emulate_media(contrast="null")
    return found
