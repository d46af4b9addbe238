// The editor's forms: nothing typed is lost by following a link, and a refusal is never out of sight.
Destino.editor = (() => {
  const { fields } = Destino;
  const form = () => document.querySelector("#part-form, #text-form");
  const isChanged = () => [...(form()?.querySelectorAll(fields.FIELDS) ?? [])].some(fields.isDirty);
  let next = null; // where to go once the form has been taken
  let isLeaving = false; // since the form was taken, or given up on purpose

  Destino.on("click", ".editor a[href]:not([data-asks], #sample a)", (link, event) => {
    if (event.ctrlKey || event.metaKey) return;
    if (link.matches("[data-leave]")) return void (isLeaving = true);
    // The sample shows a new part even as it opened, so whoever saves expects that too.
    if (!isChanged() && !(form()?.matches("[data-new]") && link.matches("[data-saves]"))) return;
    event.preventDefault();
    next = link.pathname + link.search;
    form().requestSubmit();
  });

  // Before requests.js takes its copy of what is sent.
  function addNext({ detail }) {
    if (detail.elt === form() && next) detail.formData.set("next", next);
    next = null;
  }
  document.addEventListener("htmx:configRequest", addNext, { capture: true });

  // Any other way out asks first.
  document.addEventListener("htmx:beforeOnLoad", ({ target, detail }) => {
    if (target === form() && detail.xhr.getResponseHeader("HX-Redirect")) isLeaving = true;
  });
  window.addEventListener("beforeunload", (event) => {
    if (isChanged() && !isLeaving) event.preventDefault();
    isLeaving = false;
  });

  // Beside its control, and with whatever folds that away opened.
  function showFault(fault) {
    const control = form().querySelector(`[name="${CSS.escape(fault.dataset.field)}"]`);
    if (control) control.closest(".field")?.append(fault);
    if (!fault.isConnected) form().querySelector(".form-end").before(fault);
    fault.closest("details")?.setAttribute("open", "");
  }

  document.addEventListener("htmx:afterRequest", ({ target }) => {
    if (target.matches("form")) target.querySelector(".menu")?.removeAttribute("open");
    if (target !== form() || !target.refusal?.isConnected) return;
    form().querySelector(".refusal.early")?.remove();
    showFault(target.refusal);
    target.refusal.scrollIntoView({ block: "nearest" });
  });

  // A new part starts with the caret in the first thing that it lacks.
  if (matchMedia("(pointer: fine)").matches) {
    [...document.querySelectorAll("[data-new] > .fields :is(input[id], textarea)")].find((each) => !each.value)?.focus();
  }

  // A refusal of the text names a line, and a textarea numbers none.
  for (const type of ["keyup", "click"]) {
    Destino.on(type, ".game-text textarea", (text) => {
      const shown = document.getElementById("caret-line");
      shown.textContent = `${shown.dataset.words} ${text.value.slice(0, text.selectionStart).split("\n").length}`;
    });
  }

  return { isChanged, showFault };
})();
