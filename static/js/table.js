// The table's log and, on a phone, its tabs.
{
  const root = document.documentElement;
  const lines = document.getElementById("lines");
  const unread = document.querySelector(".unread");
  const numbered = () => [...lines.querySelectorAll("[data-number]")];
  const newest = () => numbered().at(-1);

  // Whoever has scrolled back to read stays where they are; anyone else follows the newest line.
  let following = true, anchor;
  const toEnd = () => following && (lines.scrollTop = lines.scrollHeight);
  lines.addEventListener("scroll", () => {
    if (lines.clientHeight) following = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
  });
  new ResizeObserver(toEnd).observe(lines);

  function beforeChange() {
    const line = numbered().find((each) => each.offsetTop >= lines.scrollTop);
    anchor = { line, offset: line?.offsetTop - lines.scrollTop, newest: newest() };
  }

  function afterChange() {
    if (following) toEnd();
    else if (anchor.line?.isConnected) lines.scrollTop = anchor.line.offsetTop - anchor.offset;
    if (newest() !== anchor.newest && !lines.clientHeight) unread.hidden = false;
  }

  document.addEventListener("destino:line", ({ detail: line }) => {
    if (document.getElementById(line.id)) return;
    beforeChange();
    const next = numbered().find((each) => Number(each.dataset.number) > Number(line.dataset.number));
    lines.insertBefore(line, next ?? null);
    htmx.process(line);
    afterChange();
  });
  document.addEventListener("destino:fetching", ({ detail: url }) => {
    if (!following && newest()) url.searchParams.set("back_to", numbered()[0].dataset.number);
  });
  document.addEventListener("destino:redrawing", beforeChange);
  document.addEventListener("destino:redrawn", afterChange);
  Destino.on("htmx:beforeSwap", "[id^=earlier-]", () => {
    beforeChange();
    queueMicrotask(afterChange);
  });
  Destino.on("htmx:beforeRequest", "#composer", () => (following = true));

  function show(tab) {
    root.dataset.showing = tab;
    history.replaceState({ tab }, "");
    document.querySelectorAll("[data-show]").forEach((button) => (button.ariaPressed = button.dataset.show === tab));
    if (tab === "log") unread.hidden = true;
  }
  Destino.on("click", "[data-show]", (button) => show(button.dataset.show));
  show(history.state?.tab ?? "me");
}
