// A worker that answers calls, one at a time. The lines of an analysis go ahead of its answer, as texts.

import { Engine, initSync } from "./engine.js";

/** @type {Engine | undefined} */
let engine;

addEventListener("message", ({ data: { module, megabytes, route, bytes } }) => {
  if (!engine) initSync({ module });
  engine ??= new Engine(megabytes);
  const answer = engine.call(route, bytes);
  postMessage({ status: answer.status, type: answer.media_type, body: answer.body });
  answer.free();
});
