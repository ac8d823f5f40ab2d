/* `render --broker`: every board of every station joins the render as a line like any other. */
#ifndef HOST_BROKER_GUESTS_H
#define HOST_BROKER_GUESTS_H

#include "host/broker/settings.h"
#include "host/render/render.h"

/* Release its context with free(). */
struct render_observer guests_observer(const struct broker_settings *settings);

#endif
