// Saves the form under a thread to the server as it is written. Until then, fields.js keeps it in the browser.
{
  const { fields } = Destino;
  const PAUSE_MILLISECONDS = 800;
  const LONGEST_WAIT_MILLISECONDS = 10000;
  const RETRY_MILLISECONDS = 3000;
  const OVERTAKEN = "[data-stored], [data-posted]";
  const form = () => document.getElementById("writing");
  const controls = () => [...form().querySelectorAll(fields.FIELDS)];
  const address = () => controls().filter((field) => /^(character|to-\d+)$/.test(field.name));
  const isPosting = () => form().matches(".htmx-request, [aria-busy]");

  const status = Object.assign(document.createElement("small"), { className: "draft-status" });
  status.dataset.local = "";
  let timer, waitingSince, saving = false, wantsToPost = false, mayBePosted = false, leaving = false;

  function say(words = "") {
    const [length, limit] = [[...form().elements.text.value].length, Number(form().dataset.limit)];
    const count = [length, limit].map((each) => each.toLocaleString(document.documentElement.lang)).join(" / ");
    status.textContent = [words, length > limit * 0.9 && count].filter(Boolean).join(" · ");
    status.classList.toggle("harm", length > limit);
    form().querySelector(".sending").append(status);
  }

  function saveSoon(delay = PAUSE_MILLISECONDS) {
    waitingSince ??= Date.now();
    clearTimeout(timer);
    timer = setTimeout(save, Math.min(delay, waitingSince + LONGEST_WAIT_MILLISECONDS - Date.now()));
  }

  async function save() {
    waitingSince = undefined;
    mayBePosted &&= Boolean(form() && fields.seenBy(form().elements.text));
    if (!form() || !(mayBePosted || controls().some(fields.isDirty))) return;
    if (saving || isPosting()) return saveSoon();
    saving = true;
    try {
      await send(form());
    } catch {
      if (form()) say(form().dataset.unsaved);
      saveSoon(RETRY_MILLISECONDS);
    }
    saving = false;
    if (wantsToPost) form()?.requestSubmit();
    wantsToPost = false;
  }

  async function send(source) {
    const { text } = source.elements;
    const sent = controls().map((field) => [field, fields.read(field)]);
    const body = new FormData(source);
    if (!controls().some(fields.isDirty)) body.set("only_ask", "on");
    const request = { method: "POST", body, headers: { "HX-Request": "true", "X-CSRFToken": Destino.csrfToken() }, signal: AbortSignal.timeout(10000) };
    const response = await fetch(source.dataset.draftUrl, request);
    if (response.status >= 500) throw new Error(response.statusText);
    mayBePosted = false;
    if (response.ok && body.has("only_ask")) return say();
    // The next page may have been drawn before this save, and then it needs the browser's copy.
    if (response.ok && leaving) return;
    if (response.ok) {
      sent.forEach(([field, value]) => fields.settle(field, value, fields.read(field)));
      source.querySelector("[data-stored]")?.remove();
      // So that a copy of the page which was fetched before this save is not drawn.
      document.dispatchEvent(new Event("destino:acted"));
      return say(text.value.trim() && source.dataset.saved);
    }
    const refusal = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(OVERTAKEN);
    if (!refusal) return say(source.dataset.unsaved);
    wantsToPost = !meet(refusal) && wantsToPost;
  }

  // The server refuses a save or a post that would pass over what another window has saved since.
  Destino.on("formdata", "#writing", (source, { formData }) => {
    formData.set("seen", fields.seenBy(source.elements.text));
    formData.set("seen_choices", new URLSearchParams(address().map((field) => [field.name, fields.seenBy(field)])));
  });

  // Joins the two drafts, or asks how. Says whether the writer has anything new to look at.
  function meet(refusal) {
    form().querySelector("[data-stored]")?.remove();
    if (refusal.matches("[data-posted]")) return dropPosted(refusal);
    const ways = refusal.querySelectorAll("[data-join]");
    if (ways.length === 1) return join(refusal, ways[0]);
    refusal.dataset.local = "";
    form().append(refusal);
    say(form().dataset.unsaved);
    return true;
  }

  // Where the posted words cannot be told from those typed since, all of them stay.
  function dropPosted(refusal) {
    const { text } = form().elements;
    const [mine, seen, posted] = [text.value.trimStart(), fields.seenBy(text).trim(), refusal.dataset.posted];
    const leads = (words) => mine.startsWith(words) && /^\s/.test(mine.slice(words.length));
    const isAllPosted = mine.includes(seen) && posted.includes(mine.trim());
    const gone = isAllPosted ? mine : ([posted, seen].find(leads) ?? "");
    fields.settle(text, "", mine.slice(gone.length).trimStart());
    if (isAllPosted) forgetCitations(form());
    refusal.remove();
    Destino.toast(refusal.textContent);
    say();
    saveSoon(0);
    return true;
  }

  const forgetCitations = (source) => source.querySelectorAll("#citing input").forEach((box) => fields.settle(box, ""));

  // An update leaves a text that is in use alone, also when the server no longer has it.
  document.addEventListener("destino:redrawn", () => {
    mayBePosted = form()?.matches("[data-blank]");
    if (mayBePosted && !waitingSince) saveSoon(0);
  });

  function join(refusal, way) {
    const { text } = form().elements;
    const [mine, theirs] = [text.value, refusal.querySelector("[data-theirs]").textContent];
    const [stored, joint] = [refusal.dataset.stored, way.dataset.join].map((query) => new URLSearchParams(query));
    const changed = address().filter((field) => fields.read(field) !== (joint.get(field.name) ?? ""));
    for (const field of address()) {
      fields.settle(field, stored.get(field.name) ?? "");
      fields.choose(field, joint.get(field.name) ?? "");
    }
    form().elements.veiled.checked ||= refusal.matches("[data-veiled]");
    fields.settle(text, theirs, [mine, theirs].find((each) => each.includes(mine) && each.includes(theirs)) ?? `${theirs}\n\n${mine}`);
    if (form().querySelector("#whispering :checked")) document.getElementById("whispering").open = true;
    if (text.value !== mine) Destino.toast(form().dataset.merged);
    if (changed.length) Destino.toast(form().dataset.readdressed);
    refusal.remove();
    saveSoon(0);
    return text.value !== mine || changed.length > 0;
  }
  Destino.on("click", "[data-join]", (way) => join(way.closest("[data-stored]"), way));

  Destino.on("input", "#writing", () => {
    leaving = false;
    say();
    saveSoon();
  });
  window.addEventListener("beforeunload", () => (leaving = true));
  window.addEventListener("load", () => saveSoon());
  document.addEventListener("visibilitychange", () => document.hidden && save());

  // A save that landed after the post would bring its text back as a draft.
  Destino.on("htmx:confirm", "#writing", (source, event) => {
    if (event.target !== source || !saving) return;
    event.preventDefault();
    wantsToPost = true;
  });

  Destino.on("htmx:afterRequest", "#writing", (source, { detail }) => {
    if (detail.elt !== source) return;
    if (detail.xhr.status === 409 && source.refusal.matches(OVERTAKEN)) {
      if (!meet(source.refusal)) setTimeout(() => source.requestSubmit());
    }
    if (!detail.successful) return;
    forgetCitations(source);
    say();
    saveSoon();
  });

  Destino.on("keydown", "#post-text", (text, event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) text.form.requestSubmit();
  });
}
