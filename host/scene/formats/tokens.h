/* Splits text into words between white space, where `#` starts a comment. */
#ifndef HOST_SCENE_FORMATS_TOKENS_H
#define HOST_SCENE_FORMATS_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

struct token {
    const char *text;
    size_t length; /* 0 at the end of the text */
    unsigned line;
};

struct tokens {
    struct token next;
    const char *end;
};

struct tokens tokens_start(const char *text, size_t size);

/* Gives `next`, and moves on. */
struct token tokens_take(struct tokens *tokens);

bool token_is(struct token token, const char *word);
bool token_is_keyword(struct token token, const char *word); /* in either case */

/* Accepts decimal numbers up to READ_MAX_NUMBER in size. */
bool token_number(struct token token, double *number);

/* For messages: the start of the token in quotes, in printable ASCII, or "the end of the file". */
struct quotation {
    char text[64];
};

struct quotation token_quote(struct token token);

/* For messages about a token that is no number: "", or a remark that starts with a space. */
const char *token_number_hint(struct token token);

#endif
