/* A Pico around rp2350js's chip: what that leaves out or gets wrong, and a count of the work. */
"use strict";

const { BasePeripheral, GPIOPinState, RP2040, RP2350 } = require("rp2350js");
const { decodeBlock, blockSize } = require("uf2");
const { SerialFlash } = require("./flash");
require("./thumb");

/** @typedef {RP2040 | RP2350} Chip */
/** @typedef {import("./lines").Line} Line */

const MODELS = {
  rp2040: { family: 0xE48BFF56, hertz: 125e6, watchdog: 0x40058 },
  rp2350: { family: 0xE48BFF59, hertz: 150e6, watchdog: 0x400D8 },
};
const FLASH = 0x10000000;
const CODE_BYTES = 0x40000;
const NVIC_ISER = 0xE000E100;
const BXNS = 0x4704;
const BXNS_MASK = 0xFF87;
const HARD_FAULT = 3;
const LED_PIN = 25;

const TURN = 128; /* cycles that one core runs before the other */
const TURNS_AT_ONCE = 4000;
const SHORT_REST = 1e6; /* nanoseconds, which are not worth waiting for */

/** Registers that hold the given words, and then zeros. */
class Constants extends BasePeripheral {
  /** @param {Chip} chip @param {number[]} words */
  constructor(chip, words) {
    super(chip, "constants");
    this.words = words;
  }

  /** @param {number} offset */
  readUint32(offset) {
    return this.words[offset / 4] || 0;
  }
}

/** One core. rp2350js would take an interrupt that is masked, or sleep through it. The firmware
 * takes none, so they are kept from the core and only end its sleep. */
class Core {
  /** @param {Chip} chip @param {number} index */
  constructor(chip, index) {
    this.chip = chip;
    this.cpu = chip.core[index];
    this.registers = chip instanceof RP2040 ? chip.core[index].registers :
      [chip.armCore0, chip.armCore1][index].regs.r;
    this.raised = [0, 0];
    this.instructions = 0;
    this.busyCycles = 0;
    this.highestStack = 0;
    this.lowestStack = Infinity;
    this.cpu.setInterrupt = (irq, raised) => {
      const bit = 1 << irq % 32;
      this.raised[irq >> 5] = this.raised[irq >> 5] & ~bit | (raised ? bit : 0);
    };
  }

  isAwake() {
    this.chip.currentCore = this.cpu.coreIndex;
    const isEnabled = (/** @type {number} */ bits, /** @type {number} */ bank) =>
      bits && bits & this.chip.readUint32(NVIC_ISER + 4 * bank);
    if (this.cpu.waiting && this.raised.some(isEnabled)) {
      this.cpu.waiting = false;
    }
    return !this.cpu.waiting;
  }

  /** @param {number} cycle @param {Uint32Array | null} profile @returns {boolean} whether it ran */
  runUntil(cycle, profile) {
    const cpu = this.cpu;
    const awake = this.isAwake();
    const start = cpu.cycles;
    while (cpu.cycles < cycle && !cpu.waiting) {
      if (profile) {
        this.count(profile);
      }
      cpu.executeInstruction();
    }
    this.busyCycles += cpu.cycles - start;
    cpu.cycles = Math.max(cpu.cycles, cycle);
    return awake;
  }

  /** @param {Uint32Array} profile */
  count(profile) {
    const offset = this.cpu.PC - FLASH;
    if (offset >= 0 && offset < CODE_BYTES) {
      profile[offset >> 1]++;
      this.instructions++;
      this.highestStack = Math.max(this.highestStack, this.registers[13]);
      this.lowestStack = Math.min(this.lowestStack, this.registers[13]);
    }
  }
}

/** @param {Chip} chip @param {Buffer} image @param {number} family */
function load(chip, image, family) {
  for (let at = 0; at < image.length; at += blockSize) {
    const block = decodeBlock(new Uint8Array(image.subarray(at, at + blockSize)));
    if (block.boardFamily === family && block.payload.length === 256) {
      chip.flash.set(block.payload, block.flashAddress - FLASH);
    }
  }
}

/** @param {Buffer} id */
function makeRp2040(id) {
  const chip = new RP2040();
  const flash = new SerialFlash(chip, id);
  chip.peripherals[0x14000] = new Constants(chip, []); /* XIP_CTRL: there is no cache */
  chip.peripherals[0x18000] = flash;
  chip.peripherals[0x40018] = flash.select;
  chip.peripherals[0x40064] = new Constants(chip, []); /* VREG_AND_CHIP_RESET: no rescue is on */
  chip.qspi[1].padValue = 0x56; /* nobody presses BOOTSEL */
  chip.qspi[1].setInputValue(true);
  for (const core of chip.core) {
    core.onBreak = () => {
      core.PC -= core.breakRewind;
      core.exceptionEntry(HARD_FAULT);
    };
  }
  return chip;
}

/** @param {Buffer} id */
function makeRp2350(id) {
  const chip = new RP2350({ coreArch: "arm" });
  chip.peripherals[0x40130] = new Constants(chip, [id.readUInt32BE(4), id.readUInt32BE(0)]);
  for (const core of [chip.armCore0, chip.armCore1]) {
    core.onBreak = () => core.exceptionEntry(HARD_FAULT);
  }
  return chip;
}

/** @param {string} part @param {string} message */
function complain(part, message) {
  if (/invalid memory|undefined address|not implemented yet|not 32 bit aligned/.test(message)) {
    throw new Error(`${part}: ${message}`);
  }
}

class Machine {
  /**
   * @param {keyof MODELS} name @param {Buffer} image @param {Buffer} id @param {Line} line
   * @param {boolean} counts whether to keep the figures for report(), which takes time
   */
  constructor(name, image, id, line, counts) {
    this.name = name;
    this.image = image;
    this.id = id;
    this.line = line;
    this.profile = counts ? new Uint32Array(CODE_BYTES / 2) : null;
    this.busyCycles = 0;
    this.ledChanges = 0;
    this.restarts = 0;
    this.isInLoader = false;
    this.board = this.powerUp([]);
  }

  /** @param {number[]} scratch the watchdog's registers, which outlast a reset */
  powerUp(scratch) {
    const model = MODELS[this.name];
    const chip = (this.name === "rp2040" ? makeRp2040 : makeRp2350)(this.id);
    chip.logger = { debug() {}, info() {}, warn: complain, error: complain };
    load(chip, this.image, model.family);

    const watchdog = /** @type {RP2350["watchdog"]} */ (chip.peripherals[model.watchdog]);
    watchdog.scratchData.set(scratch);
    watchdog.onWatchdogTrigger = () => {
      this.restarts++;
      this.board = this.powerUp([...watchdog.scratchData]);
    };
    chip.gpio[LED_PIN].addListener((state) => {
      this.ledChanges += Number(state <= GPIOPinState.High);
    });
    chip.usbCtrl.onUSBEnabled = () => {
      this.isInLoader = chip.core[0].PC < FLASH;
      this.line.onUsbEnabled();
    };
    this.line.plugInto(chip);
    return { chip, cores: [new Core(chip, 0), new Core(chip, 1)], cycle: 0 };
  }

  /** Runs for a while. Gives the milliseconds for which both cores will now sleep. */
  run() {
    try {
      return this.takeTurns();
    } catch (error) {
      /* rp2350js lacks the instruction by which the RP2350's ROM enters its loader. */
      const { chip } = this.board;
      const jump = chip.core[0].PC - 2;
      this.isInLoader = jump < FLASH && (chip.readUint16(jump) & BXNS_MASK) === BXNS;
      if (!this.isInLoader) {
        throw error;
      }
      return 0;
    }
  }

  takeTurns() {
    const nanosATurn = TURN * 1e9 / MODELS[this.name].hertz;
    for (let turn = 0; turn < TURNS_AT_ONCE && !this.isInLoader; turn++) {
      const { chip: { clock }, cores: [first, second] } = this.board;
      const cycle = this.board.cycle += TURN;
      this.line.feed();
      const firstRan = first.runUntil(cycle, this.profile);
      if (second.runUntil(cycle, this.profile) || firstRan) {
        this.busyCycles += TURN;
        clock.tick(nanosATurn);
      } else if (clock.nanosToNextAlarm > 0 && clock.nanosToNextAlarm < SHORT_REST) {
        clock.tick(Math.ceil(clock.nanosToNextAlarm));
      } else {
        return clock.nanosToNextAlarm / 1e6 || 1000;
      }
    }
    return 0;
  }

  /** @param {number} milliseconds */
  pass(milliseconds) {
    this.board.chip.clock.tick(Math.ceil(milliseconds * 1e6));
  }

  report() {
    /** @type {Record<number, number>} */
    const profile = {};
    (this.profile || []).forEach((count, index) => {
      if (count > 0) {
        profile[FLASH + 2 * index] = count;
      }
    });
    const flash = this.board.chip.peripherals[0x18000];
    return {
      profile, /* instructions by address */
      cycles: this.busyCycles, /* in which either core ran */
      cores: this.board.cores.map((core) => ({
        instructions: core.instructions,
        cycles: core.busyCycles,
        stack_bytes: core.highestStack - core.lowestStack,
      })),
      flash_reads: flash instanceof SerialFlash ? flash.describeReads() : null,
      led_changes: this.ledChanges,
      restarts: this.restarts,
      in_loader: this.isInLoader,
    };
  }
}

module.exports = { Machine };
