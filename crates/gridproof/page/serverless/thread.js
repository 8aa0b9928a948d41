// A worker that runs the engine, and the calls that wait for it.

export class Thread {
  #worker = new Worker("worker.js", { type: "module" });
  /** @type {{receive: (message: any) => void, fail: (fault: Error) => void}[]} */
  #calls = [];
  isEnded = false;
  /** @type {number | undefined} The last proof that it was given. */
  proof;

  constructor() {
    this.#worker.onmessage = ({ data }) =>
      (typeof data === "string" ? this.#calls[0] : this.#calls.shift())?.receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      const cause = event.message
        ? `The engine stopped (${event.message}). This may be too big for this device: try a smaller board.`
        : "The engine could not be loaded. The network may be down.";
      this.end(new Error(cause));
    };
  }

  /** @param {Error} fault What the calls that wait are told. */
  end(fault = new Error("The engine was stopped.")) {
    this.isEnded = true;
    this.#worker.terminate();
    for (const call of this.#calls.splice(0)) call.fail(fault);
  }

  /**
   * @param {object} message
   * @param {() => void} [done] Called once the whole answer has come.
   * @returns {Promise<Response>}
   */
  call(message, done) {
    return new Promise((resolve, reject) => {
      /** @type {ReadableStreamDefaultController<Uint8Array>} */
      let stream;
      const body = new ReadableStream({ start: (controller) => void (stream = controller) });
      /** @type {Response | undefined} */
      let response;
      this.#calls.push({
        receive(data) {
          const isLine = typeof data === "string";
          const { status = 200, type = "application/x-ndjson" } = isLine ? {} : data;
          resolve((response ??= new Response(body, { status, headers: { "Content-Type": type } })));
          stream.enqueue(isLine ? new TextEncoder().encode(data) : data.body);
          if (isLine) return;
          stream.close();
          done?.();
        },
        fail(fault) {
          reject(fault);
          stream.error(fault);
        },
      });
      this.#worker.postMessage(message);
    });
  }
}
