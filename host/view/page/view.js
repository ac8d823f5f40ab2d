// Draws a render in index.html, from a status and cells. It knows nothing of where they come from.
import { showCards } from "./cards.js";
import { Quilt } from "./quilt.js";
import { hasEnded, isAnimation } from "./status.js";
import { counted, figure, find, write } from "./text.js";

/** @typedef {import("./status.js").Status} Status */

const LAYERS = ["picture", "map"];

/** @type {Partial<Record<import("./status.js").State, string>>} */
const OUTLOOKS = {
  interrupted: "stopped; the same command resumes it",
  failed: "failed; the terminal says why",
  receiving: "receiving the last tiles",
  silent: "the render is not answering; it may be suspended",
  lost: "no contact with the render; still trying",
};

/** @param {string} name */
function findCanvas(name) {
  return /** @type {HTMLCanvasElement} */ (find(`#${name}`));
}

/**
 * Browsers blur what they enlarge, and drop pixels of what they shrink unless they blur it.
 * @param {HTMLCanvasElement} canvas
 */
function chooseScaling(canvas) {
  canvas.classList.toggle("enlarged", canvas.clientWidth * devicePixelRatio >= 3 * canvas.width);
}

/**
 * The large figure, the bar and the time left are the whole job's.
 * @param {Status} status
 */
function showHeader(status) {
  const percent = `${Math.floor(100 * status.job_done / status.job_tiles)}%`;
  const frames = isAnimation(status) &&
    counted(status.last_frame - status.first_frame + 1, "frame");
  const tiles = `${figure(status.done)} of ${counted(status.tiles, "tile")}`;
  document.title = `${percent} ${status.scene} · rayquilt`;
  document.body.dataset.state = status.state;
  write(find("#scene"), status.scene);
  write(find("#job"), `${status.width} × ${status.height}`, frames,
    status.origin || status.state === "done" && status.output !== "" &&
      `${frames && !/\.gif$/i.test(status.output) ? "the last " : ""}saved as ${status.output}`);
  write(find("#percent"), percent);
  const isMendable = status.watching && status.state === "failed";
  write(find("#outlook"), (!isMendable && OUTLOOKS[status.state]) || status.outlook);
  write(find("#mistake"), (status.mistake || []).join("\n"));
  write(find("#count"), frames ? `frame ${status.frame} of ${status.last_frame}: ${tiles}` : tiles);
  /** @type {HTMLProgressElement} */ (find("#progress")).value = status.job_done / status.job_tiles;
}

export class View {
  /** @param {string} [pictureAddress] where the full-size picture is while a render runs */
  constructor(pictureAddress) {
    this.pictureAddress = pictureAddress;
    this.link = /** @type {HTMLAnchorElement} */ (find("#download"));
    this.offerings = 0; // encoding a canvas takes time, and a later offer wins
    /** @type {?Status} */
    this.status = null;
    /** @type {?Quilt} */
    this.quilt = null;
    /** @type {?number} the maker whose tiles stand out on the map */
    this.lit = null;
    /** @type {(status: Status) => void} called as each picture begins */
    this.onPicture = () => {};
    /** @type {(maker: ?number) => void} called when a board's card is pressed or let go */
    this.onChoice = () => {};
    for (const layer of LAYERS) {
      find(`#show-${layer}`).addEventListener("click", () => this.showLayer(layer, null));
      new ResizeObserver(() => chooseScaling(findCanvas(layer))).observe(findCanvas(layer));
    }
  }

  /**
   * Shows the figures, and the cells so far. A status with another `begun` clears the picture.
   * @param {Status} status
   */
  show(status) {
    const previous = this.status;
    const isNew = !previous || previous.begun !== status.begun;
    this.status = status;
    if (!previous || previous.run !== status.run) {
      this.lit = null;
      this.onChoice(null);
    }
    if (!this.quilt || isNew) {
      this.quilt = this.beginPicture(status);
      this.onPicture(status);
    }
    if (this.quilt.show() || isNew || previous.state !== status.state) {
      this.offerDownload(status);
    }
    showHeader(status);
    this.showCards();
  }

  /** @param {Uint8Array} cells whole ones, of the latest status's picture, to show with the next */
  paint(cells) {
    if (this.quilt) {
      this.quilt.paint(cells);
    }
  }

  /** @param {Status} status */
  beginPicture({ width, height, scale }) {
    const [picture, sketch, map] = ["picture", "sketch", "map"].map(findCanvas);
    const quilt = new Quilt({ picture, sketch, map }, Math.ceil(width / scale),
      Math.ceil(height / scale));
    quilt.lit = this.lit;
    document.body.style.setProperty("--aspect", String(width / height));
    [picture, map].forEach(chooseScaling);
    return quilt;
  }

  /**
   * Once a render has ended, the canvas is all that is left. Only the finished picture itself gets
   * the output's name.
   * @param {Status} status
   */
  offerDownload(status) {
    const partial = (status.state !== "done" && !status.mistake) || status.done < status.tiles;
    /** @type {(address: string, reduced: boolean) => void} */
    const offer = (address, reduced) => {
      const name = (status.output || status.scene).replace(/\.[^.]*$/, "");
      URL.revokeObjectURL(this.link.href);
      this.link.href = address;
      this.link.download = `${name}${partial ? "-partial" : ""}${reduced ? "-small" : ""}.png`;
      write(this.link, reduced ? "Download small" : "Download");
    };
    const offering = ++this.offerings;
    if (this.pictureAddress && !hasEnded(status) && status.state !== "silent") {
      offer(this.pictureAddress, false);
      return;
    }
    findCanvas("picture").toBlob(blob => {
      if (blob && this.offerings === offering) {
        offer(URL.createObjectURL(blob), status.scale > 1);
      }
    });
  }

  showCards() {
    if (this.status) {
      showCards(this.status, this.lit,
        maker => this.showLayer("map", maker === this.lit ? null : maker));
    }
  }

  /**
   * @param {string} shown
   * @param {?number} lit
   */
  showLayer(shown, lit) {
    for (const layer of LAYERS) {
      findCanvas(layer).hidden = layer !== shown;
      find(`#show-${layer}`).setAttribute("aria-pressed", String(layer === shown));
    }
    document.body.dataset.layer = shown;
    this.lit = lit;
    this.onChoice(lit);
    if (this.quilt) {
      this.quilt.light(lit);
    }
    this.showCards();
  }
}
