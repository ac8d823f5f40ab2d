#include "host/store/record.h"

#include <endian.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define MAGIC "RQr2"
#define MAGIC_BYTES (sizeof MAGIC - 1)

/* A sector that cannot be read costs little more than this. */
#define SCAVENGED_BYTES 4096

/* Little-endian. */
struct __attribute__((packed)) head {
    char magic[MAGIC_BYTES];
    uint32_t crc; /* of all that follows it */
    uint16_t body_size;
    uint64_t source_hash;
    uint16_t width, height, samples, contrast;
    uint32_t frame;
    uint64_t frame_hash;
    uint16_t maker, picture_version;
    uint32_t scene_identity;
};
_Static_assert(sizeof(struct head) == RECORD_HEAD_BYTES, "the format is fixed");

static uint32_t checksum(const uint8_t *bytes, size_t body_size) {
    size_t start = offsetof(struct head, body_size);
    return (uint32_t)crc32_z(0, bytes + start, RECORD_HEAD_BYTES - start + body_size);
}

size_t record_encode(const struct record *record, uint8_t bytes[RECORD_BYTES]) {
    size_t body_size = MIN(record->body_size, RECORD_BODY_BYTES);
    struct head *head = (struct head *)bytes;
    *head = (struct head){.body_size = htole16((uint16_t)body_size),
                          .source_hash = htole64(record->job.source_hash),
                          .width = htole16(record->job.width),
                          .height = htole16(record->job.height),
                          .samples = htole16(record->job.samples),
                          .contrast = htole16(record->job.contrast),
                          .frame = htole32(record->frame),
                          .frame_hash = htole64(record->frame_hash),
                          .maker = htole16(record->maker),
                          .picture_version = htole16(record->picture_version),
                          .scene_identity = htole32(record->scene_identity)};
    memcpy(head->magic, MAGIC, MAGIC_BYTES);
    memcpy(head + 1, record->body, body_size);
    head->crc = htole32(checksum(bytes, body_size));
    return RECORD_HEAD_BYTES + body_size;
}

bool record_holds_tiles(const struct record *record) {
    const struct stored_tile *tiles = record->body;
    uint32_t limit = picture_count_tiles(record->job.width, record->job.height);
    for (size_t index = 0; index < record->body_size / sizeof *tiles; index++) {
        if (le32toh(tiles[index].number) >= limit) {
            return false;
        }
    }
    return record->body_size % sizeof *tiles == 0;
}

static bool makes_sense(const struct record *record) {
    const struct store_job *job = &record->job;
    if (MIN(job->width, job->height) < 1 || MAX(job->width, job->height) > RQ_MAX_SIDE) {
        return false;
    }
    return !record->frame ||
           (record->maker ? record_holds_tiles(record) : record->body_size == sizeof(int64_t));
}

bool record_decode(struct record *record, const void *bytes, size_t size) {
    const struct head *head = bytes;
    if (size < sizeof *head || memcmp(head->magic, MAGIC, MAGIC_BYTES) != 0) {
        return false;
    }
    *record = (struct record){.job = {.source_hash = le64toh(head->source_hash),
                                      .width = le16toh(head->width),
                                      .height = le16toh(head->height),
                                      .samples = le16toh(head->samples),
                                      .contrast = le16toh(head->contrast)},
                              .frame = le32toh(head->frame),
                              .frame_hash = le64toh(head->frame_hash),
                              .maker = le16toh(head->maker),
                              .picture_version = le16toh(head->picture_version),
                              .scene_identity = le32toh(head->scene_identity),
                              .body = head + 1,
                              .body_size = le16toh(head->body_size)};
    return record->body_size <= MIN(size - sizeof *head, RECORD_BODY_BYTES) &&
           le32toh(head->crc) == checksum(bytes, record->body_size) && makes_sense(record);
}

void record_scavenge(int file, record_visitor *visit, void *context) {
    struct stat status = {0};
    fstat(file, &status);
    for (off_t offset = 0; offset < status.st_size; offset += SCAVENGED_BYTES) {
        uint8_t bytes[SCAVENGED_BYTES + RECORD_BYTES];
        ssize_t size = pread(file, bytes, sizeof bytes, offset);
        for (ssize_t at = 0; at < MIN(size, SCAVENGED_BYTES); at++) {
            struct record record;
            if (record_decode(&record, bytes + at, (size_t)(size - at))) {
                visit(context, &record);
            }
        }
    }
}
