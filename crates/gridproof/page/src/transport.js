// How a call reaches the engine: over HTTP. The page without a server replaces this one file.

/** Where the engine runs, as a sentence names it. */
export const MACHINE = "the server";

/**
 * Sends a call. Without a body it only reads.
 * @param {string} route
 * @param {{body?: object | Blob, signal: AbortSignal}} call
 */
export async function send(route, { body, signal }) {
  const isJson = body && !(body instanceof Blob);
  return fetch(`api/${route}`, {
    method: body ? "POST" : "GET",
    headers: isJson ? { "Content-Type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body),
    signal,
  }).catch(() => {
    throw new Error("The server does not answer. It may have stopped, or the network may be down.");
  });
}
