/* `station`: offers this machine's boards to whichever render calls at the broker. It only carries
 * bytes, and knows nothing of scenes or tiles. */
#ifndef HOST_BROKER_STATION_H
#define HOST_BROKER_STATION_H

#include "host/broker/settings.h"
#include "host/link/links.h"

struct station;

struct station_options {
    const struct broker_settings *broker;
    const char *name; /* NULL for the host's name and the process's number */
    const struct catalogue *catalogue;
    uint32_t baud;
    bool quiet;
};

struct station *station_new(const struct station_options *options);
void station_free(struct station *station);

/* Add ports and emulators to these. */
struct links *station_links(struct station *station);

/* Returns true once a signal stops it. The error is set in either case. */
bool station_run(struct station *station, struct error *error);

#endif
