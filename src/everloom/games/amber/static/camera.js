// @ts-check
/** Which part of the tapestry is in sight. It keeps the whole in view until someone takes hold of it. */

/** @typedef {{x: number, y: number}} Point */

const NEAREST = 2;
const FARTHEST = 0.03;
/** How much cloth is kept in sight round where the tale is. */
const SURROUNDINGS = 1100;
/** Below these, in turn: the threads' words go, the whole is too small to follow, the names go, and the pictures. */
const READABLE = 0.42;
const LEGIBLE = 0.3;
const DISTANT = 0.17;
const REMOTE = 0.09;
const SMALLEST_FLOWERS = 0.4;
const MARGIN = { x: 120, top: 70, bottom: 110 };
const BORDER = 20;
/** How far a label, and a leafy thread, can reach from its place. */
const REACH = { label: 160, thread: 800 };

/** @param {any} thing @returns {Point} */
export function placeOf(thing) {
  const { e, f } = thing.transform.baseVal.getItem(0).matrix;
  return { x: e, y: f };
}

/** @param {Element} thread @returns {Point} */
function startOf(thread) {
  const [x, y] = (thread.firstElementChild ?? thread).getAttribute("d")?.slice(1).split(/[ Q]/, 2).map(Number) ?? [];
  return { x, y };
}

export class Camera {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.centre = { x: 0, y: 0 };
    this.scale = 1;
    this.isHeld = false;
    /** @type {(Point & {holder: Element, reach: number})[]} */
    this.pieces = [];
    new ResizeObserver(() => this.follow()).observe(/** @type {Element} */ (svg.parentElement));
  }

  /** Note where everything lies, so that what is out of sight need not be laid out or painted. */
  survey() {
    const labels = [...this.svg.querySelectorAll(".amber-thing, .amber-reasons [data-ends]")];
    const threads = [...this.svg.querySelectorAll(".amber-threads [data-ends]")];
    /** @param {any} piece @param {Point} place @param {number} reach */
    const noted = (piece, place, reach) => ({ holder: piece.parentElement, ...place, reach });
    this.pieces = [
      ...labels.map((label) => noted(label, placeOf(label), REACH.label)),
      ...threads.map((thread) => noted(thread, startOf(thread), thread.firstChild ? REACH.thread : Infinity)),
    ];
  }

  /** A place on the screen, as a place on the cloth. @param {Point} point */
  onCloth({ x, y }) {
    const box = this.svg.getBoundingClientRect();
    return {
      x: this.centre.x + (x - box.left - box.width / 2) / this.scale,
      y: this.centre.y + (y - box.top - box.height / 2) / this.scale,
    };
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    this.isHeld = true;
    this.look({ x: this.centre.x - across / this.scale, y: this.centre.y - down / this.scale }, this.scale);
  }

  /** @param {number} factor @param {Point} [about] The place on the screen that stays still. */
  zoom(factor, about) {
    const still = about ? this.onCloth(about) : this.centre;
    const scale = Math.min(NEAREST, Math.max(FARTHEST, this.scale * factor));
    const kept = this.scale / scale;
    this.isHeld = true;
    this.look({ x: still.x + (this.centre.x - still.x) * kept, y: still.y + (this.centre.y - still.y) * kept }, scale);
  }

  /** The centre and scale that would show these things. @param {Element[]} things @returns {[Point, number]} */
  fitting(things = [...this.svg.querySelectorAll(".amber-thing")]) {
    const { width, height } = this.svg.getBoundingClientRect();
    if (!things.length || !width) return [this.centre, this.scale];
    const places = things.map(placeOf);
    const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
    const [left, right] = [Math.min(...xs) - MARGIN.x, Math.max(...xs) + MARGIN.x];
    const [top, bottom] = [Math.min(...ys) - MARGIN.top, Math.max(...ys) + MARGIN.bottom];
    const scale = Math.min(1.2, (width - 2 * BORDER) / (right - left), (height - 2 * BORDER) / (bottom - top));
    return [{ x: (left + right) / 2, y: (top + bottom) / 2 }, Math.max(scale, FARTHEST)];
  }

  showAll() {
    this.look(...this.fitting());
    this.isHeld = this.scale < LEGIBLE;
  }

  /** When the whole is too large to read, it shows where the tale is. */
  follow() {
    const [centre, scale] = this.isHeld ? [this.centre, this.scale] : this.fitting();
    /** @type {any} */
    const glow = [...this.svg.querySelectorAll(".amber-glow")].at(-1);
    if (this.isHeld || !glow || scale >= LEGIBLE) this.look(centre, scale);
    else this.look({ x: glow.cx.baseVal.value, y: glow.cy.baseVal.value }, Math.max(READABLE, this.svg.clientWidth / SURROUNDINGS));
  }

  /** @param {Point} centre @param {number} scale */
  look(centre, scale) {
    const { width, height } = this.svg.getBoundingClientRect();
    Object.assign(this, { centre, scale });
    const shift = `${width / 2 - centre.x * scale} ${height / 2 - centre.y * scale}`;
    this.svg.querySelector(".amber-camera")?.setAttribute("transform", `translate(${shift}) scale(${scale})`);
    const flowers = `translate(${shift}) scale(${Math.max(scale, SMALLEST_FLOWERS)})`;
    this.svg.querySelector("#amber-flowers")?.setAttribute("patternTransform", flowers);
    for (const { holder, x, y, reach } of this.pieces) {
      const beyond = Math.max(Math.abs(x - centre.x) - width / 2 / scale, Math.abs(y - centre.y) - height / 2 / scale);
      holder.classList.toggle("out-of-sight", beyond > reach);
    }
    this.svg.classList.toggle("far", scale < READABLE);
    this.svg.classList.toggle("distant", scale < DISTANT);
    this.svg.classList.toggle("remote", scale < REMOTE);
  }
}
