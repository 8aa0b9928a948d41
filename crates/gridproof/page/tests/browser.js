// One Chromium and one host for all the tests, and a visitor for each.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { host } from "./hosts.js";
import { Visitor } from "./visitor.js";

/** @import { BrowserContextOptions } from "playwright-core" */

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/**
 * A browser on PATH, or where a variable says.
 * @param {string} variable
 * @param {string[]} names
 */
export function findBrowser(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? places.find(existsSync);
  if (!found) throw new Error(`put ${names[0]} on PATH, or name it in ${variable}`);
  return found;
}

export const site = await host();
const browser = await chromium.launch({
  executablePath: findBrowser("CHROMIUM", "chromium"),
  args: QUIET,
});
after(() => Promise.all([browser.close(), site.close()]));

/**
 * A test in a page of its own, which must leave no error in the console.
 * @param {string} name
 * @param {(visitor: Visitor) => Promise<void>} body
 * @param {BrowserContextOptions} [options]
 */
export function visit(name, body, options) {
  test(name, async () => {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 900 },
      serviceWorkers: "block",
      ...options,
    });
    const visitor = new Visitor(page, site.address);
    try {
      await body(visitor);
      assert.deepEqual(visitor.faults, []);
    } finally {
      await page.close();
    }
  });
}
