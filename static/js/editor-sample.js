// Keeps the editor's sample in step with the open form, and with what is written on the sample itself.
{
  const PAUSE_MILLISECONDS = 450;
  const { editor } = Destino;
  const sample = () => document.getElementById("sample");
  const form = () => document.getElementById("part-form");
  let timer, asked = 0;

  // What the server needs to draw the sample as this page has it.
  editor.view = () => {
    const isUnsent = form() && (form().matches("[data-new]") || editor.isChanged());
    return { sheet: document.getElementById("sample-type").value, unsent: isUnsent ? String(new URLSearchParams(new FormData(form()))) : "" };
  };

  async function preview() {
    const number = ++asked;
    const request = { method: "POST", body: new URLSearchParams(editor.view()), headers: { "X-CSRFToken": Destino.csrfToken() } };
    const response = await fetch(sample().dataset.preview, request).catch(() => null); // live.js tells of a lost connection
    const html = response?.ok && (await response.text());
    await new Promise(Destino.whenReleased);
    if (!html || number !== asked) return;
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const fault = fresh.getElementById("fault");
    const added = [...fresh.querySelectorAll("[id$=-widget]")].find((each) => !document.getElementById(each.id));
    // While the form has a fault, the last sample that could be drawn stays.
    if (!fault || !form().contains(document.activeElement)) Destino.morph(sample(), fresh.getElementById("sample"));
    if (form()) showEarly(fault);
    if (form()?.matches("[data-new]") && !document.getElementById("try")) bringIntoView(added?.id);
    document.dispatchEvent(new Event("destino:previewed"));
  }

  // Nobody is scolded for what they have not come to yet, nor for a name that they are still picking.
  function showEarly(fault) {
    form().querySelectorAll(".refusal").forEach((each) => each.remove());
    form().querySelectorAll("[aria-invalid]").forEach((each) => each.removeAttribute("aria-invalid"));
    if (!fault) return;
    const control = form().elements.namedItem(fault.dataset.field);
    if (control ? !control.value || control.ariaExpanded === "true" : !editor.isChanged()) return;
    Object.assign(fault, { id: "", className: "refusal early" }).dataset.local = "";
    editor.showFault(fault);
  }

  Destino.on("input", "#part-form", () => {
    clearTimeout(timer);
    timer = setTimeout(preview, PAUSE_MILLISECONDS);
  });
  Destino.on("submit", "#part-form", () => {
    clearTimeout(timer);
    asked += 1;
  });
  Destino.on("change", "#sample-type", preview);
  document.addEventListener("destino:redrawn", preview);
  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && detail.requestConfig.isOfSample && preview());
  if (form()?.matches("[data-new]")) preview();

  // A long sample shows the field that is being edited or added, without moving the page.
  const beside = document.getElementById("beside");
  function bringIntoView(id) {
    const { top } = document.getElementById(id)?.getBoundingClientRect() ?? {};
    if (top !== undefined) beside.scrollTop += top - beside.getBoundingClientRect().top - beside.clientHeight / 3;
  }
  bringIntoView(beside.dataset.aboutField);

  // The sample is drawn by a real sheet's templates, for a character that does not exist.
  function redirect({ detail }) {
    const { insteadOf, controls } = sample().dataset;
    if (detail.path.startsWith(insteadOf)) detail.path = detail.path.replace(insteadOf, controls);
    detail.isOfSample = detail.path.startsWith(controls) || sample().contains(detail.elt);
    if (detail.isOfSample || detail.elt.id === "try") Object.entries(editor.view()).forEach(([name, value]) => detail.formData.set(name, value));
  }
  document.addEventListener("htmx:configRequest", redirect, { capture: true });

  function leadNowhere(event) {
    if (!event.target.closest?.("#sample :is(a, [data-character], [data-aspect])")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  window.addEventListener("click", leadNowhere, { capture: true });
}
