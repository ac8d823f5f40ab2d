// Follows a render. Text from the tool only ever goes into textContent, so it stays text.
import { Quilt, makerColour } from "./quilt.js";

const RETRY_MILLISECONDS = 2000;
const NEWLINE = 10;
const LAYERS = ["picture", "map"];
const CROWD = 8; // more boards than this get smaller cards

const element = id => document.getElementById(id);
const figure = count => count.toLocaleString("en");
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

let status = null; // the last that came
let quilt = null;
let lit = null; // the maker whose tiles stand out on the map

function hasEnded() {
  return ["done", "interrupted", "failed", "lost"].includes(status.state);
}

function isAtWork(worker) {
  return worker.state === "working" || worker.state === "idle";
}

// Leaves unchanged text alone, so that it can be selected, and is not read aloud again.
function write(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

function showBoard(card, worker, mostTiles) {
  const details = [
    !worker.name.includes(worker.board) && worker.board,
    worker.ram_bytes && `${worker.ram_bytes} of ${worker.ram_budget} bytes of RAM`,
    worker.retries && `${worker.retries} retried`,
  ];
  card.dataset.state = worker.state;
  card.setAttribute("aria-pressed", worker.maker === lit);
  card.style.setProperty("--maker", makerColour(worker.maker).join(" "));
  card.style.setProperty("--share", `${100 * worker.tiles / mostTiles}%`);
  card.onclick = () => showLayer("map", worker.maker === lit ? null : worker.maker);
  write(card.querySelector(".name"), worker.name);
  write(card.querySelector(".activity"), hasEnded() && isAtWork(worker) ? "" : worker.activity);
  write(card.querySelector(".detail"), details.filter(Boolean).join(" · "));
  write(card.querySelector(".tiles"), counted(worker.tiles, "tile"));
}

function showBoards() {
  const { workers } = status;
  const list = element("boards");
  const template = element("board").content.firstElementChild;
  const mostTiles = Math.max(1, ...workers.map(worker => worker.tiles));
  workers.forEach((worker, index) => {
    const item = list.children[index] || list.appendChild(template.cloneNode(true));
    showBoard(item.firstElementChild, worker, mostTiles);
  });
  [...list.children].slice(workers.length).forEach(item => item.remove());
  document.body.classList.toggle("crowded", workers.length > CROWD);

  const pace = Math.round(workers.filter(isAtWork).reduce((sum, { pace }) => sum + pace, 0));
  write(element("crew"), workers.length ? counted(workers.length, "board") : "No board yet");
  write(element("pace"), pace && !hasEnded() ? `${counted(pace, "tile")} a second` : "");
}

function outlook() {
  const endings = {
    interrupted: "stopped; the same command resumes it",
    failed: "failed; the terminal says why",
    lost: "no contact with the render; still trying",
  };
  return endings[status.state] || status.outlook;
}

function showStatus() {
  const percent = `${Math.floor(100 * status.done / status.tiles)}%`;
  const job = [
    `${status.width} × ${status.height}`,
    status.last_frame > status.first_frame && `frame ${status.frame} of ${status.last_frame}`,
    status.state === "done" && `saved as ${status.output}`,
  ];
  document.title = `${percent} ${status.scene} · rayquilt`;
  document.body.dataset.state = status.state;
  write(element("scene"), status.scene);
  write(element("job"), job.filter(Boolean).join(" · "));
  write(element("percent"), percent);
  write(element("outlook"), outlook());
  write(element("count"), `${figure(status.done)} of ${counted(status.tiles, "tile")}`);
  element("progress").value = status.done / status.tiles;
  showBoards();
}

function offerDownload(address, label) {
  const name = status.output.replace(/\.[^.]*$/, "");
  Object.assign(element("download"), { href: address, download: `${name}.png` });
  write(element("download"), label);
}

// The tool exits when it is done, and then the canvas is all that is left to download.
function offerCanvas() {
  const label = status.scale > 1 ? "Download small" : "Download";
  element("picture").toBlob(blob => offerDownload(URL.createObjectURL(blob), label));
}

// Browsers blur what they enlarge, and drop pixels of what they shrink unless they blur it.
function chooseScaling(canvas) {
  canvas.classList.toggle("enlarged", canvas.clientWidth * devicePixelRatio >= 3 * canvas.width);
}

function beginPicture() {
  const [width, height] = [status.width, status.height].map(side => Math.ceil(side / status.scale));
  const canvases = { picture: element("picture"), sketch: element("sketch"), map: element("map") };
  quilt = new Quilt(canvases, width, height);
  quilt.light(lit);
  document.body.style.setProperty("--aspect", width / height);
  LAYERS.map(element).forEach(chooseScaling);
}

function takeUpdate(bytes) {
  const end = bytes.indexOf(NEWLINE);
  const previous = status;
  status = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (!previous || previous.begun !== status.begun) {
    beginPicture();
  }
  quilt.paint(bytes.subarray(end + 1));
  if (hasEnded()) {
    offerCanvas();
  } else {
    offerDownload("quilt.png", "Download");
  }
  showStatus();
}

// The tool holds each answer back a little, so no timer is needed, and a hidden tab keeps up.
async function update() {
  const response = await fetch(`update?since=${status ? status.clock : 0}`);
  takeUpdate(new Uint8Array(await response.arrayBuffer()));
}

function loseContact() {
  if (status && !hasEnded()) {
    status.state = "lost";
    offerCanvas();
    showStatus();
  }
}

// It goes on asking after the end, so that a projector shows the next render on this port too.
async function follow() {
  for (;;) {
    await update().catch(loseContact);
    if (!status || hasEnded()) {
      await new Promise(resume => setTimeout(resume, RETRY_MILLISECONDS));
    }
  }
}

function showLayer(shown, maker) {
  for (const layer of LAYERS) {
    element(layer).hidden = layer !== shown;
    element(`show-${layer}`).setAttribute("aria-pressed", layer === shown);
  }
  document.body.dataset.layer = shown;
  lit = maker;
  if (quilt) {
    quilt.light(lit);
    showBoards();
  }
}

for (const layer of LAYERS) {
  element(`show-${layer}`).addEventListener("click", () => showLayer(layer, null));
  new ResizeObserver(() => chooseScaling(element(layer))).observe(element(layer));
}
follow();
