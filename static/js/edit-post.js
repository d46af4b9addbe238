// An edit has the safety of a field that saves by itself, but everyone reads it, so only its button sends it.
{
  const { fields } = Destino;
  const text = document.getElementById("post-text");
  const leave = document.getElementById("leave");

  text.form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!event.submitter) return;
    if (fields.isDirty(text)) htmx.trigger(text.form, "save");
    else leave.click();
  });
  leave.addEventListener("click", () => fields.settle(text, fields.seenBy(text)));
}
