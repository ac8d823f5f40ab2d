// What `rayquilt page` writes: the live page's view, fed by the browser's cores or by boards.
import { find, write } from "../../view/page/text.js";
import { View } from "../../view/page/view.js";
import { Boards } from "./boards.js";
import { unpack } from "./cargo.js";
import { Cores } from "./cores.js";
import { offerImages } from "./images.js";
import { offerRamMaps, offerRays } from "./inside.js";
import { Orbit } from "./orbit.js";
import { Ports } from "./ports.js";
import { packView, Program } from "./program.js";

const REFRESH_MILLISECONDS = 100;
const REST = 3; // times as long as a refresh took: a large picture leaves time for the rest

/** @param {Error} error */
function fail(error) {
  document.body.dataset.state = "failed";
  write(find("#scene"), "This page cannot run");
  write(find("#outlook"), error.message);
}

/** @param {string[]} texts */
function showProblems(texts) {
  const list = find("#problems");
  if (list.textContent !== texts.join("")) {
    list.replaceChildren(...texts.map(textContent =>
      Object.assign(document.createElement("p"), { className: "problem", textContent })));
  }
}

class Page {
  /**
   * @param {import("./cargo.js").Cargo} cargo
   * @param {WebAssembly.Module} module
   * @param {Program} program
   */
  constructor(cargo, module, program) {
    this.view = new View();
    this.painted = { begun: 0, parts: 0 };
    this.timer = 0;
    this.cores = new Cores(cargo, module, program, {
      finished: () => this.refresh(),
      failed: error => {
        clearTimeout(this.timer);
        fail(error);
      },
    });
    this.boards = new Boards(cargo, program);
    /** @type {Cores | Boards} whose picture is on show */
    this.source = this.cores;
    this.ports = new Ports(this.boards, () => this.turnTo(this.boards));
    this.orbit = new Orbit(find("main"), cargo.camera,
      view => program.lend([packView(view)], program.c.tracer_allows) !== 0,
      (view, moving) => {
        find("#own-view").hidden = !view;
        this.cores.draw(view, moving);
      });
    offerImages(cargo, program);
    offerRamMaps(cargo);
    const rays = offerRays(cargo, program, () => this.source.picture().view);
    this.view.onPicture = ({ width, height }) => rays.fit(width, height);
    find("main").tabIndex = 0;
    find("main").setAttribute("aria-describedby", "camera-hint");
    find("#own-view").onclick = () => {
      find("main").focus({ preventScroll: true });
      this.orbit.goHome();
    };
    find("#by-cores").onclick = () => this.turnTo(this.cores);
    find("#by-boards").onclick = () => this.turnTo(this.boards);
    this.turnTo(this.cores);
  }

  /** @param {Cores | Boards} source */
  turnTo(source) {
    this.source = source;
    for (const [name, own] of Object.entries({ cores: this.cores, boards: this.boards })) {
      find(`#by-${name}`).setAttribute("aria-pressed", String(own === source));
      find(`#for-${name}`).hidden = own !== source;
    }
    this.orbit.enable(source === this.cores);
    this.refresh();
  }

  refresh() {
    const start = performance.now();
    const { begun, cells } = this.source.picture();
    const status = this.source.status();
    if (this.painted.begun !== begun) {
      this.painted = { begun, parts: 0 };
      this.view.show(status);
    }
    cells.slice(this.painted.parts).forEach(part => this.view.paint(part));
    this.painted.parts = cells.length;
    this.view.show(status);
    showProblems([this.ports.trouble, ...this.boards.problems()].filter(Boolean));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(),
      Math.max(REFRESH_MILLISECONDS, REST * (performance.now() - start)));
  }
}

async function start() {
  if (!("DecompressionStream" in window && "WebAssembly" in window)) {
    throw new Error("it needs a browser of 2023 or later, with WebAssembly turned on");
  }
  const cargo = await unpack().catch(() => {
    throw new Error("the file is damaged or cut short; get it again");
  });
  const module = await WebAssembly.compile(cargo.bytes(cargo.program));
  const program = await Program.load(module, cargo.bytes(cargo.scene), cargo.camera);
  return new Page(cargo, module, program);
}

start().catch(fail);
