/* Where scenes and tables lie. Assembly reads this too.
 *
 * RQ_ROM goes on every pointer to them, and RQ_ROM_DATA on their definitions. Both are empty,
 * unless you give -DRQ_ROM=__flash on an AVR, whose flash is an address space of its own. */
#ifndef RQ_API_ROM_H
#define RQ_API_ROM_H

#ifndef RQ_ROM
#define RQ_ROM
#endif

#define RQ_PASTE_NOW(a, b) a##b
#define RQ_PASTE(a, b) RQ_PASTE_NOW(a, b)

#define RQ_ROM_IS___flash 1
#if defined __AVR__
#if RQ_PASTE(RQ_ROM_IS_, RQ_ROM)
#define RQ_IN_FLASH 1
#endif
#endif
#ifndef RQ_IN_FLASH
#define RQ_IN_FLASH 0
#endif

/* Goes on a table that no kernel shares with a scene, and so is in flash wherever that is. */
#if defined __AVR__ && !defined __clang__ && !defined __cplusplus
#define RQ_TABLE __flash
#else
#define RQ_TABLE RQ_ROM
#endif

/* C++ has no address spaces. It puts a scene in flash all the same, and only passes its address. */
#if RQ_IN_FLASH && defined __cplusplus
#undef RQ_ROM
#define RQ_ROM
#define RQ_ROM_DATA __attribute__((__progmem__))
#else
#define RQ_ROM_DATA RQ_ROM
#endif

#endif
