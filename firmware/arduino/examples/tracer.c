/* This tab compiles the tracer for your sketch. Leave it as it is, and choose in settings.h. */
#include "settings.h"

#include <RayquiltCore.h>
