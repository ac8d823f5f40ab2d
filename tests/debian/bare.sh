#!/bin/sh
# bare.sh SUITE FOLDER [STEPS] makes a minimal Debian in FOLDER, copies the project into it, and
# there runs what a new user would, or the shell command STEPS. It takes root.
set -eu

suite=$1
root=$(realpath -m "$2")
steps=${3:-'make demo && make packages && make && make install &&
    rayquilt render four-spheres -o /tmp/four-spheres.png && make test && make test-slow'}

if [ "$(id -u)" -ne 0 ] || ! command -v debootstrap >/dev/null; then
    echo "This takes root, and the package debootstrap." >&2
    exit 1
fi
if [ -e "$root" ] && [ ! -e "$root/bare-debian" ]; then
    echo "$root is in the way, and is not from an earlier run." >&2
    exit 1
fi

# In namespaces of its own, so that no mount and no process outlasts it.
apart() {
    unshare --mount --propagation private --pid --fork --kill-child "$@"
}

# This machine's source of Debian, if it has one. Otherwise debootstrap knows one.
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)

rm -rf "$root"
mkdir -p "$root/rayquilt"
touch "$root/bare-debian"
apart debootstrap --variant=minbase --include=make "$suite" "$root" ${mirror:+"$mirror"}
printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d" # no package starts its service
chmod +x "$root/usr/sbin/policy-rc.d"
if [ -d /usr/local/share/ca-certificates ]; then # for a network whose proxy has its own
    cp -R /usr/local/share/ca-certificates "$root/usr/local/share"
fi
echo "127.0.0.1 localhost" >"$root/etc/hosts"
tar --create --anchored --exclude=./.git --exclude=./build --exclude-tag-all=bare-debian . |
    tar --extract --directory="$root/rayquilt"

# All of these are new file systems. No folder of this machine can be reached from inside.
apart chroot "$root" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    ${http_proxy:+"http_proxy=$http_proxy"} sh -ec "
    mount -t proc proc /proc
    mount -t sysfs -o ro sysfs /sys
    mount -t tmpfs tmpfs /dev/shm
    mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts
    cd /rayquilt
    $steps"
echo "All of it worked on a bare Debian $suite."
