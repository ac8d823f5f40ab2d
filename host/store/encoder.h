/* Turns a picture into a file a few rows at a time, so that an event loop can go on in between. */
#ifndef HOST_STORE_ENCODER_H
#define HOST_STORE_ENCODER_H

#include "host/store/picture.h"

enum encoding {
    ENCODING_PNG, /* RGB if the picture is whole at the start, or else its gaps are transparent */
    ENCODING_PPM  /* gaps are black */
};

struct encoder;

/* It holds the picture, which may go on changing. The stream stays the caller's. */
struct encoder *encoder_new(const struct picture *picture, enum encoding encoding, FILE *stream);
void encoder_free(struct encoder *encoder);

bool encoder_is_done(const struct encoder *encoder);

/* A few milliseconds of the work. The error is only the cause, such as "File too large". */
bool encoder_step(struct encoder *encoder, struct error *error);

#endif
