#!/bin/sh
# provide.sh STEP installs what packages.txt lists up to that step, where it is missing.
set -eu

wanted=$(awk -v step="$1" '
    /^#|^$/ { next }
    reached && $1 != step { exit }
    { reached = $1 == step; sub(/^[a-z]+ +/, ""); print }' "$(dirname "$0")/packages.txt")

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed for you. If the next steps fail," >&2
    echo "install your system's counterparts of these packages:" >&2
    echo "$wanted" | sed 's/^/    /' >&2
    exit 0
fi

missing=$(dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Provides}\n' |
    WANTED=$wanted awk '
        $1 == "installed" { gsub(",", ""); for (i = 2; i <= NF; i++) installed[$i] = 1 }
        END {
            count = split(ENVIRON["WANTED"], lines, "\n")
            for (i = 1; i <= count; i++) {
                split(lines[i], names, / \| /)
                if (!(names[1] in installed) && !(names[2] in installed)) {
                    printf "%s%s", separator, lines[i]
                    separator = ", "
                }
            }
        }')
[ -n "$missing" ] || exit 0

echo "Installing with apt-get what is missing: $missing" >&2
set -- env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "That takes root, and there is no sudo. As root, run:" >&2
        echo "    apt-get update && apt-get satisfy --no-install-recommends '$missing'" >&2
        exit 1
    fi
    set -- sudo "$@"
fi
"$@" update || echo "Going on with the package lists as they are." >&2
"$@" satisfy --yes --no-install-recommends "$missing"
