// The small menu beside an aspect or a token. It is not modal: the click that closes it still does its own work.
{
  const THINGS = ":is(button, [role=button]):is([data-aspect], [data-character])";
  const GAP = 8;
  const menu = document.getElementById("point");
  let thing, url, latest = 0;

  const controls = () => [...menu.querySelectorAll("a, :is(button, select, input):enabled")];
  const firstChoice = () => controls().find((each) => !each.closest(".point-head")) ?? controls()[0];

  function addressOf({ dataset }) {
    const [pattern, name] = dataset.aspect ? [menu.dataset.aspectUrl, dataset.aspect] : [menu.dataset.characterUrl, dataset.character];
    return new URL(pattern.replace("/0/choices/", `/${encodeURIComponent(name)}/choices/`), location);
  }

  async function open(pointedAt, byKeyboard) {
    close();
    [thing, url] = [pointedAt, addressOf(pointedAt)];
    const fresh = await load();
    if (!fresh) return;
    menu.replaceChildren(fresh);
    htmx.process(menu);
    menu.hidden = false;
    thing.setAttribute("aria-expanded", "true");
    place();
    (byKeyboard ? firstChoice() : menu).focus({ preventScroll: true });
  }

  // Gives nothing if it was refused, or if the menu has been closed or asked for again meanwhile.
  async function load() {
    const asked = ++latest;
    const response = await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
    const html = await response?.text().catch(() => null);
    if (asked !== latest) return null;
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html ?? "" });
    if (response?.ok && html) return content.firstElementChild;
    if (menu.hidden) Destino.toast(content.querySelector(".refusal") ?? Destino.phrase(response ? "failed" : "offline"));
    close();
    return null;
  }

  async function update() {
    if (!thing.isConnected || !thing.getClientRects().length || addressOf(thing).pathname !== url.pathname) return close();
    if (menu.hidden) return open(thing); // the answer on its way may be out of date already
    const fresh = await load();
    if (!fresh) return;
    Destino.whenReleased(() => {
      if (menu.hidden) return;
      Destino.morph(menu.firstElementChild, fresh);
      place();
    });
  }

  // Its buttons stay, since one of them may have a request on its way.
  function close() {
    latest += 1;
    if (menu.contains(document.activeElement)) thing?.focus({ preventScroll: true });
    thing?.removeAttribute("aria-expanded");
    thing = undefined;
    menu.hidden = true;
  }

  function overlap(one, other) {
    const along = (start, end) => Math.max(0, Math.min(one[end], other[end]) - Math.max(one[start], other[start]));
    return along("left", "right") * along("top", "bottom");
  }

  // On whichever side it hides least of a map's other zones and tokens, and never over the thing.
  // On a phone the stylesheet puts it above the tabs instead.
  function place() {
    const at = thing.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = menu;
    const { clientWidth, clientHeight } = document.documentElement;
    const within = (start, size, room) => Math.max(GAP, Math.min(start, room - size - GAP));
    const [below, above, after, before] = [at.bottom + GAP, at.top - height - GAP, at.right + GAP, at.left - width - GAP];
    const [toLeft, toTop] = [at.right - width, at.bottom - height];
    const corners = [[at.left, below], [at.left, above], [toLeft, below], [toLeft, above], [after, at.top], [before, at.top], [after, toTop], [before, toTop]];
    const boxes = corners.map(([left, top]) => new DOMRect(within(left, width, clientWidth), within(top, height, clientHeight), width, height));
    const others = [...(thing.closest(".map")?.querySelectorAll("[data-zone], [data-character]") ?? [])].filter((each) => !each.contains(thing));
    const hides = (box) => others.reduce((sum, each) => sum + overlap(box, each.getBoundingClientRect()), overlap(box, at) ? 1e9 : 0);
    const [best] = boxes.sort((one, other) => hides(one) - hides(other));
    menu.style.setProperty("--left", `${best.left}px`);
    menu.style.setProperty("--top", `${best.top}px`);
  }

  document.addEventListener("click", (event) => {
    const pointedAt = event.target.closest(THINGS);
    if (event.composedPath().includes(menu)) {
      if (event.target.closest("[data-dismiss], [hx-get], [hx-post], a")) close();
    } else if (pointedAt && !event.defaultPrevented && (pointedAt !== thing || event.detail > 1)) {
      open(pointedAt, event.detail === 0);
    } else {
      close();
    }
  });

  Destino.on("change", "#point-by", (list) => {
    url.searchParams.set("by", list.value);
    update();
  });

  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
  menu.addEventListener("keydown", (event) => {
    const all = controls();
    const at = all.indexOf(event.target);
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (event.key === "Tab" && (event.shiftKey ? at <= 0 : at === all.length - 1)) {
      close(); // and the focus goes on from the thing, rather than from the end of the page
    } else if (step && !event.target.matches("select, .list-search *")) {
      event.preventDefault();
      (at < 0 ? firstChoice() : all.at((at + step) % all.length)).focus();
    }
  });

  document.addEventListener("destino:redrawn", () => thing && update());
  for (const type of ["scroll", "resize"]) window.addEventListener(type, () => menu.hidden || place(), { capture: true });
  new ResizeObserver(() => menu.hidden || place()).observe(menu);
}
