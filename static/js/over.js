// A sheet over the page. It is a frame with a socket of its own, since a card and its sheet share their ids.
{
  const LINGER_MILLISECONDS = 500;
  const panel = document.getElementById("over");
  const frames = new Map(); // by the sheet's address: the one in sight, and any that hold unsaved text
  let shown, opener;

  const sheetIn = (frame) => frame.contentDocument?.defaultView.framedSheet; // an error page has no document to give

  function frameFor(url) {
    const address = url.pathname + url.search;
    if (frames.has(address)) return frames.get(address);
    const frame = Object.assign(document.createElement("iframe"), { title: panel.getAttribute("aria-label") });
    const source = new URL(address, location);
    source.searchParams.set("framed", "1");
    frame.src = source;
    frame.addEventListener("load", () => (sheetIn(frame) ? present(frame) : lose(frame)));
    frames.set(address, frame);
    panel.append(frame);
    return frame;
  }

  function show(href) {
    const url = new URL(href, location);
    const frame = frameFor(url);
    if (frame !== shown) putAway();
    shown = frame;
    frame.dataset.section = decodeURIComponent(url.hash.slice(1));
    document.getElementById("over-page").href = url;
    document.getElementById("over-title").textContent = "";
    frame.hidden = panel.hidden = false;
    document.body.classList.add("has-over");
    if (sheetIn(frame)) present(frame);
    else document.getElementById("over-close").focus();
  }

  function present(frame) {
    if (frame !== shown) return;
    document.getElementById("over-title").textContent = sheetIn(frame).name();
    frame.focus();
    sheetIn(frame).goTo(frame.dataset.section);
  }

  function putAway() {
    const frame = shown;
    if (!frame) return;
    shown = undefined;
    sheetIn(frame)?.leaveField();
    frame.hidden = true;
    dropOnceSaved(frame);
  }

  function dropOnceSaved(frame) {
    setTimeout(() => {
      const sheet = sheetIn(frame);
      if (frame === shown) return;
      if (sheet?.isSending()) dropOnceSaved(frame);
      else if (!sheet?.holdsText()) drop(frame);
      else if (sheet.refusal()) Destino.toast(`${sheet.name()}: ${sheet.refusal()}`).classList.add("refusal");
    }, LINGER_MILLISECONDS);
  }

  function drop(frame) {
    frames.forEach((each, address) => each === frame && frames.delete(address));
    frame.remove();
  }

  // Its character was hidden or deleted, or the server did not answer.
  function lose(frame) {
    if (frame === shown) {
      close();
      Destino.toast(panel.dataset.gone);
    }
    drop(frame);
  }

  function hide() {
    putAway();
    panel.hidden = true;
    document.body.classList.remove("has-over");
    opener?.focus({ preventScroll: true });
  }

  // An open sheet is a step in the history, so that a phone's Back closes it.
  function close() {
    if (!shown) return;
    hide();
    if (history.state?.over) history.back();
  }

  if (history.state?.over) history.replaceState({ ...history.state, over: undefined }, ""); // after a reload
  window.addEventListener("popstate", ({ state }) => (state?.over ? show(state.over) : shown && hide()));

  Destino.on("click", "a[data-over]", (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    opener = link.getClientRects().length ? link : document.activeElement;
    history[shown ? "replaceState" : "pushState"]({ ...history.state, over: link.href }, "");
    show(link.href);
  });
  Destino.on("click", "#over-close", close);
  panel.addEventListener("destino:close", close);

  // The focus must not go out of sight behind it.
  document.addEventListener("keyup", ({ key, target }) => {
    if (key !== "Tab" || !shown || target.closest("#over, #point, dialog, .skip")) return;
    if (target.getBoundingClientRect().right > panel.offsetWidth) return;
    opener = target;
    close();
  });

  // Before the other listeners, while it can still be told whether the key is for something on top.
  const isCovered = () => document.querySelector("dialog[open], #point:not([hidden]), #handout:not([hidden])");
  document.addEventListener("keydown", (event) => event.key === "Escape" && !isCovered() && close(), { capture: true });
}
