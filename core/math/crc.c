#include "crc.h"
#include "kernel.h"

RQ_REPLACEABLE uint32_t rq_crc_add(uint32_t crc, uint8_t byte) {
    /* The remainders of the sixteen half-bytes. */
    static const RQ_ROM uint32_t remainders[16] = {0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC,
                                                   0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
                                                   0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
                                                   0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
    crc ^= byte;
    crc = (crc >> 4) ^ remainders[crc & 15];
    return (crc >> 4) ^ remainders[crc & 15];
}
