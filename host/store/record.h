/* What a store is made of. A record names its job and carries a checksum, so it can be trusted
 * wherever it is found, even in the ruins of a database. docs/store.md gives its bytes. */
#ifndef HOST_STORE_RECORD_H
#define HOST_STORE_RECORD_H

#include "host/store/store.h"

/* One tile in a record's body. */
struct __attribute__((packed)) stored_tile {
    uint32_t number; /* little-endian */
    rq_pixel pixels[RQ_TILE_PIXELS];
};

/* Four full records fit a page of SQLite's, which therefore never splits one. */
#define RECORD_TILES 30U
#define RECORD_BODY_BYTES (RECORD_TILES * sizeof(struct stored_tile))
#define RECORD_HEAD_BYTES 46U
#define RECORD_BYTES (RECORD_HEAD_BYTES + RECORD_BODY_BYTES)

/* Which of `frame` and `maker` are given says what the body is:
 *
 *     neither    the scene's name
 *     maker      its board, a zero byte, and its name
 *     frame      when its picture was written: 64 bits of nanoseconds
 *     both       tiles */
struct record {
    struct store_job job;
    uint32_t frame;
    uint64_t frame_hash;
    uint16_t maker;
    uint16_t picture_version; /* of tiles */
    uint32_t scene_identity;  /* of the compiled scene that they were drawn from; 0 if unknown */
    const void *body;
    size_t body_size;
};

typedef void record_visitor(void *context, const struct record *record);

/* Gives the size. A longer body than RECORD_BODY_BYTES is cut, which only a name may be. */
size_t record_encode(const struct record *record, uint8_t bytes[RECORD_BYTES]);

/* Whether the bytes begin with a sound record, whose body then points into them. */
bool record_decode(struct record *record, const void *bytes, size_t size);

/* Whether a body is whole tiles, all of them inside the job's picture. */
bool record_holds_tiles(const struct record *record);

/* Visits every sound record in a file, whatever lies around it. */
void record_scavenge(int file, record_visitor *visit, void *context);

#endif
