# shellcheck shell=bash
# Sourced by the checks of both phone hosts: installs tools outside the checkout, once. It expects Debian and micromamba.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/thereabouts
mkdir -p "$cache"

step() { echo "== $1 (at $SECONDS s)"; }

need_ntfy() {
    if command -v ntfy >/dev/null; then return; fi
    echo "The tests need ntfy on the PATH." >&2
    exit 1
}

# Runs a command as root. The checks run side by side, and apt fails where it would have to wait for another.
with_apt() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if ((EUID != 0)); then as_root=(sudo "${as_root[@]}"); fi
    flock "$cache/apt.lock" "${as_root[@]}" "$@"
}

debian_packages() {
    if dpkg --status "$@" >/dev/null 2>&1; then return; fi
    with_apt apt-get update -qq
    with_apt apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# Installs packages into the folder `$1`.
conda_packages() {
    flock "$cache/conda.lock" micromamba create --quiet --yes --prefix "$1" --channel conda-forge "${@:2}"
}

# Runs the function `$2` with the folder `$1` of the cache to fill, unless an earlier run got to its end.
once() {
    if [[ -e $cache/$1/.complete ]]; then return; fi
    rm -rf "${cache:?}/$1"
    "$2" "$cache/$1"
    touch "$cache/$1/.complete"
}

install_oldest_rust() {
    conda_packages "$1" rust=1.93.1 rust-std-aarch64-linux-android=1.93.1 rust-std-aarch64-apple-ios=1.93.1
}

# Type-checks the Rust library for the target `$1`, with the oldest supported Rust. The bundled C is left out, since it
# needs the vendor's SDK.
type_check_for() {
    once rust-1.93.1 install_oldest_rust
    RUSTC=$cache/rust-1.93.1/bin/rustc RUSTFLAGS=-Dwarnings "$cache/rust-1.93.1/bin/cargo" check --locked --quiet \
        --package thereabouts-mobile --no-default-features --features screens \
        --target "$1" --target-dir "${CARGO_TARGET_DIR:-target}/phone-check"
}
