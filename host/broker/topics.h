/* What stations and renders publish below rayquilt/QUILT/. docs/stations.md tells the whole. */
#ifndef HOST_BROKER_TOPICS_H
#define HOST_BROKER_TOPICS_H

#define TOPIC_ROOT "rayquilt"

/* A render asks for the rosters. It carries the render's identity. */
#define TOPIC_CALL "call"

/* Below STATION/: {"version": 1, "name": NAME, "boards": {LINE: NAME, ...}}, or nothing once the
 * station has gone. */
#define TOPIC_ROSTER "roster"
#define ROSTER_VERSION 1

/* Below STATION/LINE/: the bytes of that serial line. */
#define TOPIC_TO_BOARD "to-board"
#define TOPIC_FROM_BOARD "from-board"

#endif
