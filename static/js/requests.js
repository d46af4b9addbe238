// Around every htmx request: the CSRF token, a key that makes a retry harmless, and showing the answer.
{
  const { fields } = Destino;
  const RETRY_MILLISECONDS = 2000;
  const DISK_FULL = 507;
  const SPENT_UPLOAD = "input[type=file]:not([data-kept])"; // a kept one is sent again after its preview
  const unanswered = new WeakMap(); // element → the POST that may or may not have arrived

  // crypto.randomUUID does not exist on plain HTTP.
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  // The one field of a form that saves by itself, or a select that is its own form.
  const autosaved = (source) =>
    source.matches("[data-autosave]") ? (source.querySelector(fields.FIELDS) ?? source) : null;

  // The socket may bring the result before the answer comes. A click on a control that by then says something
  // else (a ticked box, to untick it) is no double click, and htmx sends it next.
  function isRepeated(source, submitter) {
    const intent = [source.getAttribute("hx-post"), source.getAttribute("hx-vals"), (submitter ?? source).value].join();
    const isSame = intent === source.intent || source.matches("dialog *, [data-draft]");
    source.intent = intent;
    return isSame && source.classList.contains("htmx-request");
  }

  function isDeclined(field) {
    const question = field.selectedOptions?.[0]?.dataset.question;
    return question && fields.isDirty(field) && !unanswered.has(field) && !confirm(question);
  }

  // On a closed list these keys choose at once. That would save each choice on the way to the wanted one, and
  // some show a secret: whose a character is, who sees a counter. So they open the list.
  Destino.on("keydown", "select[data-autosave], [data-autosave] select", (list, event) => {
    const chooses = /^(Arrow.*|Page.*|Home|End|\S)$/u.test(event.key) && !(event.altKey || event.ctrlKey || event.metaKey);
    if (!chooses) return;
    event.preventDefault();
    list.showPicker?.();
  });

  document.addEventListener("htmx:confirm", (event) => {
    const source = event.target;
    const field = autosaved(source);
    const upload = source.querySelector("input[type=file]");
    if ([...(upload?.files ?? [])].reduce((sum, file) => sum + file.size, 0) > upload?.dataset.megabytes * 2 ** 20) {
      showRefusal(source, refusalSaying(upload.dataset.tooLarge));
      upload.value = "";
      event.preventDefault();
    } else if (source.closest("form")?.querySelector("[data-lost]:checked") && !unanswered.has(source)) {
      showRefusal(source.closest("form"), refusalSaying(Destino.phrase("choose")));
      event.preventDefault();
    } else if (field && isDeclined(field)) {
      fields.settle(field, fields.seenBy(field));
      event.preventDefault();
    } else if (field) {
      // Sending again would only redraw the refusal, under the pointer that is about to answer it.
      if (source.querySelector("[data-theirs]") || fields.read(field) === source.refusedValue) event.preventDefault();
    } else if (!source.hasAttribute("hx-sync") && isRepeated(source, event.detail.triggeringEvent?.submitter)) {
      event.preventDefault(); // a double click, or a next line, which `accepted` will send
      source.nextText = source.querySelector("textarea")?.value;
    }
  });

  document.addEventListener("htmx:configRequest", (event) => {
    const { elt: source, formData, headers, verb } = event.detail;
    if (verb !== "post") return;
    const field = autosaved(source);
    if (field) {
      if (!fields.isDirty(field) && !unanswered.has(source)) {
        clearRefusal(source);
        return event.preventDefault();
      }
      if (field.tagName === "TEXTAREA") formData.set("seen", fields.seenBy(field));
      showStatus(source, "saving");
    }
    // A number field reports text that it cannot read as empty, which would mean the default.
    for (const each of source.querySelectorAll("input[type=number]")) {
      if (each.validity.badInput) formData.set(each.name, "?");
    }
    // A backup's preview has more choices than a request may carry, and nearly all are left as they were.
    if (source.closest("[data-sparse]")) source.querySelectorAll("select").forEach((each) => each.value || formData.delete(each.name));
    const request = unanswered.get(source) ?? { key: newKey(), values: [...formData], text: field && fields.read(field) };
    // A retry must be the same request to the letter, even if more has been typed since.
    [...formData.keys()].forEach((name) => formData.delete(name));
    request.values.forEach(([name, value]) => formData.append(name, value));
    event.detail.sent = request;
    Object.assign(headers, { "X-CSRFToken": Destino.csrfToken(), "Idempotency-Key": request.key });
  });

  document.addEventListener("htmx:afterRequest", ({ target: source, detail: { xhr, requestConfig } }) => {
    const { sent, path, elt } = requestConfig;
    if (source !== elt) return;
    if (xhr.status === 0 || (xhr.status > 500 && xhr.status !== DISK_FULL)) {
      showRefusal(source, refusalSaying(Destino.phrase(sent ? "retrying" : "offline")));
      if (sent) retryLater(source, path, sent);
      return;
    }
    unanswered.delete(source);
    source.removeAttribute("aria-busy");
    source.querySelectorAll(SPENT_UPLOAD).forEach((upload) => (upload.value = ""));
    if (xhr.status < 400) accepted(source, sent);
    else if (xhr.status !== 401) refused(source, sent, xhr.responseText);
  });

  function retryLater(source, path, request) {
    unanswered.set(source, request);
    source.setAttribute("aria-busy", "true");
    setTimeout(() => {
      if (unanswered.get(source) === request && source.isConnected) htmx.ajax("post", path, { source }).catch(() => {});
    }, RETRY_MILLISECONDS);
  }

  function accepted(source, sent) {
    clearRefusal(source);
    source.choice = undefined;
    if (!sent) return;
    const field = autosaved(source);
    if (field) {
      fields.settle(field, sent.text, fields.read(field));
      showStatus(source, "saved");
      if (fields.isDirty(field) && field !== document.activeElement) setTimeout(() => field.form?.requestSubmit());
    } else if (source.matches("[data-draft]")) {
      for (const each of source.querySelectorAll("textarea")) {
        const text = new Map(sent.values).get(each.name).replaceAll("\r\n", "\n");
        const isFinished = each.value === source.nextText;
        if (each.value.startsWith(text)) fields.settle(each, "", each.value.slice(text.length));
        if (isFinished && each.value.trim()) setTimeout(() => source.requestSubmit());
      }
      source.nextText = undefined;
    }
    document.dispatchEvent(new Event("destino:acted"));
  }

  function refused(source, sent, html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    const refusal = page.querySelector(".refusal") ?? refusalSaying(Destino.phrase("failed"));
    const [field, choice] = [autosaved(source), source.choice];
    source.choice = undefined;
    showRefusal(source, refusal);
    pointOut(refusal);
    if (field && fields.isTyped(field)) source.refusedValue = sent.text;
    else if (field) fields.settle(field, fields.seenBy(field));
    if (choice && choice.stakes === stakes(source, choice.way)) setTimeout(() => source.querySelector(`[data-settle=${choice.way}]`)?.click());
  }

  // The words that a way of settling a collision decides about. A choice holds for as long as they are the same.
  const stakes = (form, way) => JSON.stringify([...form.querySelectorAll(way === "theirs" ? "[data-side]" : "[data-side=theirs]")].map((each) => each.textContent));

  // On a phone a refusal may land out of sight. Whoever has moved on is told, but not dragged back.
  function pointOut(refusal) {
    const form = refusal.closest("form");
    if (!form) return;
    const sentence = refusal.firstElementChild ?? refusal;
    const { top, bottom } = sentence.getBoundingClientRect();
    if (form.matches(":focus-within, dialog *") || awaitsChoice(form)) refusal.scrollIntoView({ block: "nearest" });
    else if (top < 0 || bottom > innerHeight) Destino.toast(sentence.textContent);
  }

  // Putting the keyboard away saves a field, and is not moving on.
  function awaitsChoice(form) {
    const { top, bottom } = form.getBoundingClientRect();
    return form.querySelector("[data-settle]") && bottom > 0 && top < innerHeight && !document.activeElement.matches(fields.FIELDS);
  }

  function refusalSaying(text) {
    return Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: text });
  }

  // Beside the field at fault if there is one, else at the end of the form, else as a toast.
  function showRefusal(source, refusal) {
    clearRefusal(source);
    source.refusal = refusal;
    refusal.dataset.local = "";
    const form = source.matches("form") ? source : source.closest("dialog form");
    // That of a file which is there to be mended stays, to be read beside it.
    if (!form || (form.querySelector(SPENT_UPLOAD) && !form.matches("[data-mendable]"))) return Destino.toast(refusal);
    if (form.querySelector("#too-late")?.textContent === refusal.textContent.trim()) return;
    const field = autosaved(form) ?? form.elements.namedItem(refusal.dataset.field ?? "");
    (field?.closest?.(".field") ?? form).append(refusal);
    if (!(field instanceof Element)) return;
    refusal.id = `refusal-${newKey()}`;
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", refusal.id);
    if (refusal.dataset.position) {
      field.focus();
      field.setSelectionRange(Number(refusal.dataset.position), field.value.length);
    }
  }

  function clearRefusal(source) {
    source.refusal?.remove();
    source.refusedValue = undefined;
    source.querySelector(".status:not(.done)")?.remove();
    source.querySelectorAll("[aria-invalid]").forEach((field) => {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-describedby");
    });
  }

  Destino.on("change", "[data-addressed] select", (list) => clearRefusal(list.form));

  // A form that says what its answers come to would be at odds with the refusal of earlier ones.
  Destino.on("input", "dialog form", (form) => {
    if (form.querySelector("#outlook") && form.refusal && !form.refusal.dataset.field) clearRefusal(form);
  });

  function showStatus(source, state) {
    if (!source.matches("form")) return;
    source.querySelector(".status")?.remove();
    const status = Object.assign(document.createElement("span"), { role: "status", textContent: Destino.phrase(state) });
    status.className = state === "saved" ? "status done" : "status";
    status.dataset.local = "";
    source.append(status);
    if (state === "saved") setTimeout(() => status.remove(), 2500);
  }

  // Two people wrote the same text, and the second now chooses.
  Destino.on("click", "[data-settle]", (button) => {
    const form = button.closest("form");
    const field = autosaved(form);
    const theirs = form.querySelector("[data-theirs]").textContent;
    const both = [theirs, field.value].join(field.matches("[data-line]") ? " " : "\n\n");
    const merged = form.querySelector(`[data-merged=${button.dataset.settle}]`);
    // The server's merge lacks whatever has been typed since, so then it is asked again, and `refused` repeats the choice.
    if (!merged) fields.settle(field, theirs, { mine: field.value, theirs, both }[button.dataset.settle]);
    else if (field.value === form.refusedValue) fields.settle(field, theirs, merged.textContent);
    else form.choice = { way: button.dataset.settle, stakes: stakes(form, button.dataset.settle) };
    clearRefusal(form);
    field.focus();
    form.requestSubmit();
  });
}
