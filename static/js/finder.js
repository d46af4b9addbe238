// The finder: Ctrl-K, a few letters, Enter. The server finds the rows, and each is an ordinary link or htmx control.
{
  const [finder, box, list, status] = ["finder", "sought", "found", "finder-status"].map((id) => document.getElementById(id));
  const IS_APPLE = /Mac|iP/.test(navigator.platform);
  const OPTION = "#found [role=option]";
  const options = () => [...document.querySelectorAll(OPTION)];
  const current = () => list.querySelector("[aria-selected=true]");
  let answered; // the text that the list is for
  let asking = false, entered = false;

  function open() {
    box.value = "";
    [answered, entered] = [undefined, false];
    show([]);
    finder.showModal();
    box.focus();
    ask();
  }

  // One request at a time: the server would go on working at one that was given up.
  async function ask() {
    if (asking) return;
    asking = true;
    while (finder.open && answered !== box.value) {
      const typed = box.value;
      const [rows, problem] = await answerTo(typed);
      if (finder.open) show(rows, problem); // else the row that was chosen may still be sending
      answered = typed;
    }
    asking = false;
    // Enter may come before its list. What acts with no dialog must have been seen first.
    if (entered && finder.open && !current()?.hasAttribute("hx-post")) current()?.click();
    entered = false;
  }

  async function answerTo(typed) {
    try {
      const url = `${finder.dataset.url}&${new URLSearchParams({ q: typed })}`;
      const response = await fetch(url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(20000) });
      const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
      return response.ok ? [[...body.children]] : [[], body.querySelector(".refusal")?.textContent ?? Destino.phrase("failed")];
    } catch {
      return [[], Destino.phrase("offline")];
    }
  }

  function show(rows, problem = "") {
    list.replaceChildren(...rows);
    htmx.process(list);
    list.hidden = !rows.length;
    list.scrollTop = 0;
    status.textContent = problem;
    box.setAttribute("aria-expanded", rows.length > 0);
    select(options()[0]);
  }

  function select(option) {
    for (const each of options()) each.setAttribute("aria-selected", each === option);
    if (option) box.setAttribute("aria-activedescendant", option.id);
    else box.removeAttribute("aria-activedescendant");
  }

  function step(by) {
    const all = options();
    select(all.at((all.indexOf(current()) + by) % all.length));
    current()?.scrollIntoView({ block: "nearest" });
  }

  // An aspect that this page shows opens its menu, rather than what its row leads to.
  function choose(event) {
    const option = event.target.closest(OPTION);
    if (!option) return;
    finder.close();
    const isMeant = (each) => each.dataset.aspect === option.dataset.pointsAt && each.getClientRects().length;
    const aspect = [...document.querySelectorAll("[data-aspect]")].find(isMeant);
    if (!aspect) return;
    event.preventDefault();
    event.stopPropagation();
    aspect.scrollIntoView({ block: "nearest" });
    aspect.click();
  }

  function isShortcut(event) {
    // In a layout with no Latin letters, the key goes by its place.
    const isK = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "k" : event.code === "KeyK";
    const cutsLine = IS_APPLE && event.target.matches("textarea, input"); // what Ctrl-K does there
    return isK && (event.metaKey || (event.ctrlKey && !cutsLine)) && !event.altKey && !event.shiftKey;
  }

  document.addEventListener("keydown", (event) => {
    if (!isShortcut(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (finder.open) finder.close();
    else if (!document.querySelector("dialog[open]")) open(); // an action would replace what is typed in that
  });

  box.addEventListener("input", () => {
    entered = false;
    ask();
  });
  box.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") step(1);
    else if (event.key === "ArrowUp") step(-1);
    else if (event.key === "Enter" && asking) entered = true;
    else if (event.key === "Enter") current()?.click();
    else return;
    event.preventDefault();
  });

  Destino.on("click", "[data-find]", open);
  Destino.on("click", "#close-finder", () => finder.close());
  Destino.on("mousemove", OPTION, (option, event) => (event.movementX || event.movementY) && select(option));
  finder.addEventListener("mousedown", (event) => event.target === finder && event.detail < 2 && finder.close());
  // Before the row acts, so that what it opens gives the focus back to where it was.
  list.addEventListener("click", choose, { capture: true });

  document.documentElement.style.setProperty("--find-key", IS_APPLE ? '"⌘ K"' : '"Ctrl K"');
}
