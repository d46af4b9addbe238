// The table's log and, on a phone, its tabs.
{
  const root = document.documentElement;
  const lines = document.getElementById("lines");
  const unread = document.querySelector(".unread");
  const numbered = () => [...lines.querySelectorAll("[data-number]")];
  const newest = () => numbered().at(-1);
  const newestNumber = () => Number(newest()?.dataset.number ?? 0);
  const isInSight = () => document.getElementById("log-head").clientHeight > 0; // the other tabs show one line without it

  // Whoever has scrolled back to read stays where they are; anyone else follows the newest line.
  let following = true, anchor;
  const toEnd = () => following && (lines.scrollTop = lines.scrollHeight);
  lines.addEventListener("scroll", () => {
    if (isInSight()) following = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
    if (following) root.removeAttribute("data-behind");
  });
  Destino.on("click", "#to-newest", (link, event) => {
    event.preventDefault();
    following = true;
    root.removeAttribute("data-behind");
    toEnd();
    lines.focus({ preventScroll: true });
  });
  new ResizeObserver(toEnd).observe(lines);

  // A roll is answered with a toast only while the log is out of sight.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (isInSight()) detail.headers["Shows-Log"] = "yes";
  });

  function beforeChange() {
    const line = numbered().find((each) => each.offsetTop >= lines.scrollTop);
    anchor = { line, offset: line?.offsetTop - lines.scrollTop, newest: newest(), number: newestNumber() };
  }

  function afterChange() {
    if (following) toEnd();
    else if (anchor.line?.isConnected) lines.scrollTop = anchor.line.offsetTop - anchor.offset;
    if (newest() !== anchor.newest && !isInSight()) unread.hidden = false;
    if (!following && newestNumber() > anchor.number) root.setAttribute("data-behind", "");
  }

  // An exchange has one line, which moves down to its latest step.
  function place(fresh) {
    const line = document.getElementById(fresh.id) ?? fresh;
    if (line !== fresh) Destino.morph(line, fresh);
    const later = numbered().find((each) => Number(each.dataset.number) > Number(line.dataset.number)) ?? null;
    if (line === fresh || line.nextElementSibling !== later) lines.insertBefore(line, later);
    if (line === fresh) htmx.process(line);
  }

  document.addEventListener("destino:region", (event) => {
    const { style, target, fresh } = event.detail;
    if (style === "log") place(fresh);
    // The server knows only the last page of the log, and they may be reading further back.
    else if (target === lines && !following && isReadingBefore(fresh)) event.preventDefault();
  });

  function isReadingBefore(page) {
    const first = page.querySelector("[data-number], [data-same]");
    return !first || !(Number(anchor.line?.dataset.number) >= Number((first.same ?? first).dataset.number));
  }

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

  // An NPC's saved rolls are at hand while it is the one chosen to speak.
  function showSpeakersRolls() {
    const speaker = document.getElementById("speaker")?.value;
    for (const roll of document.querySelectorAll("#saved-rolls [data-speaker]")) roll.hidden = roll.dataset.speaker !== speaker;
  }
  Destino.on("change", "#speaker", showSpeakersRolls);
  document.addEventListener("destino:redrawn", showSpeakersRolls);
  addEventListener("load", showSpeakersRolls);

  // The turn order can also be dragged; its menu does the same by touch or keyboard.
  let dragged;
  Destino.on("dragstart", ".order [draggable]", (fighter) => (dragged = fighter));
  Destino.on("dragover", ".order [draggable]", (fighter, event) => fighter.parentNode === dragged?.parentNode && event.preventDefault());
  Destino.on("drop", ".order [draggable]", (fighter, event) => {
    event.preventDefault();
    htmx.ajax("post", dragged.dataset.url, { source: dragged, swap: "none", values: { position: fighter.dataset.position } });
  });

  // On a phone the decision is above whichever tab is showing, perhaps scrolled out of sight.
  let asked = document.querySelector("#decisions .ask")?.id;
  document.addEventListener("destino:redrawn", () => {
    const card = document.querySelector("#decisions .ask");
    const isTyping = document.activeElement.matches("textarea, input");
    if (card && card.id !== asked && !isTyping) card.scrollIntoView({ block: "nearest" });
    // A new question may have reopened the very exchange that a toast shows as settled.
    if (card?.id !== asked && card?.id.startsWith("question-")) document.querySelector(".toast.result:not(:has(button))")?.remove();
    asked = card?.id;
  });
  // So is the roll that an aspect was just invoked on.
  Destino.on("click", "#point [hx-post^='/exchanges/']", () => document.querySelector("#decisions .ask")?.scrollIntoView({ block: "nearest" }));

  // Toasts take room of their own here, so that none covers a control.
  const toasts = document.getElementById("toasts");
  toasts.toggleAttribute("data-local", true);
  document.getElementById("content").append(toasts);

  // Pips are too small to tick, so pressing them unfolds the cards.
  Destino.on("click", ".alike .gauges", (pips) => (pips.closest(".alike").querySelector("details").open = true));

  // An aspect on a card runs on like a sentence, which a real button cannot.
  Destino.on("keydown", "span[role=button]", (words, event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    words.click();
  });

  // The tabs share one scroll bar, and each keeps its place on it.
  const panels = document.getElementById("panels");
  const scrolled = {};
  function show(tab) {
    scrolled[root.dataset.showing] = panels.scrollTop;
    root.dataset.showing = tab;
    panels.scrollTop = scrolled[tab] ?? 0;
    history.replaceState({ tab }, "");
    document.querySelectorAll("[data-show]").forEach((button) => (button.ariaPressed = button.dataset.show === tab));
    if (tab === "log") unread.hidden = true;
  }
  Destino.on("click", "[data-show]", (button) => show(button.dataset.show));
  show(history.state?.tab ?? (location.hash === "#log" ? "log" : "me"));
}
