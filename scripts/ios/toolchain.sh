# shellcheck shell=bash
# Sourced by scripts/check-ios, after scripts/tools.sh: installs Swift, and defines `with_swift`.
# It needs root unless there is a `swift` on the PATH.

# Debian packages Swift from trixie on, so it goes into a Debian of its own, from the mirror that apt uses here.
install_swift() {
    debian_packages debootstrap
    with_apt apt-get update -qq
    local mirror
    # shellcheck disable=SC2016 # apt fills it in.
    mirror=$(with_apt apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    # In a mount namespace of their own, so that nothing stays mounted in the cache if they are interrupted.
    unshare --mount debootstrap --variant=minbase trixie "$1" "$mirror" >/dev/null
    in_root "$1" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
        --option Dpkg::Options::=--force-unsafe-io swiftlang swiftlang-dev libc6-dev libstdc++-14-dev git tzdata >/dev/null
    in_root "$1" apt-get clean
}

# Runs a command in the Debian at `$1`, where the checkout, the build folder and ntfy are at their usual paths.
in_root() {
    # shellcheck disable=SC2016 # The inner shell expands them.
    unshare --mount bash -euc '
        root=$1 target=$2 ntfy=$3
        shift 3
        for folder in /proc /dev "$PWD" "$target"; do
            mkdir -p "$root$folder"
            mount --rbind "$folder" "$root$folder"
        done
        touch "$root/usr/local/bin/ntfy"
        mount --bind "$ntfy" "$root/usr/local/bin/ntfy"
        exec chroot "$root" env --ignore-environment --chdir="$PWD" HOME=/root LANG=C.UTF-8 \
            PATH=/usr/local/bin:/usr/sbin:/usr/bin:/usr/libexec/swift/bin "$@"
    ' - "$1" "$target" "$(command -v ntfy)" "${@:2}"
}

mkdir -p "${CARGO_TARGET_DIR:-target}"
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)

debian_packages libssl-dev
if command -v swift >/dev/null; then
    with_swift() { "$@"; }
else
    once swift-6.0 install_swift
    with_swift() { in_root "${cache:?}/swift-6.0" "$@"; }
fi
