// The small menu beside an aspect or a token. It is not modal: the click that closes it still does its own work.
{
  const THINGS = "button[data-aspect], button[data-character]";
  const GAP = 8;
  const menu = document.getElementById("point");
  let thing, url, latest = 0;

  const controls = () => [...menu.querySelectorAll("button, a, select, input")];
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
    if (menu.hidden) return open(thing);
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

  // Below the thing, or else above it. On a phone the stylesheet puts it above the tabs instead.
  function place() {
    const at = thing.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = menu;
    const { clientWidth, clientHeight } = document.documentElement;
    const top = at.bottom + height + 2 * GAP <= clientHeight ? at.bottom + GAP : at.top - height - GAP;
    menu.style.setProperty("--left", `${Math.max(GAP, Math.min(at.left, clientWidth - width - GAP))}px`);
    menu.style.setProperty("--top", `${Math.max(GAP, Math.min(top, clientHeight - height - GAP))}px`);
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
}
