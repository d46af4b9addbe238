// Reading a thread: where it opens, keeping one's place as it changes, and moving the bookmark.
{
  const SPARE = 50; // room for posts that arrive while the page is open
  const DWELL_MILLISECONDS = 600;
  const arrived = document.getElementById("arrived");
  const byId = (id) => document.getElementById(id);
  const posts = () => [...document.querySelectorAll(".post")];
  const numberOf = (post) => Number(post?.dataset.number ?? 0);
  const edges = (element) => element.getBoundingClientRect();

  // A page that fetches itself again asks for the stretch that it opened with, and the same unread marks.
  const opened = { ...byId("posts")?.dataset };
  document.addEventListener("destino:fetching", ({ detail: url }) => {
    if (!opened.read) return;
    url.searchParams.set("from", opened.earlier);
    url.searchParams.set("size", posts().length + (byId("latest") ? 0 : SPARE));
    url.searchParams.set("read", opened.read);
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

  let read = Number(opened.read), dwelling;
  function look() {
    if (!firstArrival?.isConnected || edges(firstArrival).top < innerHeight - 40) firstArrival = undefined;
    arrived.hidden = !firstArrival;
    clearTimeout(dwelling);
    dwelling = setTimeout(moveBookmark, DWELL_MILLISECONDS);
  }

  // A post has been read once its end has been on the screen.
  async function moveBookmark() {
    const form = byId("bookmark");
    const number = numberOf(posts().findLast((post) => edges(post).bottom <= innerHeight));
    if (!form || document.hidden || number <= read) return;
    const body = new FormData(form);
    body.set("up_to", number);
    const response = await fetch(form.action, { method: "POST", body, keepalive: true }).catch(() => null);
    if (response?.ok) read = Math.max(read, number);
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
  look();
}
