/* Commands as one would type them. Private to this folder. */
#ifndef HOST_FLASH_SHELL_H
#define HOST_FLASH_SHELL_H

/* The words, which end in NULL, quoted for a shell and made printable. Release with free(). */
char *shell_command(const char *const *words);

#endif
