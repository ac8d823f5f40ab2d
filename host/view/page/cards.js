// The list of boards. It is the map's key, so a card counts the tiles of the picture on show.
import { makerColour } from "./quilt.js";
import { isAnimation, isLive } from "./status.js";
import { counted, figure, find, write } from "./text.js";

/** @typedef {import("./status.js").Status} Status */
/** @typedef {import("./status.js").Worker} Worker */
/** @typedef {import("./status.js").Maker & {worker?: Worker}} Card */

const CROWD = 8; // more cards than this are smaller

/** @param {Worker} worker */
function isAtWork({ state }) {
  return state === "working" || state === "idle";
}

/**
 * This run's boards, and then those that only earlier runs had.
 * @param {Status} status
 */
function listCards({ workers, makers }) {
  /** @type {Map<number, Card>} */
  const cards = new Map(workers.map(worker => [worker.maker, { ...worker, tiles: 0, worker }]));
  for (const maker of makers) {
    cards.set(maker.maker, { ...cards.get(maker.maker), ...maker });
  }
  return [...cards.values()];
}

/**
 * @param {Card} card
 * @param {Status} status
 */
function activity({ worker }, status) {
  if (!worker) {
    return "earlier run";
  }
  return isLive(status) || !isAtWork(worker) ? worker.activity : "";
}

/**
 * @param {Card} card
 * @param {Status} status
 */
function details({ name, board, tiles, worker }, status) {
  const own = [!name.includes(board) && board];
  if (!worker) {
    return own;
  }
  return own.concat([
    worker.ram_bytes > 0 && `${worker.ram_bytes} of ${worker.ram_budget} bytes of RAM`,
    worker.retries > 0 && `${worker.retries} retried`,
    worker.tiles !== tiles &&
      `${figure(worker.tiles)} in ${isAnimation(status) ? "all frames of " : ""}this run`,
  ]);
}

/**
 * @param {Status} status
 * @param {?number} lit the maker whose card is pressed
 * @param {(maker: number) => void} choose
 */
export function showCards(status, lit, choose) {
  const cards = listCards(status);
  const list = find("#boards");
  const template = find("li", /** @type {HTMLTemplateElement} */ (find("#board")).content);
  const mostTiles = Math.max(1, ...cards.map(card => card.tiles));
  cards.forEach((card, index) => {
    if (index === list.children.length) {
      list.append(template.cloneNode(true));
    }
    const button = find("button", list.children[index]);
    button.dataset.state = card.worker ? card.worker.state : "earlier";
    button.setAttribute("aria-pressed", String(card.maker === lit));
    button.style.setProperty("--maker", makerColour(card.maker).join(" "));
    button.style.setProperty("--share", `${100 * card.tiles / mostTiles}%`);
    button.onclick = () => choose(card.maker);
    write(find(".name", button), card.name);
    write(find(".activity", button), activity(card, status));
    write(find(".detail", button), ...details(card, status));
    write(find(".tiles", button), counted(card.tiles, "tile"));
  });
  [...list.children].slice(cards.length).forEach(item => item.remove());
  document.body.classList.toggle("crowded", cards.length > CROWD);

  const pace = Math.round(status.workers.filter(isAtWork).reduce((sum, { pace }) => sum + pace, 0));
  const noun = status.maker_noun || "board";
  write(find("#board-count"), cards.length ? counted(cards.length, noun) : `No ${noun} yet`);
  write(find("#pace"), pace > 0 && isLive(status) && `${counted(pace, "tile")} a second`);
}
