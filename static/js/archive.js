// Progress for an export and an import. Without this script they are a plain link and a plain form.
{
  const local = (tag, properties) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.dataset.local = ""; // a live update leaves it alone
    return element;
  };

  // One request with its progress bar, at the end of a card.
  class Transfer {
    constructor(card, method, url, lost) {
      card.querySelector(".refusal")?.remove();
      this.card = card;
      this.words = local("span", { role: "status" });
      this.bar = local("progress", { max: 100 });
      this.box = local("label", { className: "transfer" });
      this.box.append(this.words, this.bar);
      card.append(this.box);
      this.request = new XMLHttpRequest();
      this.request.open(method, url);
      this.request.setRequestHeader("HX-Request", "true"); // so that a refusal is a line, not a page
      this.request.onerror = () => this.fail(lost);
    }

    show(words, percent) {
      if (this.words.textContent !== words) this.words.textContent = words;
      if (percent === undefined) this.bar.removeAttribute("value");
      else this.bar.value = percent;
    }

    fail(words) {
      this.box.replaceWith(local("p", { className: "refusal", role: "alert", textContent: words }));
    }

    refused(html) {
      const signIn = this.request.getResponseHeader("HX-Redirect");
      if (signIn) return location.assign(signIn);
      const refusal = new DOMParser().parseFromString(html, "text/html").querySelector(".refusal");
      this.fail(refusal?.textContent.trim() ?? Destino.phrase("failed"));
    }
  }

  const isBusy = (card) => card.querySelector(".transfer");
  const percentOf = ({ loaded, total }) => (total ? (100 * loaded) / total : undefined);

  function fileName(disposition) {
    const encoded = disposition.match(/filename\*=utf-8''(.+)/i);
    return encoded ? decodeURIComponent(encoded[1]) : disposition.match(/filename="(.+)"/)[1];
  }

  Destino.on("click", "[data-export]", (link, event) => {
    event.preventDefault();
    const card = link.closest(".card");
    if (isBusy(card)) return;
    const transfer = new Transfer(card, "GET", link.href, Destino.phrase("failed"));
    const { request } = transfer;
    transfer.show(link.dataset.packing);
    request.responseType = "blob";
    request.onprogress = (progress) => transfer.show(link.dataset.receiving, percentOf(progress));
    request.onload = async () => {
      if (request.status !== 200) return transfer.refused(await request.response.text());
      const href = URL.createObjectURL(request.response);
      local("a", { href, download: fileName(request.getResponseHeader("Content-Disposition")) }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      transfer.box.remove();
    };
    request.send();
  });

  Destino.on("submit", "[data-import]", (form, event) => {
    event.preventDefault();
    if (isBusy(form)) return;
    const upload = form.elements.file;
    const transfer = new Transfer(form, "POST", form.action, form.dataset.lost);
    if (upload.files[0].size > upload.dataset.megabytes * 2 ** 20) return transfer.fail(upload.dataset.tooLarge);
    const { request } = transfer;
    // The server sends a line of JSON for each percent, and then one that says how it ended.
    const news = () => (request.status === 200 ? JSON.parse(request.responseText.split("\n").at(-2) ?? "{}") : {});
    transfer.show(form.dataset.sending, 0);
    request.setRequestHeader("Accept", "application/x-ndjson");
    request.upload.onprogress = (progress) => transfer.show(form.dataset.sending, percentOf(progress));
    request.upload.onload = () => transfer.show(form.dataset.working);
    request.onprogress = () => transfer.show(form.dataset.working, news().percent);
    request.onload = () => {
      if (request.status !== 200) transfer.refused(request.responseText);
      else if (news().url) location.assign(news().url);
      else transfer.fail(news().refusal ?? Destino.phrase("failed"));
    };
    request.send(new FormData(form));
  });
}
