// Brings part of the page in line with fresh HTML by changing it in place. Replacing it, as htmx would,
// takes away the focus, the caret, the scroll position and whatever is half typed.
Destino.morph = (() => {
  const { fields } = Destino;
  // What the browser or our own scripts keep on an element, which the server knows nothing of.
  const LOCAL_ATTRIBUTES = new Set(["open", "style", "aria-busy", "aria-invalid", "aria-describedby", "aria-activedescendant"]);
  const VALUE_ATTRIBUTES = new Set(["value", "checked"]);
  // Processing an element again makes htmx forget its request in flight and the clicks queued behind it, so
  // only new elements are processed, and those with a change in what htmx reads just once.
  const WIRING_ATTRIBUTES = new Set(["hx-get", "hx-post", "hx-trigger"]);
  const PURPOSE_ATTRIBUTES = ["id", "hx-get", "hx-post", "hx-vals", "href"];
  const CONTROLS = PURPOSE_ATTRIBUTES.map((name) => `[${name}]:not(use)`).join(); // `use` is an icon
  const unwired = new Set();
  let kept; // the regions that the fresh HTML only names: regions.js has put each on its stand-in, as `same`

  const isLocal = (node) => node.hasAttribute?.("data-local");

  function morph(node, fresh) {
    if (node.nodeType !== Node.ELEMENT_NODE) {
      if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    } else if (node.matches(fields.FIELDS)) {
      morphAttributes(node, fresh, VALUE_ATTRIBUTES);
      fields.follow(node, fresh.cloneNode(true), () => morphChildren(node, fresh));
    } else {
      morphAttributes(node, fresh);
      morphChildren(node, fresh);
    }
  }

  function morphAttributes(element, fresh, skipped = new Set()) {
    if (element.classList.contains("htmx-request")) fresh.classList.add("htmx-request");
    for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (LOCAL_ATTRIBUTES.has(name) || skipped.has(name) || value === element.getAttribute(name)) continue;
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
      if (WIRING_ATTRIBUTES.has(name)) unwired.add(element);
    }
  }

  function discard(node) {
    const isKept = (field) => [...kept].some((region) => region.contains(field));
    node.querySelectorAll?.("textarea").forEach((field) => isKept(field) || fields.rescue(field));
    node.remove();
  }

  const kindOf = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;

  // What a control does. An element that only holds controls goes by its first.
  function purposeOf(node) {
    const first = node.matches?.(CONTROLS) ? node : node.querySelector?.(`${CONTROLS}, [data-same]`);
    const control = first?.same ?? first;
    return control && [kindOf(node), ...PURPOSE_ATTRIBUTES.map((name) => control.getAttribute(name))].join("\n");
  }

  // By purpose first, or a button would turn into its new neighbour under the pointer or the focus. The rest
  // pair up by id, and those with none in order, by tag.
  function pairUp(nodes, children) {
    const unpaired = new Set(nodes);
    const partners = new Map();
    for (const keyOf of [purposeOf, kindOf]) {
      const candidates = new Map();
      for (const node of unpaired) {
        const key = keyOf(node);
        if (key) (candidates.get(key) ?? candidates.set(key, []).get(key)).push(node);
      }
      for (const child of children) {
        const node = partners.get(child) ?? candidates.get(keyOf(child))?.shift();
        if (unpaired.delete(node)) partners.set(child, node);
      }
    }
    return { partners, unpaired };
  }

  function adopted(fresh) {
    const node = document.adoptNode(fresh);
    node.querySelectorAll?.("[data-same]").forEach((each) => each.replaceWith(each.same));
    return node;
  }

  function morphChildren(parent, fresh) {
    const children = [...fresh.childNodes];
    const nodes = [...parent.childNodes].filter((node) => !isLocal(node) && !kept.has(node));
    const { partners, unpaired } = pairUp(nodes, children.filter((child) => !child.same));
    unpaired.forEach(discard);

    let previous = null;
    for (const child of children) {
      const node = child.same ?? partners.get(child);
      const placed = node ?? adopted(child);
      // Moving an element takes its focus, so one that is already further on stays, and the rest move past it.
      const isAhead = node?.parentNode === parent && (!previous || previous.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
      const stays = isAhead && (node.nodeType === Node.ELEMENT_NODE || node.previousSibling === previous);
      if (!stays) parent.insertBefore(placed, previous ? previous.nextSibling : parent.firstChild);
      if (node && !child.same) morph(node, child);
      else if (!node && placed.nodeType === Node.ELEMENT_NODE) unwired.add(placed);
      previous = placed;
    }
  }

  return (element, fresh) => {
    const focused = document.activeElement;
    kept = new Set([...fresh.querySelectorAll("[data-same]")].map((each) => each.same));
    morph(element, fresh);
    if (focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
    unwired.forEach((each) => htmx.process(each));
    unwired.clear();
  };
})();

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    const fresh = fragment.firstElementChild;
    if (style === "morph") Destino.whenReleased(() => Destino.morph(target, fresh));
    return style === "morph";
  },
});
