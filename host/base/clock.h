#ifndef HOST_BASE_CLOCK_H
#define HOST_BASE_CLOCK_H

/* Since some moment in the past. Setting the date does not move it. */
double clock_seconds(void);

#endif
