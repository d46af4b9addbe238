// A sheet that is shown over another page, and what over.js may ask of it.
window.framedSheet = (() => {
  const { fields } = Destino;
  const close = () => frameElement?.dispatchEvent(new Event("destino:close", { bubbles: true }));

  function goTo(id) {
    if (id) document.getElementById(id)?.scrollIntoView();
  }

  // The frame shows only this sheet, and must add no steps to the history.
  Destino.on("click", "a[href]:not([download], [hx-get], [target=_blank])", (link, event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    link.target = "_top";
    const isWithin = link.getAttribute("href").startsWith("#");
    if (!isWithin && link.pathname + link.search !== top.location.pathname + top.location.search) return;
    event.preventDefault();
    if (isWithin) goTo(link.hash.slice(1));
    else close();
  });
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const address = event.detail.xhr.getResponseHeader("HX-Redirect");
    if (!address) return;
    event.preventDefault();
    top.location.assign(address);
  });

  const isCovered = () => document.querySelector("dialog[open], .menu[open], #point:not([hidden])");
  document.addEventListener("keydown", (event) => event.key === "Escape" && !isCovered() && close(), { capture: true });
  // Ctrl-K belongs to the page underneath.
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || isCovered()) return;
    if (frameElement?.dispatchEvent(new KeyboardEvent("keydown", event)) === false) event.preventDefault();
  });

  return {
    goTo,
    name: () => document.querySelector("h1")?.textContent ?? "",
    leaveField: () => document.activeElement.blur(), // which saves it
    isSending: () => Boolean(document.querySelector(".htmx-request, [aria-busy]")),
    holdsText: () => [...document.querySelectorAll(":is(#page, dialog[open]) :is(textarea, input[type=number])")].some(fields.isDirty),
    refusal: () => document.querySelector("#page .refusal")?.textContent.trim(),
  };
})();
