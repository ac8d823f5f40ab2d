// The live page: a view, fed by the tool that serves it.
import { Feed } from "./feed.js";
import { showRam } from "./ram.js";
import { RayView } from "./rays.js";
import { find } from "./text.js";
import { View } from "./view.js";

/** @param {string} route */
async function ask(route) {
  return (await fetch(route)).json();
}

const view = new View("quilt.png");
const rays = new RayView(find("#rays"), find("main"), (x, y) =>
  ask(`explain.json?x=${x}&y=${y}`).catch(() => {
    throw new Error("The render has ended. With --watch it stays; or in a terminal: " +
      `rayquilt explain SCENE --pixel ${x},${y} --size ${rays.size.join("x")}`);
  }));

/** @param {import("./status.js").Status} status */
view.onPicture = status => rays.fit(status.width, status.height);
/** @param {?number} maker */
view.onChoice = async maker => {
  const answer = maker === null ? null : await ask(`ram.json?maker=${maker}`).catch(() => null);
  if (maker === view.lit) {
    showRam(find("#ram"), answer && answer.ram);
  }
};
new Feed(view).follow();
