// Keeps a campaign's page current. The socket brings the regions that have changed, or word that the page
// is stale and must fetch itself again.
{
  const LEAVING_MILLISECONDS = 10000; // no event says that a navigation was cancelled
  const page = document.getElementById("page");
  const notice = document.getElementById("offline");
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`destino:${name}`, { detail }));

  let after = Number(page.dataset.after); // the last event that the page reflects
  let socket, noticeTimer, leftAt = -Infinity;
  let stale = false, fetching = false, wasBroken = false;
  let trusted = true; // false from a break in the socket, or a failed fetch, until the page is fetched again
  let heard = 0; // the last event that the socket has brought since the latest fetch began
  let unnumbered = 0; // changes that `after` does not count: one's own actions, who is here, and new sockets

  // It names the same part of the page as a fetch would.
  function address() {
    const url = new URL(document.getElementById("socket").dataset.path, location);
    tell("fetching", url);
    url.searchParams.set("after", after);
    url.protocol = url.protocol.replace("http", "ws");
    return url;
  }

  // Once the page's other scripts have started, since they add to the address.
  document.addEventListener("DOMContentLoaded", () => {
    socket = new Destino.Socket(address, 5000);
    socket.addEventListener("message", ({ data }) => receive(data));
    // The server may have been restored from a backup meanwhile, and then the cursor means nothing.
    socket.addEventListener("open", () => {
      if (wasBroken) {
        unnumbered += 1;
        distrust();
        refresh();
      }
      wasBroken = false;
      showLive();
    });
    socket.addEventListener("lost", () => {
      wasBroken = true;
      distrust();
    });
    // A handshake that was refused looks like any other failure, so ask by HTTP. Where a proxy lets no
    // socket through, this also keeps the page going.
    socket.addEventListener("refused", () => {
      wasBroken = true;
      distrust();
      refresh();
    });
  });

  function receive(text) {
    const swaps = [...Object.assign(document.createElement("template"), { innerHTML: text }).content.children];
    const news = swaps.pop();
    heard = Math.max(heard, Number(news.value));
    after = Math.max(after, heard);
    if (!Number(news.value)) unnumbered += 1;
    if (swaps.length) Destino.whenReleased(() => Destino.redraw(swaps) || refresh());
    if (news.dataset.stale) refresh();
  }

  function distrust() {
    trusted = false;
    showLive();
  }

  function showLive() {
    const live = trusted && socket.isOpen;
    document.documentElement.toggleAttribute("data-live", live);
    if (live) {
      noticeTimer = clearTimeout(noticeTimer);
      notice.hidden = true;
    } else {
      noticeTimer ??= setTimeout(() => (notice.hidden = false), 1000);
    }
  }

  document.addEventListener("destino:stale", refresh);
  document.addEventListener("destino:acted", () => {
    unnumbered += 1;
    if (wasBroken) refresh();
  });

  window.addEventListener("beforeunload", () => (leftAt = performance.now()));

  async function refresh() {
    stale = true;
    if (fetching) return;
    fetching = true;
    try {
      while (stale) await fetchPage();
    } catch {
      stale = true;
      distrust();
      if (!wasBroken) setTimeout(refresh, 2000);
    } finally {
      fetching = false;
    }
  }

  // After a moment, in case it was this page's own doing and an answer is about to send it elsewhere.
  function reloadUnlessLeaving() {
    document.documentElement.removeAttribute("data-live");
    setTimeout(() => {
      const mayBeLeaving = document.querySelector(".htmx-request") || performance.now() - leftAt < LEAVING_MILLISECONDS;
      if (mayBeLeaving) reloadUnlessLeaving();
      else location.reload();
    }, 700);
  }

  async function fetchPage() {
    [stale, heard] = [false, 0];
    const url = new URL(location);
    const unnumberedBefore = unnumbered;
    tell("fetching", url);
    const response = await fetch(url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(20000) });
    if ([401, 403, 404].includes(response.status)) return reloadUnlessLeaving();
    notice.toggleAttribute("data-outage", response.status === 503);
    if (!response.ok) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (fresh.documentElement.lang !== document.documentElement.lang) return reloadUnlessLeaving();
    const freshPage = fresh.getElementById("page");
    await new Promise(Destino.whenReleased);
    if (Number(freshPage.dataset.after) < heard || unnumbered !== unnumberedBefore) {
      stale = true; // it is older than what is on the screen
      return;
    }
    after = Number(freshPage.dataset.after);
    document.title = fresh.title;
    Destino.showMood(fresh.documentElement.dataset.mood);
    tell("redrawing");
    Destino.morph(page, freshPage);
    tell("redrawn");
    trusted = true;
    // An open socket remembers what it has sent, which is no longer what is on the page. A new one shows Live.
    if (!wasBroken) return socket.restart();
    showLive();
    socket.readmit();
  }
}
