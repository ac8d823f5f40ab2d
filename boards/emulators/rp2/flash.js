/* The RP2040's SSI with a W25Q16 behind it, as far as the boot ROM and boot2 talk to them. Code is
 * fetched past this model, so it only describes how the SSI was left to do that. */
"use strict";

const { BasePeripheral } = require("rp2350js");

const SSI = { CTRLR0: 0x00, SSIENR: 0x08, BAUDR: 0x14, RXFLR: 0x24, SR: 0x28, DR0: 0x60,
  SPI_CTRLR0: 0xF4 };
const SR_EMPTY_WITH_ROOM = 0x6;
const SR_RFNE = 0x8;
const GPIO_QSPI_SS_CTRL = 0xC;

const READ_DATA = 0x03;
const READ_STATUS_2 = 0x35;
const READ_UNIQUE_ID = 0x4B;
const FAST_READ_QUAD_IO = 0xEB;
const STATUS_2_QE = 0x02;

/** IO_QSPI, through which the flash is selected: any change ends a command. */
class ChipSelect extends BasePeripheral {
  /** @param {import("rp2350js").RP2040} chip @param {number[]} command */
  constructor(chip, command) {
    super(chip, "IO_QSPI");
    this.command = command;
  }

  readUint32() {
    return 0;
  }

  /** @param {number} offset */
  writeUint32(offset) {
    if (offset === GPIO_QSPI_SS_CTRL) {
      this.command.length = 0;
    }
  }
}

class SerialFlash extends BasePeripheral {
  /** @param {import("rp2350js").RP2040} chip @param {Buffer} id */
  constructor(chip, id) {
    super(chip, "SSI");
    this.id = id;
    /** @type {Record<number, number>} */
    this.registers = {};
    /** @type {number[]} what the flash has heard since it was selected */
    this.command = [];
    /** @type {number[]} */
    this.answers = [];
    this.select = new ChipSelect(chip, this.command);
  }

  /** What the flash says while it hears the command's last byte. */
  answer() {
    const [code, high, middle, low] = this.command;
    const place = this.command.length - 1;
    if (code === READ_DATA && place >= 4) {
      return this.rp2040.flash[(high << 16 | middle << 8 | low) + place - 4];
    }
    if (code === READ_UNIQUE_ID && place >= 5) {
      return this.id[place - 5];
    }
    return code === READ_STATUS_2 && place >= 1 ? STATUS_2_QE : 0;
  }

  /** @param {number} offset */
  readUint32(offset) {
    switch (offset) {
    case SSI.RXFLR:
      return this.answers.length;
    case SSI.SR:
      return SR_EMPTY_WITH_ROOM | (this.answers.length > 0 ? SR_RFNE : 0);
    case SSI.DR0:
      return this.answers.shift() || 0;
    default:
      return this.registers[offset] || 0;
    }
  }

  /** @param {number} offset @param {number} value */
  writeUint32(offset, value) {
    const enabled = this.registers[SSI.SSIENR];
    if (offset === SSI.DR0 && enabled) {
      this.command.push(value);
      this.answers.push(this.answer());
    } else if (offset === SSI.SSIENR || !enabled) { /* settings are locked while it runs */
      this.registers[offset] = value >>> 0;
      this.answers.length = 0;
    }
  }

  describeReads() {
    const [code, address] = this.command;
    return {
      enabled: this.registers[SSI.SSIENR] === 1,
      divisor: this.registers[SSI.BAUDR],
      ctrlr0: this.registers[SSI.CTRLR0],
      spi_ctrlr0: this.registers[SSI.SPI_CTRLR0],
      continuous: code === FAST_READ_QUAD_IO && (address & 0x30) === 0x20,
    };
  }
}

module.exports = { SerialFlash };
