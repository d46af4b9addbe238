// While dice are being typed: their odds, and the numbers of the sheet that an @ could name.
// An element with `data-dice-of` shows them for the field of that id.
{
  const BEGUN_NAME = /@[\p{L}\p{N}_.]*$/u;
  const COMMAND = /^\s*\/\p{L}+/u;
  const helpOf = (field) => document.querySelector(`[data-dice-of="${field.id}"]`);
  const beforeCaret = (field) => field.value.slice(0, field.selectionEnd);
  let timer, asked, answered; // the last two are the begun names that the list should be for, and is

  // In the chat box, only a command is a roll.
  function diceIn(field) {
    if (field.dataset.line !== "chat") return field.value.trim();
    return COMMAND.test(field.value) ? field.value.replace(COMMAND, "").trim() : "";
  }

  function show(field, expression = diceIn(field)) {
    const target = helpOf(field);
    clearTimeout(timer);
    htmx.trigger(target, "htmx:abort");
    if (!expression) return target.replaceChildren();
    const before = beforeCaret(field).match(BEGUN_NAME)?.[0] ?? "";
    const values = { expression: expression.slice(0, 500), before, character: field.form.elements.character?.value ?? "" };
    const ask = () => htmx.ajax("get", target.dataset.url, { source: target, target, swap: "innerHTML", values });
    asked = before;
    timer = setTimeout(() => ask().then(() => (answered = before), () => {}), 250);
  }

  function complete(field, name) {
    const end = field.selectionEnd, start = end - (beforeCaret(field).match(BEGUN_NAME)?.[0].length ?? 0);
    field.focus();
    field.setRangeText(`@${name} `, start, end, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  Destino.on("input", "form", (form) => {
    for (const field of form.querySelectorAll("textarea[id]")) if (helpOf(field)) show(field);
  });
  Destino.on("htmx:beforeRequest", "#composer", (form, { detail }) => detail.elt === form && show(form.elements.text, ""));
  Destino.on("htmx:afterSettle", "#dialog", (dialog, { target }) => {
    const field = target === dialog && dialog.querySelector("#ask-expression");
    if (field && helpOf(field)) show(field);
  });
  Destino.on("htmx:configRequest", "#save-typed", ({ form }, { detail }) => {
    const { text, character, hidden } = form.elements;
    const isSecret = hidden.checked || /^\s*\/g/i.test(text.value);
    Object.entries({ expression: diceIn(text).slice(0, 500), character: character.value, hidden: isSecret ? "on" : "" })
      .forEach(([key, value]) => detail.formData.set(key, value));
  });
  Destino.on("click", "[data-dice-of] [data-name]", (button) => {
    complete(document.getElementById(button.closest("[data-dice-of]").dataset.diceOf), button.dataset.name);
  });
  Destino.on("keydown", "textarea[id]", (field, event) => {
    const begun = event.key === "Tab" && !event.shiftKey && BEGUN_NAME.test(beforeCaret(field));
    const first = begun && asked === answered && helpOf(field)?.querySelector("[data-name]");
    if (!first) return;
    event.preventDefault();
    complete(field, first.dataset.name);
  });
}
