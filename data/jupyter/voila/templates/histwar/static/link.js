// Gives Voilà a websocket that outlasts a lost connection. histwar/classroom/link.py is its other
// end, and describes the protocol.

const BEAT_MS = 1000;
// After so many unanswered beats the page says so, and after so many more it tries a new socket.
const WARN_AFTER = 5;
const RETRY_AFTER = 12;
const ASK_MS = 5000;
const ENDED = 4404;

const NativeSocket = window.WebSocket;
const notice = document.createElement("div");
notice.className = "hw-link";
notice.setAttribute("role", "alert");
document.body.append(notice);

/** @type {Set<ResumableSocket>} */
const waiting = new Set();
let ended = false;

function showWaiting() {
  if (!ended) {
    notice.textContent = waiting.size
      ? "No answer from your teacher's computer. You can still write and download your answers. Keep this page open, and it will catch up."
      : "";
  }
}

/** @param {boolean} locked The server has a new address, so a reload would be refused. */
function showEnded(locked) {
  ended = true;
  if (locked) {
    notice.textContent =
      "This page has stopped. You can still download your answers. To go on, ask your teacher for the new address, and open it in this tab.";
    return;
  }
  const again = document.createElement("button");
  again.textContent = "Open the page again";
  again.onclick = () => location.reload();
  notice.replaceChildren("This page has stopped. Your answers and saved games are kept. ", again);
}

class ResumableSocket {
  binaryType = "arraybuffer";
  protocol = "";
  /** @type {((event: Event) => void) | null} */
  onopen = null;
  /** @type {((event: MessageEvent) => void) | null} */
  onmessage = null;

  #address;
  #protocols;
  #timer;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {ArrayBuffer[]} What the server has not yet counted. */
  #unconfirmed = [];
  #confirmed = 0;
  #received = 0;
  #opened = false;
  #caughtUp = false;
  #silentBeats = 0;
  #socketBeats = 0;
  #patience = RETRY_AFTER;

  /**
   * @param {string} address
   * @param {string[]} protocols
   */
  constructor(address, protocols) {
    this.#address = new URL(address);
    this.#protocols = protocols;
    this.#connect();
    this.#timer = setInterval(() => this.#beat(), BEAT_MS);
  }

  /** @param {ArrayBuffer} message */
  send(message) {
    this.#unconfirmed.push(message);
    if (this.#caughtUp && this.#socket?.readyState === NativeSocket.OPEN) {
      this.#socket.send(message);
    }
  }

  close() {
    clearInterval(this.#timer);
    this.#drop();
    waiting.delete(this);
    showWaiting();
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#caughtUp = false;
  }

  #connect() {
    this.#address.searchParams.set("received", String(this.#received));
    const socket = new NativeSocket(this.#address, this.#protocols);
    socket.binaryType = "arraybuffer";
    socket.onmessage = (event) => this.#receive(socket, event);
    socket.onclose = (event) => this.#closed(event);
    this.#socket = socket;
    this.#socketBeats = 0;
  }

  /**
   * @param {WebSocket} socket
   * @param {MessageEvent} event
   */
  #receive(socket, event) {
    this.#silentBeats = this.#socketBeats = 0;
    waiting.delete(this);
    showWaiting();
    if (!this.#opened) {
      this.#opened = true;
      this.protocol = socket.protocol;
      this.onopen?.(new Event("open"));
    }
    if (typeof event.data === "string") {
      this.#confirm(socket, Number(event.data));
    } else {
      this.#received += 1;
      this.#patience = RETRY_AFTER;
      this.onmessage?.(event);
    }
  }

  /**
   * @param {WebSocket} socket
   * @param {number} count
   */
  #confirm(socket, count) {
    this.#unconfirmed.splice(0, count - this.#confirmed);
    this.#confirmed = count;
    if (!this.#caughtUp) {
      this.#caughtUp = true;
      this.#unconfirmed.forEach((message) => socket.send(message));
    }
  }

  /** @param {CloseEvent} event */
  async #closed(event) {
    this.#drop();
    // A refused websocket gives no reason, and an ordinary request does.
    const kernel = this.#address.pathname.replace(/\/channels$/, "");
    const status = await fetch(kernel, { signal: AbortSignal.timeout(ASK_MS) }).then(
      (response) => response.status,
      () => 0,
    );
    if (event.code === ENDED || status === 404 || status === 403) {
      showEnded(status === 403);
      this.close();
    }
  }

  // Beats are counted in place of seconds, as a hidden or sleeping tab gets few of them.
  #beat() {
    this.#silentBeats += 1;
    this.#socketBeats += 1;
    if (this.#opened && this.#silentBeats > WARN_AFTER) {
      waiting.add(this);
      showWaiting();
    }
    if (this.#opened && this.#socket && this.#socketBeats > this.#patience) {
      // The silence may be one large message on a slow link, which needs longer next time.
      this.#patience *= this.#caughtUp ? 2 : 1;
      this.#drop();
    }
    if (!this.#socket) {
      this.#connect();
    } else if (this.#socket.readyState === NativeSocket.OPEN) {
      this.#socket.send(String(this.#received));
    }
  }
}

window.WebSocket = new Proxy(NativeSocket, {
  construct(native, [address, protocols]) {
    const toKernel = new URL(address).pathname.endsWith("/channels");
    return toKernel ? new ResumableSocket(address, protocols) : new native(address, protocols);
  },
});
