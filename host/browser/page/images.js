// Offers the scene's image for each board that holds it.
import { find, write } from "../../view/page/text.js";

/** @typedef {import("./cargo.js").Board} Board */
/** @typedef {{name: string, label: string, boards: Board[]}} Offer one file */

const USUAL_BAUD = 115200;

/**
 * Those that need only be dropped on a drive come first, and before them the Universal Hex.
 * @param {Board[]} boards
 * @returns {Offer[]}
 */
function listOffers(boards) {
  const offers = [...boards].sort((one, other) => Number(other.has_drive) - Number(one.has_drive))
    .map(board => ({ name: board.name, label: `${board.name} (${board.chip})`, boards: [board] }));
  const universal = boards.filter(board => board.universal_hex_id)
    .sort((one, other) => one.universal_hex_id - other.universal_hex_id);
  return universal.length > 1 ?
    [{ name: "microbit-any", label: "micro:bit, either version", boards: universal }, ...offers] :
    offers;
}

/** @param {Board} board */
function advise({ has_drive, uf2_family, baud }) {
  const flashing = has_drive ? "drop the file on the drive that appears" :
    "write the file with its flasher, as it has no drive";
  return `Plug the board in${uf2_family ? " with BOOTSEL held down" : ""}, and ${flashing}. ` +
    `Then connect it${baud === USUAL_BAUD ? "" : `, at ${baud} baud`}.`;
}

/**
 * @param {import("./cargo.js").Cargo} cargo
 * @param {import("./program.js").Program} program
 * @param {Board[]} boards
 * @param {string} name of the file
 */
async function save(cargo, program, boards, name) {
  const flashes = await Promise.all(boards.map(({ before, scene_bytes, after }) => {
    const scene = cargo.bytes(cargo.scene).subarray(0, scene_bytes);
    return new Blob([cargo.bytes(before), scene, cargo.bytes(after)]).arrayBuffer();
  }));
  boards.forEach(({ address, uf2_family, universal_hex_id }, index) => {
    const flash = new Uint8Array(flashes[index]);
    program.c.images_add(program.put(flash), flash.length, address, uf2_family, universal_hex_id);
  });
  program.handlers.page_save = (bytes, size) => {
    const file = new Blob([program.bytes(bytes, size)], { type: "application/octet-stream" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name })
      .click();
  };
  program.c.images_write(boards[0].format);
}

/**
 * @param {import("./cargo.js").Cargo} cargo
 * @param {import("./program.js").Program} program
 */
export function offerImages(cargo, program) {
  const offers = listOffers(cargo.boards);
  if (offers.length === 0) {
    find("#images .buttons").hidden = true;
    write(find("#image-advice"), "No board holds this scene. `rayquilt info` says why.");
    return;
  }
  const choice = /** @type {HTMLSelectElement} */ (find("#image-board"));
  choice.append(...offers.map(({ label, name }) => new Option(label, name)));
  const choose = () => {
    const { name, boards } = offers[choice.selectedIndex];
    const [{ extension }] = boards;
    write(find("#save-image"), `Download ${extension}`);
    write(find("#image-advice"), advise(boards[0]));
    find("#save-image").onclick = () =>
      save(cargo, program, boards, `${cargo.stem}-${name}${extension}`);
  };
  choice.onchange = choose;
  choose();
}
