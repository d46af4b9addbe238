// Completes a [[link]] as it is typed.
{
  const TEXTS = "#page-text, #page-gm_text";
  const list = document.getElementById("suggestions");
  let text, asking;

  const started = (field) => field.value.slice(0, field.selectionEnd).match(/\[\[([^[\]|\n]{0,100})$/)?.[1];
  const current = () => list.querySelector("[aria-selected=true]");

  function select(option) {
    for (const each of list.children) each.ariaSelected = each === option;
    text.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  function close() {
    asking?.abort();
    list.hidden = true;
    text?.removeAttribute("aria-activedescendant");
  }

  // A textarea does not say where its caret is drawn, so an unseen copy of its text is measured.
  function placeUnderCaret() {
    const [box, style] = [text.getBoundingClientRect(), getComputedStyle(text)];
    const copy = Object.assign(document.createElement("div"), { textContent: text.value.slice(0, text.selectionEnd) });
    Object.assign(copy.style, { font: style.font, padding: style.padding, position: "absolute", whiteSpace: "pre-wrap", width: `${text.clientWidth}px` });
    const caret = copy.appendChild(document.createElement("span"));
    document.body.append(copy);
    const left = Math.min(box.left + caret.offsetLeft, box.right - list.offsetWidth);
    list.style.left = `${scrollX + Math.max(box.left, left)}px`;
    list.style.top = `${scrollY + box.top + copy.offsetHeight - text.scrollTop}px`;
    copy.remove();
  }

  async function suggest(field) {
    const typed = started(field);
    if (typed === undefined) return close();
    asking?.abort();
    [text, asking] = [field, new AbortController()];
    try {
      const url = `${list.dataset.url}?${new URLSearchParams({ q: typed })}`;
      const response = await fetch(url, { headers: { "HX-Request": "true" }, signal: asking.signal });
      list.innerHTML = response.ok ? await response.text() : "";
    } catch {
      return; // more was typed, or the server is away; a link can be typed in full
    }
    if (!list.children.length) return close();
    list.hidden = false;
    placeUnderCaret();
    select(list.firstElementChild);
  }

  function write(field, words, from, to) {
    field.setRangeText(words, from, to, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function complete(option) {
    const [typed, at] = [started(text), text.selectionEnd];
    if (typed === undefined) return close();
    const rest = text.value.slice(at).match(/^[^[\]|\n]*\]\]/)?.[0] ?? "";
    write(text, `${option.dataset.handle}]]`, at - typed.length, at + rest.length);
  }

  Destino.on("input", TEXTS, suggest);
  Destino.on("focusout", TEXTS, close);
  Destino.on("click", TEXTS, close);
  Destino.on("keydown", TEXTS, (field, event) => {
    if (list.hidden || event.isComposing) return;
    if (event.key === "ArrowDown") select(current().nextElementSibling ?? list.firstElementChild);
    else if (event.key === "ArrowUp") select(current().previousElementSibling ?? list.lastElementChild);
    else if (event.key === "Enter" || event.key === "Tab") complete(current());
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });

  // The text keeps the focus, or it would be saved with half a link in it.
  Destino.on("mousedown", "#suggestions, [data-link-in]", (_target, event) => event.preventDefault());
  Destino.on("click", "#suggestions li", complete);
  Destino.on("click", "[data-link-in]", (button) => {
    const field = document.getElementById(button.dataset.linkIn);
    field.focus();
    write(field, `[[${field.value.slice(field.selectionStart, field.selectionEnd)}`, field.selectionStart, field.selectionEnd);
  });
}
