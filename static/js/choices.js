// Lists of choices in a dialog: searching a long one, and keeping it true while the game goes on.
{
  const MOST_FOUND = 8;
  const AGAIN_MILLISECONDS = 200;
  const dialog = document.getElementById("dialog");

  // As `fold` in rules/vocabulary.py: й is a letter, not an accented и.
  const fold = (text) => text.normalize("NFC").toLowerCase().replace(/[^й]+/g, (part) => part.normalize("NFD").replace(/\p{M}/gu, ""));
  const listOf = (box) => box.dataset.findIn && document.getElementById(box.dataset.findIn);
  const groupOf = (item) => item.closest("optgroup, [role=group]");
  const headingOf = (item) => groupOf(item)?.label ?? groupOf(item)?.getAttribute("aria-label") ?? "";
  // By `style`, which a morph leaves alone.
  const show = (element, isShown) => (element.style.display = isShown ? "" : "none");

  // Gives what is left to choose from. A select is left whole, since Safari cannot hide an option.
  function search(box) {
    const words = fold(box.value).split(/\s+/).filter(Boolean);
    const list = listOf(box);
    const items = [...(list ? list.options : box.form.querySelectorAll(box.dataset.findAmong))];
    const has = (text) => words.every((word) => fold(text).includes(word));
    const matches = items.filter((item) => has(`${item.textContent} ${headingOf(item)}`));
    box.parentNode.querySelector(".none-found").style.display = matches.length ? "" : "block";
    if (list) {
      const found = words.length ? matches.slice(0, MOST_FOUND).map((option) => buttonFor(option, box)) : [];
      box.nextElementSibling.replaceChildren(...found);
      return found;
    }
    items.forEach((item) => show(item, matches.includes(item)));
    new Set(items.map(groupOf).filter(Boolean)).forEach((group) => show(group, matches.some((item) => group.contains(item))));
    return matches.map((item) => item.querySelector("input:not([type=hidden])") ?? item);
  }

  function buttonFor(option, box) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: `${option.text} ` });
    button.append(Object.assign(document.createElement("small"), { textContent: headingOf(option) }));
    button.addEventListener("click", () => {
      const list = listOf(box);
      [list.value, box.value] = [option.value, ""];
      list.focus();
      search(box);
      for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
    });
    return button;
  }

  // Captured, so that the form does not ask for its odds again at each letter.
  function onInput(event) {
    if (!event.target.matches(".list-search input")) return;
    event.stopPropagation();
    search(event.target);
  }
  document.addEventListener("input", onInput, { capture: true });

  // Enter goes to the first match. Only where that sends nothing does it choose it too.
  Destino.on("keydown", ".list-search input", (box, event) => {
    if (!["Enter", "ArrowDown"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    const [first] = search(box);
    if (event.key === "Enter" && listOf(box)) first?.click();
    else first?.focus();
  });
  Destino.on("keydown", ".found button", (button, event) => {
    const next = { ArrowDown: button.nextElementSibling ?? button, ArrowUp: button.previousElementSibling ?? button.parentNode.previousElementSibling }[event.key];
    if (next) event.preventDefault();
    next?.focus();
  });

  // "Whoever has the aspect" is no choice while the aspect is nobody's. It comes back unless someone was picked.
  function followAspect() {
    const list = dialog.querySelector("[data-ownerless]");
    const owner = list?.querySelector('option[value=""]');
    if (!owner) return;
    owner.disabled = JSON.parse(list.dataset.ownerless).includes(list.form.elements.aspect.value);
    if (owner.disabled && owner.selected) list.value = list.standIn = list.dataset.standIn;
    else if (!owner.disabled && list.value === list.standIn) [list.value, list.standIn] = ["", undefined];
  }
  dialog.addEventListener("htmx:afterSwap", followAspect);
  dialog.addEventListener("change", ({ target }) => (target.name === "aspect" ? followAspect() : (target.standIn = undefined)));

  const offered = (form, name) => [...form.querySelectorAll(`select[name="${name}"] option, .choices button[name="${name}"]`)];
  const summary = (choices) => choices.map((each) => each.value).join();

  // What was chosen and has gone stays chosen, and says so: the list must not fall to another target unnoticed.
  function followList(list, fresh) {
    const choices = offered(fresh, list.name);
    const chosen = list.selectedOptions[0];
    if (summary(choices) === summary([...list.options].filter((each) => !each.matches("[data-gone]")))) return;
    const twin = fresh.querySelector(`select[name="${list.name}"]`);
    list.replaceChildren(...(twin ? twin.children : choices.map((each) => new Option(each.textContent, each.value))));
    if (!chosen) return;
    if (!choices.some((each) => each.value === chosen.value)) {
      if (!chosen.matches("[data-gone]")) chosen.text += ` (${Destino.phrase("lost")})`;
      chosen.dataset.gone = "";
      list.prepend(chosen);
    }
    list.value = chosen.value;
  }

  function followButtons(form, fresh) {
    const name = form.querySelector(".choices button")?.name;
    if (!name || summary(offered(form, name)) === summary(offered(fresh, name))) return;
    const [buttons, twin] = [form, fresh].map((each) => each.querySelector("#ask-buttons"));
    if (buttons && twin) Destino.morph(buttons, twin);
    else if (fresh.querySelector(`.choices button[name="${name}"]`)) form.dispatchEvent(new Event("input")); // they come with the odds
  }

  async function askAgain() {
    const form = dialog.querySelector("[data-again]");
    if (!form || !dialog.open || form.matches(".htmx-request")) return;
    const response = await fetch(form.dataset.again, { headers: { "HX-Request": "true" } }).catch(() => null);
    if (!response?.ok) return;
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").body.firstElementChild;
    await new Promise(Destino.whenReleased);
    const isTooLate = fresh.id === "too-late";
    form.querySelector("#too-late")?.remove();
    form.querySelectorAll("[type=submit]:not([hidden])").forEach((button) => (button.disabled = isTooLate));
    if (isTooLate) {
      form.refusal?.remove(); // an answer that was sent too late has been told the same
      return form.firstElementChild.after(fresh);
    }
    followButtons(form, fresh);
    form.querySelectorAll("select").forEach((list) => followList(list, fresh));
    followAspect();
  }

  let timer;
  document.addEventListener("destino:redrawn", ({ detail: regions }) => {
    if (!dialog.open || (regions?.size === 1 && regions.has("lines"))) return;
    clearTimeout(timer);
    timer = setTimeout(askAgain, AGAIN_MILLISECONDS);
  });
}
