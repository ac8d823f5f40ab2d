#!/bin/sh
# deb.sh BUILD VERSION packs the tree that `make deb` has installed in BUILD/debian/rayquilt.
set -eu
umask 022

cp "$(dirname "$0")/control" "$1/debian/control"
cd "$1"
tree=debian/rayquilt
firmware=$tree/usr/lib/rayquilt/firmware
echo "rayquilt ($2) unstable; urgency=medium

  * Built from source.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date -R)" >debian/changelog

# The PC's programs, without the scripts. No path here has a space.
# shellcheck disable=SC2046
set -- "$tree/usr/bin/rayquilt" $(find "$firmware" -type f -executable -exec grep -IL '' {} +)
strip "$@"
gzip -9n "$tree/usr/share/man/man1/rayquilt.1"
mkdir "$tree/DEBIAN"
dpkg-shlibdeps "$@"
dpkg-gencontrol -P"$tree"
dpkg-deb --root-owner-group -Zgzip --build "$tree" .
