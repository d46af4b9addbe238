// The small behaviours of any page: toasts, the dialog, the menu and copying.
const Destino = {
  phrase: (name) => document.getElementById("phrases").dataset[name],
  csrfToken: () => document.cookie.match(/(?:^|; )destino_csrf=([^;]*)/)?.[1],

  on(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const target = event.target.closest?.(selector);
      if (target) handle(target, event);
    });
  },

  // A closed <details> hides what is in it, and yet some browsers give that a box.
  isShown: (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)"),

  toast(content) {
    const toast = content instanceof Element ? content : Object.assign(document.createElement("p"), { textContent: content });
    toast.classList.add("toast");
    document.getElementById("toasts").append(toast);
    return toast;
  },
};

{
  const TOAST_MILLISECONDS = 6000;
  // On a touch screen, a search box with the focus would put the keyboard over the list that it searches.
  const FIRST_FIELD = `textarea, select, input:not([type=hidden]${matchMedia("(pointer: coarse)").matches ? ", [type=search]" : ""})`;
  const dialog = document.getElementById("dialog");
  const toasts = document.getElementById("toasts");

  // One that offers a button is given time to be answered.
  const expire = (toast) => setTimeout(() => toast.remove(), TOAST_MILLISECONDS * (toast.querySelector?.("button") ? 3 : 1));
  [...toasts.children].forEach(expire);
  new MutationObserver((changes) => {
    changes.forEach((change) => change.addedNodes.forEach(expire));
    while (toasts.children.length > 2) toasts.firstElementChild.remove();
  }).observe(toasts, { childList: true });
  Destino.on("click", ".toast", (toast, event) => event.target.closest("button") || toast.remove());
  // Without an answer it stays, because its button is what sends the request again.
  Destino.on("htmx:afterRequest", ".toast", (toast, { detail }) => detail.xhr.status && toast.remove());

  dialog.addEventListener("htmx:afterSwap", (event) => {
    if (event.target !== dialog) return;
    if (!dialog.open) dialog.showModal();
    (dialog.querySelector("[autofocus]") ?? dialog.querySelector(FIRST_FIELD))?.focus();
    // That button stays in sight anyway, and a long form is read from its title.
    if (document.activeElement.matches(".go.large")) dialog.scrollTop = 0;
  });
  dialog.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful && detail.requestConfig.verb === "post" && !detail.xhr.getResponseHeader("HX-Retarget")) dialog.close();
  });
  // A stray tap beside the dialog closes it, unless that would throw words away.
  const holdsWords = () => [...dialog.querySelectorAll("textarea")].some((field) => field.value !== field.defaultValue);
  dialog.addEventListener("mousedown", (event) => event.target === dialog && event.detail < 2 && !holdsWords() && dialog.close());

  // When the first half of a double click opens or closes a dialog, the second lands on something else.
  let wasOpen = null, pointerType; // which a click does not tell before Safari 18.2
  document.addEventListener("pointerdown", (event) => (pointerType = event.pointerType), { capture: true });
  const dropStrayClick = (event) => {
    const open = document.querySelector("dialog[open]");
    if (event.detail < 2 || pointerType !== "mouse") wasOpen = open;
    if (wasOpen === open) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", dropStrayClick, { capture: true });
  Destino.on("click", "[data-close]", () => dialog.close());

  function closeMenus(except) {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (menu.contains(except)) continue;
      if (menu.contains(document.activeElement)) menu.firstElementChild.focus({ preventScroll: true });
      menu.open = false;
    }
  }
  const CLOSES_MENUS = "button[hx-get], button[hx-post], [aria-haspopup=dialog], a[href]";
  document.addEventListener("click", ({ target }) => closeMenus(target.closest(CLOSES_MENUS) ? null : target));
  document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

  // A menu hangs from its button, which may be at the very edge of the screen.
  function keepOnScreen({ target: menu }) {
    if (!menu.matches(".menu[open]")) return;
    const list = menu.lastElementChild;
    list.style.translate = "";
    const { left, right } = list.getBoundingClientRect();
    list.style.translate = `${Math.max(8 - left, Math.min(0, document.documentElement.clientWidth - 8 - right))}px`;
    list.scrollIntoView({ block: "nearest" });
  }
  document.addEventListener("toggle", keepOnScreen, { capture: true });

  // navigator.clipboard does not exist on plain HTTP, which is how a home network plays.
  Destino.on("click", "[data-copy]", (button) => {
    (document.getElementById(button.dataset.copy) ?? button.previousElementSibling).select();
    if (document.execCommand("copy")) Destino.toast(Destino.phrase("copied"));
  });

  Destino.on("click", "[data-suggest]", (button) => {
    const field = document.getElementById(button.dataset.suggest);
    field.value = button.textContent;
    if (field.form.querySelectorAll(".field, .choices").length === 1) field.form.requestSubmit();
  });

  // A note about one choice of a list is shown only while that is chosen.
  Destino.on("change", "select", (list) => {
    for (const note of document.querySelectorAll("[data-about]")) {
      if (note.dataset.about === list.id) note.hidden = note.dataset.choice !== list.value;
    }
  });

  for (const field of document.querySelectorAll("[data-time-zone]")) {
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
}
