// @ts-check
/** Which seat this page is, and what this browser keeps for it. */

const { campaign = "", seat = "" } = document.body.dataset;

/** @param {string} path @param {Record<string, string>} query */
export const tableUrl = (path, query = {}) => `/table/${campaign}/${path}?${new URLSearchParams({ seat, ...query })}`;

/** @param {string} path */
export const apiUrl = (path) => `/api/campaigns/${campaign}/${path}?seat=${seat}`;

/** @param {string} name */
export function recall(name) {
  return JSON.parse(localStorage.getItem(`${campaign} ${seat} ${name}`) ?? "null");
}

/** @param {string} name @param {unknown} value Nothing forgets it. */
export function keep(name, value) {
  const key = `${campaign} ${seat} ${name}`;
  if (value) localStorage.setItem(key, JSON.stringify(value));
  else localStorage.removeItem(key);
}

/** On a shared device, wait behind the curtain until this seat's player says that it is them. */
export async function curtainLifted() {
  const curtain = /** @type {HTMLDialogElement | null} */ (document.querySelector("#curtain"));
  if (curtain && sessionStorage.getItem(campaign) !== seat) {
    curtain.showModal();
    await new Promise((lifted) => curtain.addEventListener("close", lifted));
  }
  sessionStorage.setItem(campaign, seat);
}
