// Two soft notes, for a device on which they have been switched on.
Destino.chime = (() => {
  const MEMORY = "destino:sound";
  const NOTES = [659, 988]; // in hertz: a rising fifth
  const isOn = () => localStorage.getItem(MEMORY) === "on";
  let audio;

  // Browsers start audio only within a gesture, and iOS stops it again whenever the page is put away.
  function wake() {
    if (!isOn() || !window.AudioContext) return undefined;
    audio ??= new AudioContext();
    return audio.state === "running" ? undefined : audio.resume().catch(() => {});
  }

  // Notes given to a sleeping context would sound much later, at the next touch.
  function chime() {
    if (!isOn() || audio?.state !== "running") return;
    NOTES.forEach((frequency, place) => {
      const start = audio.currentTime + place * 0.14;
      const note = new OscillatorNode(audio, { frequency }), volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.25, start + 0.015).exponentialRampToValueAtTime(0.001, start + 0.7);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + 0.7);
    });
  }

  const showSwitch = () => document.getElementById("sound")?.setAttribute("aria-pressed", isOn());
  Destino.on("click", "#sound", async () => {
    localStorage.setItem(MEMORY, isOn() ? "off" : "on");
    showSwitch();
    await wake();
    chime();
  });
  for (const gesture of ["click", "touchend", "keyup"]) document.addEventListener(gesture, wake, { capture: true, passive: true });
  document.addEventListener("destino:redrawn", showSwitch);
  window.addEventListener("storage", showSwitch);
  showSwitch();
  return chime;
})();
