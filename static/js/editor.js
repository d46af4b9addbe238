// The editor's forms: nothing typed is lost by following a link, and a refusal is never out of sight.
Destino.editor = (() => {
  const { fields } = Destino;
  const form = () => document.querySelector("#part-form, #text-form");
  const isChanged = () => [...(form()?.querySelectorAll(fields.FIELDS) ?? [])].some(fields.isDirty);
  let next = null; // where to go once the form has been taken

  Destino.on("click", ".editor a[href]:not([data-leave], #sample a)", (link, event) => {
    const isGivenUp = form()?.matches("[data-new]") && !link.matches("[data-saves]");
    if (!isChanged() || isGivenUp || event.ctrlKey || event.metaKey) return;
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
