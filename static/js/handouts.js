// What the GM shows to the table. It is no modal dialog, which would take the focus from whoever is typing.
{
  const frame = document.getElementById("handout");
  const memory = `destino:${document.body.dataset.user}:handout:${frame.dataset.campaign}`;
  let url, showing;

  async function draw() {
    const asked = url;
    const response = await fetch(asked, { headers: { "HX-Request": "true" } }).catch(() => null);
    const html = await response?.text();
    if (asked !== url || !response || response.status >= 500) return;
    if (!response.ok) return close();
    const fresh = frame.cloneNode();
    fresh.hidden = false;
    fresh.innerHTML = html;
    Destino.morph(frame, fresh);
  }

  function close() {
    url = undefined;
    frame.hidden = true;
    frame.replaceChildren();
  }

  function putAway() {
    close();
    if (showing) localStorage.setItem(memory, showing);
  }

  function follow() {
    const marker = document.getElementById("showing");
    if (marker && marker.value !== showing && marker.value !== localStorage.getItem(memory)) {
      [url, showing] = [marker.dataset.url, marker.value];
    }
    if (url) draw();
  }

  Destino.on("click", "[data-handout]", (link, event) => {
    event.preventDefault();
    url = link.dataset.handout;
    draw().then(() => frame.focus());
  });
  Destino.on("click", "#handout :is([data-put-away], a)", putAway);
  document.addEventListener("keydown", (event) => event.key === "Escape" && url && putAway());
  document.addEventListener("destino:redrawn", ({ detail: regions }) => {
    // It would cover the pause, and may be the very reason for it. The log still leads to it.
    if (regions?.has("pause") && document.querySelector(".paused")) putAway();
    if (regions?.has("showing-region") ?? true) follow();
  });
  follow();
}
