/* Says what the compiler is at, once it has taken longer than a second. */
#ifndef HOST_SCENE_PROGRESS_H
#define HOST_SCENE_PROGRESS_H

/* Is called on a thread of its own, which ends before progress_end() returns. */
typedef void progress_teller(const char *text);

/* NULL, which the others accept, if there is no teller. */
struct progress *progress_begin(progress_teller *tell);
void progress_step(struct progress *progress, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void progress_end(struct progress *progress);

#endif
