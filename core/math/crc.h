/* CRC-32 as in zlib and Ethernet, a byte at a time: start from RQ_CRC_START, and invert the end. */
#ifndef RQ_CRC_H
#define RQ_CRC_H

#include <stdint.h>

#define RQ_CRC_START 0xFFFFFFFFUL

uint32_t rq_crc_add(uint32_t crc, uint8_t byte);

#endif
