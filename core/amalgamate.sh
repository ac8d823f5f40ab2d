#!/bin/sh
# amalgamate.sh FILE... prints one C file that includes these, and ends each one's macros with it.
# A compiler gets through that several times sooner. So the core's static names are unique, but for
# math/kernel.c, which must be compiled by itself.
for file; do
    echo "#include \"$file\""
    sed -n 's/^#define \([A-Za-z0-9_]*\).*/#undef \1/p' "$file"
done
