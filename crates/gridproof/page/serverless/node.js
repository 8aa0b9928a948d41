// The engine of a built folder, in Node.js.

import { readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} site
 * @param {number} megabytes
 */
export async function loadEngine(site, megabytes) {
  // As data, it is a module whatever package the folder lies in.
  const glue = readFileSync(join(site, "engine.js"), "base64");
  /** @type {typeof import("./engine.js")} */
  const { initSync, Engine } = await import(`data:text/javascript;base64,${glue}`);
  initSync({ module: readFileSync(join(site, "engine_bg.wasm")) });
  return new Engine(megabytes);
}
