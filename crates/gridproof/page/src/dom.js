// Making and finding elements. Text only ever becomes a text node.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} act
 * @param {(Node | string)[]} children
 */
export function button(attributes, act, ...children) {
  const made = html("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", act);
  return made;
}

/**
 * The element of index.html with this id, which must be of the given kind.
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @param {string} id
 * @param {() => unknown} act
 */
export function onClick(id, act) {
  part(id).addEventListener("click", act);
}

/**
 * @param {string} id A button.
 * @param {unknown} on
 */
export function enable(id, on) {
  find(id, HTMLButtonElement).disabled = !on;
}

/**
 * Replaces an element's children. If one of them had the focus, its successor in the same place
 * gets it, so that the keyboard does not lose its way.
 * @param {Element} parent
 * @param {(Node | string)[]} children
 */
export function refill(parent, children) {
  const controls = () => [...parent.querySelectorAll("button, input, select, textarea")];
  const place = controls().findIndex((control) => control === document.activeElement);
  parent.replaceChildren(...children);
  const successor = controls()[place];
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * Shows one of the page's main views, and hides the others.
 * @param {string} id
 */
export function show(id) {
  for (const view of document.querySelectorAll("main")) view.hidden = view.id !== id;
}

/**
 * Hands a file to the browser to save.
 * @param {Blob} contents
 * @param {string} name
 */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether the reader points with a finger. */
export const byTouch = () => matchMedia("(pointer: coarse)").matches;

/**
 * A title as the name of a file, without its ending.
 * @param {string} title
 */
export const fileStem = (title) =>
  (
    title
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  )
    .join("-")
    .slice(0, 80);

/** @type {(number: number, noun: string, plural?: string) => string} */
export const count = (number, noun, plural = `${noun}s`) =>
  `${number} ${number === 1 ? noun : plural}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
