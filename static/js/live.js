// Keeps a campaign's page current. The socket brings fragments, or word that the page is stale and must
// fetch itself again.
{
  const LEAVING_MILLISECONDS = 10000; // no event says that a navigation was cancelled
  const page = document.getElementById("page");
  const notice = document.getElementById("offline");
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`destino:${name}`, { detail }));

  let after = Number(page.dataset.after); // the last event that the page reflects
  let socket, noticeTimer, leftAt = -Infinity;
  let stale = false, fetching = false;
  let trusted = true; // false from a break in the socket, or a failed fetch, until the page is fetched again
  let heard = 0; // the last event that the socket has brought since the latest fetch began
  let unnumbered = 0; // changes that `after` does not count: one's own actions, who is here, and new sockets

  htmx.defineExtension("live", {
    handleSwap(style, target, fragment) {
      const fresh = fragment.firstElementChild;
      if (target.id === "here") unnumbered += 1;
      if (style === "morph") Destino.whenReleased(() => Destino.morph(target, fresh));
      else if (style === "log") Destino.whenReleased(() => tell("line", fresh));
      else return false;
      return true;
    },
  });

  // htmx only swaps what arrives. Its own socket gives up after most close codes, and has no cursor.
  htmx.createWebSocket = (url) => {
    socket = new Destino.Socket(() => `${url}&after=${after}`, 5000);
    let isFirst = true;
    // The server may have been restored from a backup meanwhile, and then the cursor means nothing.
    socket.addEventListener("open", () => {
      if (!isFirst) {
        unnumbered += 1;
        distrust();
        refresh();
      }
      isFirst = false;
      showLive();
    });
    socket.addEventListener("lost", distrust);
    // A handshake that was refused looks like any other failure, so ask by HTTP. Where a proxy lets no
    // socket through, this also keeps the page going.
    socket.addEventListener("refused", () => {
      isFirst = false;
      distrust();
      refresh();
    });
    return socket;
  };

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

  document.addEventListener("htmx:wsAfterMessage", () => {
    const news = document.getElementById("news");
    heard = Math.max(heard, Number(news.value));
    after = Math.max(after, heard);
    // The legal choices on a decision card can turn on any box or point.
    if (news.dataset.stale || (Number(news.value) && document.querySelector("[data-follows-sheets]"))) refresh();
  });

  document.addEventListener("destino:acted", () => {
    unnumbered += 1;
    if (!socket?.isOpen) refresh();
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
      if (socket.isOpen) setTimeout(refresh, 2000);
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
    const freshPage = fresh.getElementById("page");
    await new Promise(Destino.whenReleased);
    if (Number(freshPage.dataset.after) < heard || unnumbered !== unnumberedBefore) {
      stale = true; // it is older than what is on the screen
      return;
    }
    after = Number(freshPage.dataset.after);
    document.title = fresh.title;
    tell("redrawing");
    Destino.morph(page, freshPage);
    tell("redrawn");
    trusted = true;
    showLive();
    socket.readmit();
  }
}
