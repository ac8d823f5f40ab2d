// The rays of the pixel that was clicked: as a tree of text, and drawn over the picture. It knows
// nothing of where they are traced.
import { cite } from "./explanation.js";
import { RayDrawing, shape } from "./ray_drawing.js";
import { counted, make } from "./text.js";

/** @typedef {import("./explanation.js").Triple} Triple */
/** @typedef {import("./explanation.js").Explanation} Explanation */
/** @typedef {import("./explanation.js").Ray} Ray */
/** @typedef {import("./explanation.js").Light} Light */

const MOST_SAMPLES = 16; // that are shown

/** @type {(triple: Triple) => boolean} */
const isDark = triple => triple.every(part => part === 0);

/** @type {(value: number) => number} */
const briefly = value => Number(value.toPrecision(4));

/** @param {number[]} bytes */
function chip(bytes) {
  const element = make("span", "chip");
  element.style.background = `rgb(${bytes.join(" ")})`;
  return element;
}

/** @param {Triple} light */
function amount(light) {
  return make("span", "amount", chip(light.map(part => 255 * part)),
    light.map(part => part.toFixed(3)).join(" "));
}

/** @param {Light} light */
function describeLight(light) {
  const { state, blocker, through, added } = light;
  const words = {
    seen: [through ? `, seen through ${cite(through)}, adds ` : " adds ", amount(added)],
    hidden: [blocker ? ` is hidden by ${cite(blocker)}` : " is hidden"],
    behind: [" is behind the surface"],
  };
  return make("p", state, cite(light), ...words[state]);
}

/** @param {Ray} ray */
function describeRay({ kind, parent, weight, hit, lights, air, own }) {
  const end = hit
    ? `meets ${cite(hit)}${hit.inside ? " from behind" : ""} after ${briefly(hit.distance)}, ` +
      `at ${hit.point.map(briefly).join(", ")}`
    : "meets nothing";
  const text = make("div", "ray", make("p", "", make("b", "", `${kind} ray `), end));
  /** @type {[string, Triple, boolean][]} */
  const amounts = [
    ["its weight is ", weight, parent !== null],
    ["fog, rain or volumes on its way add ", air, !isDark(air)],
    [hit ? "ambient and its own light add " : "the background adds ", own, !hit || !isDark(own)],
  ];
  for (const [words, light, matters] of amounts) {
    text.append(...matters ? [make("p", "", words, amount(light))] : []);
  }
  text.append(...lights.map(describeLight));
  return make("li", kind, text);
}

/** @param {Explanation} explanation */
function summarise({ pixel, color, samples, ray_count: rays, shadow_ray_count: shadowRays }) {
  const counts = `${counted(samples, "sample")}: ${counted(rays, "ray")} and ` +
    counted(shadowRays, "shadow ray");
  return color
    ? [chip(color), `${color.join(", ")}, from ${counts}`]
    : [`It was stopped after ${counts}. For all of it: rayquilt explain SCENE --pixel ${pixel}`];
}

export class RayView {
  /**
   * @param {HTMLElement} panel an empty one
   * @param {HTMLElement} stage what holds the picture's canvases
   * @param {(x: number, y: number) => Promise<Explanation>} explain its error is shown
   */
  constructor(panel, stage, explain) {
    this.explain = explain;
    this.size = [1, 1];
    this.questions = 0; // a later one wins
    this.overlay = shape("svg",
      { class: "rays", preserveAspectRatio: "none", "aria-hidden": "true" });
    this.fields = ["Column", "Row"].map(name => {
      const field = Object.assign(document.createElement("input"), { type: "number", min: 0 });
      field.setAttribute("aria-label", name);
      field.placeholder = name.toLowerCase();
      field.addEventListener("input", () => this.ask());
      return field;
    });
    this.closer = make("button", "", "Clear");
    this.closer.addEventListener("click", () => this.clear());
    this.summary = make("p", "summary");
    this.summary.setAttribute("role", "status");
    this.tree = make("ol", "tree");
    panel.append(make("h2", "", make("span", "", "Rays of pixel"), ...this.fields, this.closer),
      this.summary, this.tree);
    stage.append(this.overlay);
    stage.addEventListener("click", event => this.point(event));
    this.clear();
  }

  /**
   * For each new picture.
   * @param {number} width
   * @param {number} height
   */
  fit(width, height) {
    this.size = [width, height];
    this.overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.fields.forEach((field, i) => field.max = `${this.size[i] - 1}`);
    this.clear();
  }

  clear() {
    this.questions++;
    this.fields.forEach(field => field.value = "");
    this.closer.hidden = true;
    this.tell("Click the picture to see how a pixel came about.");
  }

  /** @param {(Node | string)[]} parts */
  tell(...parts) {
    this.summary.replaceChildren(...parts);
    this.tree.replaceChildren();
    this.overlay.replaceChildren();
  }

  /** @param {MouseEvent} event */
  point({ clientX, clientY }) {
    const { left, top, width, height } = this.overlay.getBoundingClientRect();
    const shares = [(clientX - left) / width, (clientY - top) / height];
    if (shares.every(share => share >= 0 && share < 1)) {
      this.fields.forEach((field, i) => field.valueAsNumber = Math.floor(shares[i] * this.size[i]));
      this.ask();
    }
  }

  async ask() {
    const question = ++this.questions;
    const [x, y] = this.fields.map(field => field.valueAsNumber);
    this.closer.hidden = false;
    if (!this.fields.every(field => field.value && field.checkValidity())) {
      this.tell(`Pixels run from 0, 0 to ${this.size.map(side => side - 1).join(", ")}.`);
      return;
    }
    const answer = await this.explain(x, y).catch(error => String(error.message));
    if (question === this.questions) {
      typeof answer === "string" ? this.tell(answer) : this.show(answer);
    }
  }

  /** @param {Explanation} explanation */
  show(explanation) {
    const rays = explanation.rays.filter(ray => ray.sample < MOST_SAMPLES);
    const drawing = new RayDrawing(explanation);
    const items = rays.map(describeRay);
    /** @type {HTMLElement[]} of each ray's children */
    const lists = [];
    this.tell(...summarise(explanation),
      rays.length < explanation.ray_count ? `. These are the first ${rays.length}.` : "");
    rays.forEach((ray, index) => {
      const group = drawing.draw(ray);
      const text = /** @type {HTMLElement} */ (items[index].firstChild);
      text.onpointerenter = () => group.classList.add("pointed");
      text.onpointerleave = () => group.classList.remove("pointed");
      this.overlay.append(group);
      const list = items[index].appendChild(make("ol", ""));
      list.hidden = !rays.some(other => other.parent === index);
      lists.push(list);
      (ray.parent === null ? this.tree : lists[ray.parent]).append(items[index]);
    });
    this.overlay.append(drawing.markPixel());
  }
}
