// Reading a thread: where it opens, keeping one's place as it changes, and marking what is read.
{
  const SPARE = 50; // room for posts that arrive while the page is open
  const DWELL_MILLISECONDS = 600;
  const SLIVER = 60; // pixels of the post above, which stay in sight when the page goes to one
  const arrived = document.getElementById("arrived");
  const byId = (id) => document.getElementById(id);
  const posts = () => [...document.querySelectorAll(".post")];
  const numberOf = (post) => Number(post?.dataset.number ?? 0);
  const edges = (element) => element.getBoundingClientRect();

  // A page that fetches itself again, or opens a socket, asks for the window that it opened with, and the same unread marks.
  const opened = { ...byId("posts")?.dataset };
  document.addEventListener("destino:fetching", ({ detail: url }) => {
    if (!opened.earlier) return;
    url.searchParams.set("from", opened.earlier);
    url.searchParams.set("size", posts().length + (byId("latest") ? 0 : SPARE));
    posts().filter((post) => post.querySelector(".new")).forEach((post) => url.searchParams.set(`new-${numberOf(post)}`, "on"));
  });

  // Whatever they are writing in, or else reading, stays where it is on the screen.
  let anchors, newest, firstArrival;
  document.addEventListener("destino:redrawing", () => {
    const form = byId("writing");
    const isWriting = form?.contains(document.activeElement) && edges(form).top < innerHeight;
    const held = [...(isWriting ? [document.activeElement, form] : []), ...posts().filter((post) => edges(post).bottom > 0)];
    anchors = scrollY || isWriting ? held.map((element) => [element, edges(element).top]) : [];
    newest = numberOf(posts().at(-1));
  });
  document.addEventListener("destino:redrawn", () => {
    const [element, top] = anchors.find(([each]) => each.isConnected) ?? [];
    if (element) scrollBy(0, edges(element).top - top);
    const news = posts().find((post) => numberOf(post) > newest && post.querySelector(".new"));
    if (!firstArrival?.isConnected) firstArrival = news;
    look();
  });

  arrived.addEventListener("click", () => {
    firstArrival.scrollIntoView();
    firstArrival.focus({ preventScroll: true });
  });

  // A post has been read once its end has been on the screen. Not before the page has loaded, though:
  // it is drawn from its top, and only then goes to the post that a link names.
  const seen = new Set();
  let dwelling;
  function notice() {
    if (document.readyState !== "complete" || document.hidden) return;
    for (const post of document.querySelectorAll(".post[data-unread]")) {
      if (edges(post).bottom > SLIVER && edges(post).bottom <= innerHeight) seen.add(post);
    }
  }

  function look() {
    if (!firstArrival?.isConnected || edges(firstArrival).top < innerHeight - 40) firstArrival = undefined;
    arrived.hidden = !firstArrival;
    notice();
    clearTimeout(dwelling);
    dwelling = setTimeout(markRead, DWELL_MILLISECONDS);
  }

  async function markRead() {
    const [form, read] = [byId("bookmark"), [...seen]];
    if (!form || !read.length) return;
    const body = new FormData(form);
    read.forEach((post) => body.set(`post-${numberOf(post)}`, "on"));
    const headers = { "X-CSRFToken": Destino.csrfToken() };
    const response = await fetch(form.action, { method: "POST", body, headers, keepalive: true }).catch(() => null);
    if (response?.ok) read.forEach((post) => seen.delete(post) && post.removeAttribute("data-unread"));
  }
  for (const type of ["scroll", "visibilitychange"]) document.addEventListener(type, look);
  window.addEventListener("online", look);

  Destino.on("htmx:afterRequest", "#writing, #all-read", (source, { detail }) => {
    if (detail.elt !== source || !detail.successful) return;
    // Their own post is at the end, which may not be on this page. Later, so that the form is emptied first.
    if (byId("latest") || source.id === "all-read") setTimeout(() => location.assign("?latest=1"));
  });

  const isFreshVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isFreshVisit && !location.hash && !new URLSearchParams(location.search).has("from")) {
    const isPagingBack = new URLSearchParams(location.search).has("before");
    ((!isPagingBack && byId("unread")) || posts().at(-1))?.scrollIntoView({ block: isPagingBack ? "end" : "start" });
  }
  window.addEventListener("load", () => requestAnimationFrame(look));
}
