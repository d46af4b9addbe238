// Keeps a campaign's page current. The socket brings fragments, or word that the page is stale and must
// fetch itself again.
{
  const page = document.getElementById("page");
  const notice = document.getElementById("offline");
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`destino:${name}`, { detail }));

  let after = Number(page.dataset.after); // the last event that the page reflects
  let socket, connection, noticeTimer;
  let stale = false, fetching = false, leaving = false;
  let unnumbered = 0; // changes that `after` does not count: one's own actions, and who is here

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

  // htmx would reconnect to the first URL, and so be sent everything since the page was opened.
  htmx.createWebSocket = (url) => {
    if (socket) {
      socket.onclose = null;
      socket.close();
    }
    return (socket = new WebSocket(`${url}&after=${after}`));
  };
  htmx.config.wsReconnectDelay = (tries) => Math.min(250 * 2 ** tries, 5000) * (0.5 + Math.random());

  function setLive(live) {
    document.documentElement.toggleAttribute("data-live", live);
    if (live) {
      noticeTimer = clearTimeout(noticeTimer);
      notice.hidden = true;
    } else {
      noticeTimer ??= setTimeout(() => (notice.hidden = leaving), 1000);
    }
  }

  document.addEventListener("htmx:wsOpen", ({ detail }) => {
    connection = detail.socketWrapper;
    setLive(true);
    if (stale) refresh();
  });

  // A handshake that was refused looks like any other failure, so ask by HTTP. Where a proxy lets no
  // socket through, this also keeps the page going.
  document.addEventListener("htmx:wsClose", () => {
    setLive(false);
    refresh();
  });

  document.addEventListener("htmx:wsAfterMessage", () => {
    const news = document.getElementById("news");
    after = Math.max(after, Number(news.value));
    // The legal choices on a decision card can turn on any box or point.
    if (news.dataset.stale || (Number(news.value) && document.querySelector("[data-follows-sheets]"))) refresh();
  });

  document.addEventListener("destino:acted", () => {
    unnumbered += 1;
    if (socket?.readyState !== WebSocket.OPEN) refresh();
  });

  // A phone that slept or changed network may hold a socket that is dead without knowing it.
  window.addEventListener("offline", () => setLive(false));
  window.addEventListener("online", () => connection?.reconnect());
  document.addEventListener("visibilitychange", () => document.hidden || connection?.reconnect());
  window.addEventListener("beforeunload", () => (leaving = true));
  window.addEventListener("pageshow", () => (leaving = false));

  async function refresh() {
    stale = true;
    if (fetching || leaving) return;
    fetching = true;
    try {
      while (stale) await fetchPage();
    } catch {
      stale = true;
      if (socket.readyState === WebSocket.OPEN) setTimeout(refresh, 2000);
    } finally {
      fetching = false;
    }
  }

  // After a moment, in case it was this page's own doing and an answer is about to send it elsewhere.
  function reloadUnlessLeaving() {
    setTimeout(() => {
      if (document.querySelector(".htmx-request")) reloadUnlessLeaving();
      else if (!leaving) location.reload();
    }, 700);
  }

  async function fetchPage() {
    stale = false;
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
    if (Number(freshPage.dataset.after) < after || unnumbered !== unnumberedBefore) {
      stale = true; // it is older than what is on the screen
      return;
    }
    after = Number(freshPage.dataset.after);
    document.title = fresh.title;
    tell("redrawing");
    Destino.morph(page, freshPage);
    tell("redrawn");
  }
}
