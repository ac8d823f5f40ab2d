// Follows a render. Text from the tool only ever goes into textContent, so it stays text.
import { Quilt, makerColour } from "./quilt.js";

const RETRY_MILLISECONDS = 2000;
const NEWLINE = 10;

const element = id => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

let status = null; // the last that came
let quilt = null;

function hasEnded() {
  return ["done", "interrupted", "failed", "lost"].includes(status.state);
}

// Leaves unchanged text alone, so that it can be selected, and is not read aloud again.
function write(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

function showBoard(item, worker) {
  const details = [
    !worker.name.includes(worker.board) && worker.board,
    worker.ram_bytes && `${worker.ram_bytes} of ${worker.ram_budget} bytes of RAM`,
    worker.retries && `${worker.retries} retried`,
  ];
  item.dataset.state = worker.state;
  item.querySelector(".swatch").style.background = `rgb(${makerColour(worker.maker)})`;
  write(item.querySelector(".name"), worker.name);
  write(item.querySelector(".activity"), worker.activity);
  write(item.querySelector(".detail"), details.filter(Boolean).join(" · "));
  write(item.querySelector(".tiles"), counted(worker.tiles, "tile"));
}

function showBoards() {
  const list = element("boards");
  status.workers.forEach((worker, index) => {
    const template = element("board").content.firstElementChild;
    showBoard(list.children[index] || list.appendChild(template.cloneNode(true)), worker);
  });
  const count = status.workers.length;
  write(element("crew"), count ? counted(count, "board") : "No board has joined yet");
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
  write(element("count"), `${status.done.toLocaleString("en")} of ${counted(status.tiles, "tile")}`);
  element("progress").value = status.done / status.tiles;
  showBoards();
}

function offerDownload(address, label) {
  const name = status.output.replace(/\.[^.]*$/, "");
  Object.assign(element("download"), { href: address, download: `${name}.png`, textContent: label });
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
  quilt = new Quilt(element("picture"), element("map"), width, height);
  document.body.style.setProperty("--aspect", width / height);
  document.querySelectorAll("canvas").forEach(chooseScaling);
  element("boards").replaceChildren();
}

// The tool holds each answer back a little, so no timer is needed, and a hidden tab keeps up.
async function update() {
  const response = await fetch(`update?since=${status ? status.clock : 0}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const end = bytes.indexOf(NEWLINE);
  const previous = status;
  status = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (!previous || previous.begun !== status.begun) {
    beginPicture();
  }
  quilt.paint(bytes.subarray(end + 1));
  if (hasEnded()) {
    offerCanvas();
  } else if (!previous || previous.begun !== status.begun || previous.state !== status.state) {
    offerDownload("quilt.png", "Download");
  }
  showStatus();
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

function showLayer(shown) {
  for (const layer of ["picture", "map"]) {
    element(layer).hidden = layer !== shown;
    element(`show-${layer}`).setAttribute("aria-pressed", layer === shown);
  }
}

for (const layer of ["picture", "map"]) {
  element(`show-${layer}`).addEventListener("click", () => showLayer(layer));
  new ResizeObserver(() => chooseScaling(element(layer))).observe(element(layer));
}
follow();
