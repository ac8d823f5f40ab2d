// Moves the camera around the point that it looks at: by pointer, wheel, pinch and keys.

/** @typedef {import("./cargo.js").Viewpoint} Viewpoint */

const TURN_ACROSS = Math.PI; // radians, for a drag across the whole picture
const KEY_TURN = Math.PI / 24;
const KEY_ZOOM = 1.15;
const WHEEL_PIXELS = 600; // that multiply the distance by e
const STEEPEST = 1.5; // radians; straight down, `up` would say nothing
const ZOOMS = { least: 1 / 50, most: 50 };
const CLICK_PIXELS = 5; // a pointer that strays no further is clicking
const SETTLE_MILLISECONDS = 200;

/** @type {Record<string, [number, number, number]>} as for move() */
const KEYS = {
  "ArrowLeft": [KEY_TURN, 0, 1],
  "ArrowRight": [-KEY_TURN, 0, 1],
  "ArrowUp": [0, -KEY_TURN, 1],
  "ArrowDown": [0, KEY_TURN, 1],
  "+": [0, 0, 1 / KEY_ZOOM],
  "=": [0, 0, 1 / KEY_ZOOM],
  "-": [0, 0, KEY_ZOOM],
};

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: number[], b: number[]) => number[]} */
const cross = (a, b) => [1, 2, 3].map(i => a[i % 3] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i % 3]);

/** @type {(a: number[]) => number[]} */
const unit = a => a.map(part => part / Math.hypot(...a));

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Orbit {
  /**
   * @param {HTMLElement} stage
   * @param {Viewpoint & {has_ground: boolean}} camera
   * @param {(view: Viewpoint) => boolean} allows whether the tracer can look from there
   * @param {(view: ?Viewpoint, moving: boolean) => void} moved null is the scene's own view
   */
  constructor(stage, camera, allows, moved) {
    this.stage = stage;
    this.camera = camera;
    this.allows = allows;
    this.moved = moved;
    const offset = camera.from.map((part, axis) => part - camera.at[axis]);
    this.up = unit(camera.up);
    this.side = unit(cross(this.up, offset));
    this.back = cross(this.side, this.up);
    this.distance = Math.hypot(...offset);
    this.home = { azimuth: 0, elevation: Math.asin(dot(unit(offset), this.up)), zoom: 1 };
    this.pose = this.home;
    this.settling = 0;
    /** @type {Map<number, PointerEvent>} the latest of each that is down */
    this.pointers = new Map();
    this.dragged = false;
    this.listen();
  }

  /** @param {boolean} movable */
  enable(movable) {
    this.stage.classList.toggle("movable", movable);
  }

  listen() {
    /** @type {(type: string, handle: (event: any) => void) => void} */
    const on = (type, handle) => this.stage.addEventListener(type, event => {
      if (this.stage.classList.contains("movable")) {
        handle(event);
      }
    }, { capture: true, passive: false });
    on("pointerdown", event => this.press(event));
    on("wheel", event => {
      event.preventDefault();
      this.move(0, 0, Math.exp(event.deltaY / WHEEL_PIXELS));
    });
    on("keydown", event => this.type(event));
    on("click", event => this.dragged && event.stopImmediatePropagation());
    // A drag goes on beyond the picture's edge.
    addEventListener("pointermove", event => this.drag(event));
    addEventListener("pointerup", event => this.pointers.delete(event.pointerId));
    addEventListener("pointercancel", event => this.pointers.delete(event.pointerId));
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button === 0) {
      this.dragged = this.pointers.size > 0;
      this.pointers.set(event.pointerId, event);
    }
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    /** @type {(one: PointerEvent, other: PointerEvent) => number} */
    const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
    if (!last || (!this.dragged && apart(event, last) < CLICK_PIXELS)) {
      return;
    }
    this.dragged = true;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find(pointer => pointer !== event);
    const turn = TURN_ACROSS / this.stage.clientWidth;
    if (other) {
      this.move(0, 0, (apart(last, other) + 1) / (apart(event, other) + 1));
    } else {
      this.move((last.x - event.x) * turn, (event.y - last.y) * turn, 1);
    }
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    const isChord = event.ctrlKey || event.metaKey || event.altKey ||
      (event.shiftKey && event.key.startsWith("Arrow"));
    if (event.key in KEYS && !isChord) {
      event.preventDefault();
      event.stopImmediatePropagation();
      this.move(...KEYS[event.key]);
    }
  }

  /**
   * Where there is a ground, the camera does not dive under it.
   * @param {number} around radians
   * @param {number} upward radians
   * @param {number} farther times
   */
  move(around, upward, farther) {
    const { home, pose } = this;
    const lowest = Math.min(home.elevation, this.camera.has_ground ? 0 : -STEEPEST);
    const next = {
      azimuth: pose.azimuth + around,
      elevation: clamp(pose.elevation + upward, lowest, Math.max(home.elevation, STEEPEST)),
      zoom: clamp(pose.zoom * farther, ZOOMS.least, ZOOMS.most),
    };
    const view = this.viewFrom(next);
    if (this.allows(view)) {
      this.pose = next;
      this.moved(view, true);
      clearTimeout(this.settling);
      this.settling = setTimeout(() => this.moved(view, false), SETTLE_MILLISECONDS);
    }
  }

  goHome() {
    clearTimeout(this.settling);
    this.pose = this.home;
    this.moved(null, false);
  }

  /**
   * @param {Orbit["home"]} pose
   * @returns {Viewpoint}
   */
  viewFrom({ azimuth, elevation, zoom }) {
    const { at, up, angle } = this.camera;
    const from = at.map((part, axis) => {
      const level = Math.cos(azimuth) * this.back[axis] + Math.sin(azimuth) * this.side[axis];
      const way = Math.cos(elevation) * level + Math.sin(elevation) * this.up[axis];
      return clamp(Math.round(part + this.distance * zoom * way), -(2 ** 30), 2 ** 30);
    });
    return { from, at, up, angle };
  }
}
