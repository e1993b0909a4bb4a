// @ts-check
/** Small things that every script here needs. */

/**
 * The element that the page's own markup guarantees.
 * @param {string} selector @param {ParentNode} within @returns {any}
 */
export const one = (selector, within = document) => within.querySelector(selector);

/** @param {string} selector @param {ParentNode} within @returns {any[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/**
 * Listen for an event on whatever matches, now or later.
 * @param {string} type @param {string} selector @param {(element: any, event: any) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = /** @type {Element} */ (event.target).closest?.(selector);
    if (element) handle(element, event);
  });
}

/**
 * Ask the server. A refusal, or no answer at all, is thrown as a sentence.
 * @param {string} url @param {unknown} [body] Sent as JSON, or as it is if it is a file.
 */
export async function ask(url, body) {
  const post = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(url, body === undefined ? {} : post).catch(() => {
    throw new Error("The table cannot be reached just now. Try again in a moment.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: "Something went wrong on the server." }));
  throw new Error(refusal.error);
}

on("click", "[data-close]", (button) => button.closest("dialog").close());
