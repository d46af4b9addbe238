// How much is waiting in all of one's campaigns: in the tab's title, in the header and on the home page.
{
  const SHUT_OUT = 1008;
  const list = document.getElementById("inbox");
  // The socket takes a moment to say, and the count should not blink from one page to the next.
  const memory = `destino:waiting:${document.body.dataset.user}`;
  let count = Number(list?.dataset.count ?? sessionStorage.getItem(memory));
  let title, shownTitle;
  let socket, retry, tries = 0;

  function show() {
    if (document.title !== shownTitle) title = document.title;
    document.title = count ? `(${count}) ${title}` : title;
    shownTitle = document.title;
    for (const badge of document.querySelectorAll(".waiting")) {
      badge.lastElementChild.textContent = count;
      badge.hidden = !count;
    }
    sessionStorage.setItem(memory, count);
  }

  function connect() {
    clearTimeout(retry);
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/inbox/live/${list ? "?list=yes" : ""}`);
    socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      [count, tries] = [news.count, 0];
      const fresh = list && new DOMParser().parseFromString(news.list, "text/html").body.firstElementChild;
      if (fresh) Destino.whenReleased(() => Destino.morph(list, fresh));
      show();
    };
    socket.onclose = ({ code }) => {
      if (code !== SHUT_OUT) retry = setTimeout(connect, Math.min(500 * 2 ** tries++, 30000) * (0.5 + Math.random()));
    };
  }

  // A campaign's page that has fetched itself again has the server's title and header, which hold no count.
  document.addEventListener("destino:redrawn", show);

  // A phone that slept or changed network may hold a socket that is dead without knowing it.
  const revive = () => socket.readyState === WebSocket.CONNECTING || connect();
  window.addEventListener("online", revive);
  document.addEventListener("visibilitychange", () => document.hidden || revive());

  show();
  connect();
}
