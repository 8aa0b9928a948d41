// Someone using the page.

import { centroid } from "../src/picture.js";

/** @import { Page } from "playwright-core" */
/** @import { View } from "../src/messages.js" */

export class Visitor {
  /** @type {string[]} Errors in the console, other than refusals, and requests to anywhere else. */
  faults = [];

  /**
   * @param {Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
    page.setDefaultTimeout(60_000);
    page.on("console", (message) => {
      const isFault = message.type() === "error" && !message.text().startsWith("Failed to load");
      if (isFault) this.faults.push(message.text());
    });
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().includes("//127.0.0.1:")) this.faults.push(request.url());
    });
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

  /**
   * Opens a game in the page as it is, and waits for a person's turn.
   * @param {string} game
   */
  async begin(game) {
    if (this.page.url().startsWith(this.address)) {
      await this.page.evaluate((hash) => (location.hash = hash), game);
      await this.page.waitForFunction(() => history.state);
    } else {
      await this.open(game);
    }
    await this.settle();
  }

  /** Waits until a person may move, or the game is over. */
  async settle() {
    await this.page.locator("#table:visible :is(#hint:enabled, #status.over)").first().waitFor();
  }

  /** The moves on the board. */
  async moves() {
    const hash = await this.page.evaluate(() => location.hash.slice(1));
    return new URLSearchParams(hash).get("moves")?.split(" ") ?? [];
  }

  /**
   * What the engine says of the position on the board.
   * @returns {Promise<View>}
   */
  view() {
    return this.page.evaluate(async () => {
      const names = ["api", "game", "history"];
      const [api, game, steps] = await Promise.all(
        names.map((it) => import(new URL(`${it}.js`, location.href).href)),
      );
      return api.position(
        { setup: game.setupOf(steps.present(history.state)) },
        new AbortController().signal,
      );
    });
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
    await this.page.locator("#frame").scrollIntoViewIfNeeded();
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
    await this.page.waitForFunction((hash) => location.hash !== hash, before);
    await this.settle();
  }

  /** Clicks on the first legal move. */
  async move() {
    const { choices, spots, pick } = (await this.view()).scene;
    const names = choices[0].spots.map((spot) => spots[spot].name);
    if (choices[0].piece) return this.type(choices[0].name);
    const clicks = {
      pointing: [names],
      ends: [names.slice(0, 1), names.slice(-1)],
      several: choices.slice(0, "count" in pick ? pick.count : 0).map((choice) => [choice.name]),
    };
    return this.change(async () => {
      for (const cells of clicks[pick.by]) await this.click(...cells);
    });
  }

  /** @param {string} move */
  async type(move) {
    await this.page.locator("#typed").fill(move);
    await this.change(() => this.page.locator("#typed").press("Enter"));
  }

  /** Plays first legal moves to the end, and returns what the page then says. */
  async finish() {
    await this.settle();
    while ((await this.page.locator("#status.over").count()) === 0) await this.move();
    return `${await this.text("#status")} ${await this.text("#basis")}`;
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.page.locator(selector).textContent()) ?? "";
  }

  /**
   * Waits until some text shows.
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async sees(selector, text) {
    await this.page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
  }

  /** @param {string} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).last().click();
  }

  /** @param {string} name A button that changes the game. */
  async step(name) {
    await this.change(() => this.press(name));
  }

  /** @param {string} name */
  async tab(name) {
    await this.page.getByRole("tab", { name }).click();
  }

  /** @param {string} name The button that saves a file. */
  async download(name) {
    const [saved] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: saved.suggestedFilename(), path: await saved.path() };
  }

  /**
   * Makes the next call of a route fail, or makes all its calls slow, by either transport.
   * @param {string} route
   * @param {number} [delay] In milliseconds.
   */
  async trouble(route, delay) {
    await this.page.evaluate(
      (trouble) => {
        const [{ fetch }, { postMessage }] = [window, Worker.prototype];
        const late = () => new Promise((done) => setTimeout(done, trouble.delay));
        const mend = () => ([window.fetch, Worker.prototype.postMessage] = [fetch, postMessage]);
        window.fetch = async (url, request) => {
          if (![`api/${trouble.route}`, `${trouble.route}.json`].includes(String(url)))
            return fetch(url, request);
          if (trouble.delay) return late().then(() => fetch(url, request));
          mend();
          throw new TypeError("Failed to fetch");
        };
        Worker.prototype.postMessage = function (/** @type {{route: string}} */ message) {
          const post = () => postMessage.call(this, message);
          if (message.route !== trouble.route) return post();
          if (trouble.delay) return void late().then(post);
          mend();
          return void this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
        };
      },
      { route, delay },
    );
  }
}
