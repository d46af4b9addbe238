// Notes that a text was written as a hidden speaker, so that the server stops it if they are revealed meanwhile.
{
  const { fields } = Destino;

  function note(form, afresh) {
    const { text, character, veiled } = form.elements;
    const isHidden = Boolean(character?.querySelector("[data-hidden]:checked"));
    veiled.checked = Boolean(text.value) && (isHidden || (veiled.checked && !afresh));
    fields.settle(veiled, fields.seenBy(veiled), fields.read(veiled)); // to keep it with the browser's draft
  }

  Destino.on("input", "[data-addressed]", (form, { target }) => note(form, target.name === "character"));

  Destino.on("htmx:afterRequest", "[data-addressed]", (form, { detail }) => {
    if (detail.elt !== form || !detail.successful) return;
    fields.settle(form.elements.veiled, "");
    note(form, true);
  });

  Destino.on("click", "[data-unveil]", ({ form }) => {
    note(form, true);
    form.requestSubmit();
  });
}
