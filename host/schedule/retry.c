#include "host/schedule/retry.h"

#include <math.h>

/* Often enough for a board that is there for only a second. */
#define CALL_SECONDS 0.15

/* An answer is overdue after this time and so many of the longest recent gaps, or round trips. */
#define OVERDUE_SECONDS 0.05
#define OVERDUE_GAPS 3
#define OVERDUE_ROUND_TRIPS 2

#define LONGEST_ROUND_TRIP 4.0
#define JITTER_SHARE 0.5

/* A line is noisy while it has lost so many, and such a share, of its last fifty answers or so. */
#define NOISY_LOSSES 4
#define NOISY_SHARE 0.15
#define NOISY_SECONDS 10
#define LOSS_FADING 0.98

void retry_note_request(struct retry *retry, double jitter) {
    retry->jitter = jitter;
    retry->calls = 0;
    retry->backed_off = false;
}

void retry_note_call(struct retry *retry, double jitter, double now) {
    retry->jitter = jitter;
    retry->calls++;
    retry->called_at = now;
}

void retry_note_greeting(struct retry *retry, double now) {
    if (retry->calls == 1) {
        retry->round_trip = fmin(now - retry->called_at, LONGEST_ROUND_TRIP);
    }
}

void retry_back_off(struct retry *retry) {
    if (!retry->backed_off) {
        retry->backed_off = true;
        retry->round_trip = fmin(fmax(2 * retry->round_trip, CALL_SECONDS), LONGEST_ROUND_TRIP);
    }
}

static double jittered(const struct retry *retry, double seconds) {
    return fmax(seconds, OVERDUE_ROUND_TRIPS * retry->round_trip) *
           (1 + JITTER_SHARE * retry->jitter);
}

double retry_call_seconds(const struct retry *retry) {
    return jittered(retry, CALL_SECONDS);
}

double retry_answer_seconds(const struct retry *retry, double longest_gap) {
    return fmax(jittered(retry, OVERDUE_SECONDS), OVERDUE_SECONDS + OVERDUE_GAPS * longest_gap);
}

void retry_note_arrival(struct retry *retry) {
    retry->lost *= LOSS_FADING;
    retry->total = retry->total * LOSS_FADING + 1;
}

void retry_note_loss(struct retry *retry, double now) {
    retry_note_arrival(retry);
    retry->lost++;
    retry->lost_at = now;
}

double retry_noise(const struct retry *retry, double now) {
    bool noisy = retry->lost >= fmax(NOISY_LOSSES, NOISY_SHARE * retry->total) &&
                 now - retry->lost_at < NOISY_SECONDS;
    return noisy ? retry->lost / retry->total : 0;
}
