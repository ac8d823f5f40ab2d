/* When to ask a board again, and what its line's losses say about the line.
 *
 * A call that is repeated too soon draws a second greeting, and a board that is sending one misses
 * the next request. So a greeting too many doubles the wait, and a call that needed no repeating
 * measures it anew. Losses alone do not lengthen it, since waiting does not cure noise. */
#ifndef HOST_SCHEDULE_RETRY_H
#define HOST_SCHEDULE_RETRY_H

#include <stdbool.h>

/* Zero it to begin. */
struct retry {
    double round_trip;  /* from a hello to its greeting */
    double jitter;      /* 0 to 1, drawn for each request and hello */
    double called_at;   /* the latest hello */
    unsigned calls;     /* hellos since the latest request */
    bool backed_off;    /* since the latest request */
    double lost, total; /* recent answers, fading */
    double lost_at;
};

/* `jitter` is random, from 0 to 1. It keeps a fixed delay, or a second host, from hitting the same
 * moment each time. */
void retry_note_request(struct retry *retry, double jitter);
void retry_note_call(struct retry *retry, double jitter, double now);

/* A greeting has answered the calls, or has come when none was awaited. */
void retry_note_greeting(struct retry *retry, double now);
void retry_back_off(struct retry *retry);

/* How long to wait for a greeting, and for the next answer of a board with such pauses. */
double retry_call_seconds(const struct retry *retry);
double retry_answer_seconds(const struct retry *retry, double longest_gap);

void retry_note_arrival(struct retry *retry);
void retry_note_loss(struct retry *retry, double now);

/* The share of recent answers that were lost, or 0 unless that is enough to call the line noisy. */
double retry_noise(const struct retry *retry, double now);

#endif
