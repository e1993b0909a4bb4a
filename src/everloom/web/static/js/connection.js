// @ts-check
/** The socket. It mends itself, and sends again whatever has had no answer: the request id makes that safe. */
import { one } from "./dom.js";
import { applyPatch } from "./morph.js";
import { keep, tableUrl } from "./seat.js";

/** @typedef {{ok?: boolean, error?: string, field?: string, dice_wanted?: {count: number, sides: number, why: string}}} Reply */

const REVOKED = 4001;
const LARGEST_REQUEST = 1_000_000;

/** @type {Map<string, {message: string, answer: (reply: Reply) => void}>} */
const unanswered = new Map();
/** @type {WebSocket | undefined} */
let socket;
let world = "";
let failures = 0;

export function connect() {
  socket = new WebSocket(location.origin.replace(/^http/, "ws") + tableUrl("live"));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = ({ code }) => {
    if (code === REVOKED) return location.reload();
    const notice = one("#connection");
    notice.textContent = "The connection is lost. Trying again… Nothing that you have typed is gone.";
    notice.hidden = false;
    setTimeout(connect, Math.min(4000, 250 * 2 ** failures++));
  };
}

/** @param {any} message */
function receive(message) {
  if (!message.patches) {
    unanswered.get(message.request_id)?.answer(message);
    unanswered.delete(message.request_id);
    return;
  }
  const whole = "world" in message;
  const isBack = whole && (!world || failures > 0);
  if (whole && message.games !== document.body.dataset.games) {
    // Crossing into another game is not being away.
    if (!isBack) keep("read", null);
    return location.reload();
  }
  document.dispatchEvent(new CustomEvent("table:changing"));
  message.patches.forEach(applyPatch);
  if (whole) {
    if (failures) for (const { message } of unanswered.values()) socket?.send(message);
    world = message.world;
    failures = 0;
    one("#connection").hidden = true;
  }
  document.dispatchEvent(new CustomEvent("table:changed", { detail: { whole, isBack } }));
}

/** @param {string} action @param {object} args @param {number[]} [dice] @returns {Promise<Reply>} */
export async function send(action, args, dice) {
  if (failures || socket?.readyState !== WebSocket.OPEN) return { error: "There is no connection, so that was not sent." };
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
  const message = JSON.stringify({ action, args, dice, world, request_id: id });
  if (new Blob([message]).size > LARGEST_REQUEST) return { error: "A request can be 1 MB at most." };
  socket.send(message);
  return new Promise((answer) => unanswered.set(id, { message, answer }));
}
