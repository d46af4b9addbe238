// A WebSocket that comes back by itself. Its events are `open`, `message`, `lost` when an open one has
// closed or fallen silent, and `refused` when the server could not be reached or has shut it out.
Destino.Socket = class extends EventTarget {
  static SHUT_OUT = 1008;
  static QUIET_MILLISECONDS = 15000;
  static ANSWER_MILLISECONDS = 10000;
  static WAKING_MILLISECONDS = 2000;

  #address; #longestPause; #socket; #timer; #tries = 0; #isShutOut = false;

  // The address is asked for at each attempt, since it may say where to go on from.
  constructor(address, longestPause) {
    super();
    [this.#address, this.#longestPause] = [address, longestPause];
    // A phone that slept or changed network may hold a socket that is dead without knowing it.
    window.addEventListener("offline", () => this.#lose());
    window.addEventListener("online", () => this.#wake());
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.#connect();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  // For when access turns out to be there after all, as with a session that was replaced.
  readmit() {
    if (this.#isShutOut) this.#connectSoon();
  }

  restart() {
    this.#connect();
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #connect() {
    this.close();
    this.#isShutOut = false;
    const socket = (this.#socket = new WebSocket(this.#address()));
    this.#next(() => this.#lose("refused"), Destino.Socket.ANSWER_MILLISECONDS);
    socket.onclose = () => this.#lose("refused");
    socket.onopen = () => {
      socket.onclose = ({ code }) => (code === Destino.Socket.SHUT_OUT ? this.#shutOut() : this.#lose());
      this.#heard();
      this.dispatchEvent(new Event("open"));
    };
    socket.onmessage = ({ data }) => {
      this.#heard();
      if (data) this.dispatchEvent(new MessageEvent("message", { data }));
    };
  }

  #connectSoon() {
    this.#isShutOut = false;
    this.#next(() => this.#connect(), Math.min(250 * 2 ** this.#tries++, this.#longestPause) * (0.5 + Math.random()));
  }

  #heard() {
    this.#tries = 0;
    this.#next(() => this.#probe(Destino.Socket.ANSWER_MILLISECONDS), Destino.Socket.QUIET_MILLISECONDS);
  }

  // Scripts see no pings, so the server answers an empty message with another.
  #probe(patience) {
    this.#socket.send("");
    this.#next(() => this.#lose(), patience);
  }

  #wake() {
    if (this.isOpen) return this.#probe(Destino.Socket.WAKING_MILLISECONDS);
    if (this.#socket?.readyState !== WebSocket.CONNECTING) this.#connect();
  }

  #lose(how = "lost") {
    this.close();
    this.#connectSoon();
    this.dispatchEvent(new Event(how));
  }

  #shutOut() {
    this.close();
    this.#isShutOut = true;
    this.dispatchEvent(new Event("refused"));
  }

  #next(step, milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, milliseconds);
  }
};
