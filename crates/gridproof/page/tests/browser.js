// A server of our own, and Chromium to visit it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { read } from "../src/address.js";
import { centroid } from "../src/picture.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { View } from "../src/api.js" */

export const PROGRAM =
  process.env.GRIDPROOF ??
  fileURLToPath(new URL("../../../../target/release/gridproof", import.meta.url));

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
  if (!found) throw new Error("put chromium on PATH, or name it in CHROMIUM");
  return found;
}

/** Starts the server and the browser. */
export async function launch() {
  const server = spawn(PROGRAM, ["serve", "--port", "0", "--threads", "1", "--memory", "2GB"], {
    stdio: ["ignore", "pipe", "ignore"],
    env: { ...process.env, GRIDPROOF_STORE: "off" },
  });
  process.on("exit", () => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  return {
    /** @type {string} */
    address,
    /** @param {BrowserContextOptions} [options] */
    visit: async (options) =>
      new Visitor(
        await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options }),
        address,
      ),
    async close() {
      await browser.close();
      server.kill();
    },
  };
}

/** Someone using the page. */
export class Visitor {
  /** @type {string[]} Errors in the console, and requests to anywhere else. */
  faults = [];

  /**
   * @param {Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
    page.setDefaultTimeout(30_000);
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().includes(address) || this.faults.push(request.url()),
    );
  }

  /**
   * Loads the page afresh.
   * @param {string} [game] What follows the # in a link.
   */
  async open(game = "") {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.address}#${game}`);
    await this.page.locator("main:visible").waitFor();
  }

  /** Waits until a person is to move, or the game is over. */
  async settle() {
    await this.page.locator("#hint:enabled, #status.over").first().waitFor();
    await this.page.locator("#working").waitFor({ state: "hidden" });
  }

  /**
   * What the server says of the position in the address bar.
   * @returns {Promise<View>}
   */
  async view() {
    const setup = read(await this.page.evaluate(() => location.hash))?.setup;
    const response = await this.page.request.post(`${this.address}api/position`, {
      data: { setup },
    });
    return response.json();
  }

  /**
   * Where the middle of some spots is on the screen.
   * @param {string[]} names
   */
  async locate(...names) {
    const { spots } = (await this.view()).scene;
    const [x, y] = centroid(
      spots.filter((spot) => names.includes(spot.name)).map((spot) => spot.at),
    );
    await this.page.locator("#board").scrollIntoViewIfNeeded();
    return this.page.locator("#board").evaluate(
      (/** @type {SVGSVGElement} */ board, at) => {
        const point = new DOMPoint(at.x, at.y).matrixTransform(board.getScreenCTM() ?? undefined);
        return /** @type {[number, number]} */ ([point.x, point.y]);
      },
      { x, y },
    );
  }

  /** @param {string[]} names */
  async click(...names) {
    await this.page.mouse.click(...(await this.locate(...names)));
  }

  /**
   * Does something that changes the address, and waits for the reply.
   * @param {() => Promise<unknown>} action
   */
  async change(action) {
    const before = await this.page.evaluate(() => location.hash);
    await action();
    await this.page.waitForURL((url) => url.hash !== before);
    await this.settle();
  }

  /** Clicks on the first legal move. */
  async move() {
    const { choices, spots, pick } = (await this.view()).scene;
    const names = choices[0].spots.map((spot) => spots[spot].name);
    const clicks = {
      pointing: [names],
      ends: [names.slice(0, 1), names.slice(-1)],
      several: choices.slice(0, "count" in pick ? pick.count : 0).map((choice) => [choice.name]),
    };
    await this.change(async () => {
      for (const cells of clicks[pick.by]) await this.click(...cells);
    });
  }

  /** Plays first legal moves to the end, and returns how the page explains it. */
  async finish() {
    await this.settle();
    while ((await this.page.locator("#status.over").count()) === 0) await this.move();
    return this.text("#status");
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.page.locator(selector).textContent()) ?? "";
  }

  /** @param {string} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).last().click();
  }

  /** @param {string} name */
  async tab(name) {
    await this.page.getByRole("tab", { name }).click();
  }

  /** @param {string} name The button that saves a file. */
  async download(name) {
    const [saved] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return saved.path();
  }
}
