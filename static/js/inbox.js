// How much is waiting in all of one's campaigns: in the tab's title, in the header and on the home page.
{
  const list = document.getElementById("inbox");
  // The socket takes a moment to say, and the count should not blink from one page to the next.
  const memory = `destino:waiting:${document.body.dataset.user}`;
  let count = Number(list?.dataset.count ?? sessionStorage.getItem(memory));
  let title, shownTitle, call;

  function show() {
    if (document.title !== shownTitle) title = document.title;
    document.title = `${count ? `(${count}) ` : ""}${call ? `${call} · ` : ""}${title}`;
    shownTitle = document.title;
    for (const badge of document.querySelectorAll(".waiting")) {
      badge.lastElementChild.textContent = count;
      badge.hidden = !count;
    }
    for (const badge of document.querySelectorAll("[data-waiting-in]")) {
      const here = list.querySelectorAll(`#inbox-${badge.dataset.waitingIn} li`).length;
      badge.lastElementChild.textContent = here;
      badge.hidden = !here;
    }
    sessionStorage.setItem(memory, count);
  }

  const socket = new Destino.Socket(() => `${location.origin.replace("http", "ws")}/inbox/live/${list ? "?list=yes" : ""}`, 30000);
  socket.addEventListener("message", ({ data }) => {
    const news = JSON.parse(data);
    count = news.count;
    const fresh = list && new DOMParser().parseFromString(news.list, "text/html").body.firstElementChild;
    if (fresh) Destino.whenReleased(() => Destino.morph(list, fresh));
    show();
  });

  // The table says when it is waiting for this very member.
  document.addEventListener("destino:called", ({ detail }) => {
    call = detail;
    show();
  });

  // A campaign's page that has fetched itself again has the server's title and header, which hold no count.
  document.addEventListener("destino:redrawn", () => {
    show();
    socket.readmit();
  });

  show();
}
