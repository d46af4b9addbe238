// Gives the page a campaign's mood, and the browser's own bar the colour of its header.
Destino.showMood = (mood) => {
  const root = document.documentElement;
  root.dataset.mood = mood;
  document.querySelector("meta[name=theme-color]").content = getComputedStyle(root).getPropertyValue("--night").trim();
};

window.addEventListener("load", () => Destino.showMood(document.documentElement.dataset.mood));
// A new campaign's form tries each mood on.
Destino.on("change", ".mood > input", (choice) => Destino.showMood(choice.value));
