// Completes the names in a formula as it is typed, by key or by label. The nearest [data-names] has them.
{
  const FORMULA = ".formula-box > input";
  const MOST = 60;
  const OVER_MANY = ["sum", "count", "highest", "lowest"];
  const WORD = /'?(?:[\p{L}_][\p{L}\p{N}_.]*)?$/u;
  const list = Object.assign(document.createElement("div"), { id: "formula-names", className: "formula-names" });
  list.setAttribute("role", "listbox");
  list.dataset.local = "";
  let input; // that the list is open for

  const typedIn = (field) => field.value.slice(0, field.selectionStart).match(WORD)[0];
  const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  const active = () => list.querySelector("[aria-selected=true]");

  const namesFor = (field) => JSON.parse(field.closest("[data-names]").dataset.names);

  // What the text before the caret makes of its place, in the terms of destino/editor/completions.py.
  function places(field, typed) {
    const before = field.value.slice(0, field.selectionStart - typed.length).toLowerCase();
    const calls = [];
    for (const { 0: token, 1: name, index } of before.matchAll(/([\p{L}_]*)\s*\(|\)/gu)) {
      if (token === ")") calls.pop();
      else calls.push({ name, given: before.slice(index + token.length).split(/[,;]/) });
    }
    const last = calls.at(-1);
    if (last?.given.length === 1 && (OVER_MANY.includes(last.name) || last.name === "lookup")) return [`${last.name}(`];
    const rows = calls.filter(({ name }) => OVER_MANY.includes(name)).map(({ given }) => `${given[0].trim()},`);
    const isWord = typed.startsWith("'") || /[=≠,;]\s*$/.test(before) || (field.name === "to" && !before.trim());
    return ["value", `#${field.name}`, ...rows, ...(isWord ? ["word"] : [])];
  }

  function matching(field, typed) {
    const here = places(field, typed);
    const names = namesFor(field).filter(([, , where]) => where.some((each) => here.includes(each)));
    const starts = ([name]) => plain(name).startsWith(plain(typed));
    const isCalled = ([name, label]) => !name.endsWith("(") && plain(label).split(" ").some((word) => word.startsWith(plain(typed)));
    return [...new Set([...names.filter(starts), ...names.filter(isCalled)])];
  }

  // A key stays when its part is renamed, so under a formula is what each of its unlike keys stands for.
  function explain(field) {
    const used = new Set(field.value.toLowerCase().match(/'[^']*'|[\p{L}_][\p{L}\p{N}_.]*/gu));
    const letters = (text) => plain(text).replace(/[^\p{L}\p{N}]/gu, "");
    const unlike = namesFor(field).filter(([name, label]) => used.has(name) && letters(name) !== letters(label));
    field.closest(".field").querySelector(".formula-key")?.remove();
    if (!unlike.length) return;
    const key = Object.assign(document.createElement("small"), { className: "formula-key" });
    key.dataset.local = "";
    key.append(...unlike.flatMap(([name, label], index) => [index ? " · " : "", Object.assign(document.createElement("code"), { textContent: name }), `: ${label}`]));
    field.parentElement.after(key);
  }
  document.querySelectorAll(FORMULA).forEach(explain);
  Destino.on("input", FORMULA, explain);

  function option([name, label], index) {
    const each = Object.assign(document.createElement("div"), { id: `formula-name-${index}` });
    each.setAttribute("role", "option");
    each.append(...[["code", name], ["small", label]].map(([tag, textContent]) => Object.assign(document.createElement(tag), { textContent })));
    return each;
  }

  function open(field, found) {
    close();
    if (!found.length) return;
    input = field;
    list.replaceChildren(...found.map(option));
    list.setAttribute("aria-label", field.labels[0].textContent);
    field.parentElement.append(list);
    field.setAttribute("aria-expanded", "true");
    field.setAttribute("aria-controls", list.id);
    list.scrollIntoView({ block: "nearest" });
  }

  function close() {
    list.remove();
    input?.setAttribute("aria-expanded", "false");
    for (const name of ["aria-controls", "aria-activedescendant"]) input?.removeAttribute(name);
    input = null;
  }

  function highlight(each) {
    active()?.removeAttribute("aria-selected");
    each.setAttribute("aria-selected", "true");
    input.setAttribute("aria-activedescendant", each.id);
    each.scrollIntoView({ block: "nearest" });
  }

  function take(each) {
    const field = input;
    field.setRangeText(each.firstChild.textContent, field.selectionStart - list.typed.length, field.selectionEnd, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    close();
  }

  function openAll(field) {
    list.typed = "";
    open(field, matching(field, ""));
  }

  Destino.on("input", FORMULA, (field) => {
    const typed = (list.typed = typedIn(field));
    const found = typed ? matching(field, typed).slice(0, MOST) : [];
    const isWhole = found.some(([name]) => name === typed.toLowerCase());
    open(field, isWhole ? [] : found);
    if (input) highlight(list.firstChild);
  });

  Destino.on("keydown", FORMULA, (field, event) => {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      if (!input) openAll(field);
      const isDown = event.key === "ArrowDown";
      highlight((isDown ? active()?.nextSibling : active()?.previousSibling) ?? (isDown ? list.firstChild : list.lastChild));
    } else if (input && active() && (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey))) {
      take(active());
    } else if (input && event.key === "Escape") {
      close();
    } else {
      return /^(Arrow|Home|End)/.test(event.key) && close();
    }
    event.preventDefault();
  });

  // The focus stays in the formula, and a phone's keyboard with it.
  Destino.on("mousedown", ".formula-names, [data-all-names]", (_, event) => event.preventDefault());
  Destino.on("click", ".formula-names [role=option]", take);
  Destino.on("click", "[data-all-names]", (button) => {
    const field = button.previousElementSibling;
    if (input === field) return close();
    if (field !== document.activeElement) field.setSelectionRange(field.value.length, field.value.length);
    field.focus();
    openAll(field);
  });
  Destino.on("click", FORMULA, close);
  Destino.on("focusout", FORMULA, close);
}
