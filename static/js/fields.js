// What someone is typing is theirs until the server has it: no update, refusal or reload takes it away.
Destino.fields = (() => {
  const FIELDS = "textarea, select, input:not([type=hidden], [type=file], [readonly])";
  const seen = new WeakMap(); // the server's value that the text in a field started from
  const waiting = new WeakMap(); // a newer one, which arrived while the field was in use

  const isCheck = (field) => field.type === "checkbox" || field.type === "radio";
  const isTyped = (field) => !isCheck(field) && field.tagName !== "SELECT";
  const read = (field) => (isCheck(field) ? (field.checked ? "on" : "") : field.value);

  function served(field) {
    if (isCheck(field)) return field.defaultChecked ? "on" : "";
    if (field.tagName !== "SELECT") return field.defaultValue;
    return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
  }

  const seenBy = (field) => seen.get(field) ?? served(field);
  const isDirty = (field) => read(field) !== seenBy(field) || field.validity.badInput;

  function write(field, value) {
    if (isCheck(field)) field.checked = value === "on";
    else if (field.value !== value) field.value = value;
    fit(field);
  }

  function settle(field, value, shown = value) {
    seen.set(field, value);
    waiting.delete(field);
    write(field, shown);
    keepDraft(isAddressed(field) ? field.form.elements.text : field);
  }

  const isInUse = (field) => isDirty(field) || (isTyped(field) && field === document.activeElement);

  // A text with a speaker and an audience. They follow the server all together, or not at all.
  const isAddressed = (field) => field.form?.matches("[data-addressed]");
  const offers = (list, value) => [...list.options].some((option) => option.value === value);

  // A list would fall to its first choice, who may be heard more widely. requests.js does not send a lost one.
  function choose(field, value, name = "") {
    if (field.tagName === "SELECT" && isAddressed(field) && !offers(field, value)) {
      const remark = `(${Destino.phrase("lost")})`;
      field.add(new Option(`${name.replace(remark, "").trim()} ${remark}`, value));
      field.lastElementChild.dataset.lost = "";
    }
    write(field, value);
  }

  // The page was drawn anew, and `fresh` is this field as the server now has it.
  function follow(field, fresh, morphOptions) {
    const inUse = (isAddressed(field) ? [...field.form.querySelectorAll(FIELDS)] : [field]).some(isInUse);
    const [shown, before, name] = [read(field), seenBy(field), field.selectedOptions?.[0]?.text];
    if (field.tagName === "SELECT") morphOptions();
    if (!inUse || (field.tagName === "SELECT" && !isAddressed(field) && !offers(field, shown))) {
      return settle(field, served(fresh));
    }
    seen.set(field, before);
    if (!isAddressed(field)) waiting.set(field, served(fresh));
    choose(field, shown, name);
  }

  // A number is replaced far more often than added to, and on a phone it is hard to select.
  Destino.on("focusin", "input[type=number]", (field) => isDirty(field) || field.select());

  Destino.on("focusout", FIELDS, (field) => {
    if (waiting.has(field) && !isDirty(field)) settle(field, waiting.get(field));
  });

  // A dialog is the same one on whichever page it is opened.
  const placeOf = (field) => field.closest?.("[data-dialog-draft]")?.getAttribute("hx-post") ?? location.pathname;
  const draftKey = (field) => `destino:${document.body.dataset.user}:${placeOf(field)}:${field.id}`;
  const hasDrafts = (field) => field.id && field.tagName === "TEXTAREA" && field.closest("[data-autosave], [data-draft], [data-dialog-draft]");

  // Who speaks and who hears are part of a draft: without them a whisper would come back as public.
  const choicesBeside = (field) => [...field.form.querySelectorAll("select, [type=checkbox]")];

  function keepDraft(field) {
    if (!hasDrafts(field)) return;
    const [choices, seenChoices] = [read, seenBy].map((value) => Object.fromEntries(choicesBeside(field).map((each) => [each.name, value(each)])));
    const isUnsaved = isDirty(field) || Boolean(isAddressed(field) && field.value && choicesBeside(field).some(isDirty));
    try {
      if (isUnsaved) localStorage.setItem(draftKey(field), JSON.stringify([seenBy(field), field.value, choices, seenChoices]));
      else if (field.hadDraft) localStorage.removeItem(draftKey(field));
      field.hadDraft = isUnsaved; // so that an idle tab does not erase a busy one's draft
    } catch {
      // Storage is full or forbidden. The text is still in the field.
    }
  }

  function restoreDraft(field) {
    const draft = hasDrafts(field) && !field.matches(":disabled") && JSON.parse(localStorage.getItem(draftKey(field)));
    if (!draft) return;
    const [before, text, choices = {}, seenChoices = {}] = draft;
    field.hadDraft = true;
    const isAsChosen = (each) => (choices[each.name] ?? served(each)) === served(each);
    if (text.trim() === served(field) && (!isAddressed(field) || choicesBeside(field).every(isAsChosen))) return keepDraft(field);
    for (const each of choicesBeside(field)) {
      seen.set(each, seenChoices[each.name] ?? served(each));
      choose(each, choices[each.name] ?? served(each));
      if (each.selectedIndex < 0) write(each, served(each));
    }
    settle(field, before, text);
    field.closest("details")?.setAttribute("open", "");
    if (field.closest("[data-autosave]")) field.form.requestSubmit();
  }

  // What a dialog's field started from, which the server compares with what it has by now.
  const startOf = (field) => field.form.elements[`seen-${field.name}`];
  const fieldsOf = (form) => [...form.querySelectorAll(FIELDS)];

  function showDraft(form) {
    for (const field of fieldsOf(form).filter(startOf)) startOf(field).value = seenBy(field);
    form.querySelector("#restored").hidden = !fieldsOf(form).some(isDirty);
  }

  Destino.on("htmx:afterSwap", "#dialog", (dialog, { target }) => {
    const form = target === dialog && dialog.querySelector("[data-dialog-draft]");
    if (!form) return;
    // One that was overtaken comes back with its writer's words, which are still unsaved.
    if (form.querySelector(".refusal")) return fieldsOf(form).filter(startOf).forEach((field) => settle(field, startOf(field).value, read(field)));
    fieldsOf(form).forEach(restoreDraft);
    showDraft(form);
  });

  Destino.on("click", "#restored button", ({ form }) => {
    fieldsOf(form).forEach((field) => settle(field, served(field)));
    showDraft(form);
    fieldsOf(form)[0].focus();
  });

  Destino.on("htmx:afterRequest", "[data-dialog-draft]", (form, { detail }) => {
    if (detail.successful && !detail.xhr.getResponseHeader("HX-Retarget")) fieldsOf(form).forEach((field) => settle(field, read(field)));
  });

  // The field is leaving the page, because someone else removed its row, say. Its unsaved text stays.
  function rescue(field) {
    const isBeingSent = field.closest("[data-draft].htmx-request");
    if (!hasDrafts(field) || !isDirty(field) || !field.value.trim() || isBeingSent) return;
    giveBack(field.value);
  }

  function giveBack(text) {
    const rescued = document.getElementById("rescued");
    const copy = rescued.querySelector("textarea");
    copy.value = rescued.hidden ? text : `${copy.value}\n\n${text}`;
    rescued.hidden = false;
  }

  // The whole page has been closed to its writer, and the reason stands at its address.
  const strandedDrafts = () =>
    document.querySelector("[data-closed]") ? Object.keys(localStorage).filter((key) => key.startsWith(draftKey({ id: "" }))) : [];

  Destino.on("click", "#rescued-close", () => {
    document.getElementById("rescued").hidden = true;
    strandedDrafts().forEach((key) => localStorage.removeItem(key));
  });

  // Where the stylesheet cannot make a textarea grow. A hidden one has no size, so it is fitted once it gets a width.
  const widths = new WeakMap();
  const widthWatcher = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (!target.isConnected) widthWatcher.unobserve(target);
      else if (target.offsetWidth !== widths.get(target)) requestAnimationFrame(() => fit(target));
    }
  });

  function fit(field) {
    if (field.tagName !== "TEXTAREA" || CSS.supports("field-sizing", "content") || !field.isConnected) return;
    if (!widths.has(field)) widthWatcher.observe(field);
    widths.set(field, field.offsetWidth);
    if (!field.offsetWidth) return;
    field.style.height = "auto";
    field.style.height = `${field.scrollHeight + 2}px`;
  }

  Destino.on("input", "textarea", (field) => {
    fit(field);
    keepDraft(field);
  });

  Destino.on("change", "[data-draft], [data-dialog-draft]", (form) => form.querySelectorAll("textarea").forEach(keepDraft));

  // One-line texts are textareas so that they wrap, but Enter still means "done".
  Destino.on("keydown", "textarea[data-line]", (field, event) => {
    if (event.key !== "Enter" || event.isComposing || (event.shiftKey && field.dataset.line === "chat")) return;
    event.preventDefault();
    if (field.dataset.line !== "unsent") field.form.requestSubmit(); // there, it takes a choice of button
  });

  const fitNew = () => document.querySelectorAll("textarea").forEach((field) => widths.has(field) || fit(field));
  for (const type of ["htmx:afterSwap", "destino:redrawn"]) document.addEventListener(type, fitNew);

  window.addEventListener("load", () => {
    document.querySelectorAll("textarea").forEach((field) => {
      fit(field);
      restoreDraft(field);
    });
    strandedDrafts().forEach((key) => giveBack(JSON.parse(localStorage.getItem(key))[1]));
  });

  return { FIELDS, choose, follow, isDirty, isTyped, read, rescue, seenBy, settle };
})();
