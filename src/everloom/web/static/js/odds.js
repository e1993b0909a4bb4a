// @ts-check
/** The odds follow the form as it changes, one request at a time, and the address follows too. */
import { all, ask, on, one } from "./dom.js";

const PAUSE = 80;
const form = one("#asking");
let timer = 0;
let isAsking = false;

function address() {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  while (fields.length > 1 && fields.at(-1)?.[1] === "") fields.pop();
  return `${location.pathname}?${new URLSearchParams(fields)}`;
}

async function follow() {
  if (isAsking) return;
  isAsking = true;
  const asked = address();
  try {
    show(new DOMParser().parseFromString(await (await ask(asked)).text(), "text/html"));
    history.replaceState(null, "", asked);
  } catch (error) {
    one("#fault").textContent = /** @type {Error} */ (error).message;
    for (const stale of all("#figures, #charts")) stale.replaceChildren();
  }
  isAsking = false;
  if (address() !== asked) follow();
}

/** A table that was open stays open, and what has not changed is not announced again. @param {Document} fresh */
function show(fresh) {
  for (const table of all("[data-follows] details[open]")) fresh.getElementById(table.id)?.setAttribute("open", "");
  for (const part of all("[data-follows]", fresh)) {
    const old = one(`#${part.id}`);
    if (old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
}

function followSoon() {
  clearTimeout(timer);
  timer = setTimeout(follow, PAUSE);
}

on("input", "#asking", followSoon);

on("submit", "#asking", (_, event) => {
  event.preventDefault();
  follow();
});

on("click", "#asking [data-step]", (button) => {
  one("input", button.parentElement).stepUp(Number(button.dataset.step));
  followSoon();
});
