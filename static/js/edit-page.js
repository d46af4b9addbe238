// The editor of a journal's page: pictures go in at the caret, and Done waits until all is saved.
{
  const { fields } = Destino;
  const unsaved = () => [...document.querySelectorAll(".writing textarea")].filter(fields.isDirty);
  let leaveTo;

  Destino.on("htmx:afterRequest", "[data-into]", (form, { detail }) => {
    if (!detail.successful) return;
    const text = document.getElementById(form.dataset.into);
    const at = text.selectionEnd || text.value.length;
    text.setRangeText(`${at ? "\n\n" : ""}${detail.xhr.responseText}\n`, at, at, "end");
    text.dispatchEvent(new Event("input", { bubbles: true }));
    text.form.requestSubmit();
  });

  Destino.on("click", "[data-leave]", (link, event) => {
    if (!unsaved().length) return;
    event.preventDefault();
    leaveTo = link.href;
    unsaved().forEach((text) => text.form.requestSubmit());
    document.querySelector(".writing .refusal")?.scrollIntoView({ block: "center" });
  });
  Destino.on("input", ".writing", () => (leaveTo = undefined));
  document.addEventListener("destino:acted", () => leaveTo && !unsaved().length && location.assign(leaveTo));

  Destino.on("keydown", ".writing textarea", (text, event) => {
    if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
    event.preventDefault();
    text.form.requestSubmit();
  });
}
