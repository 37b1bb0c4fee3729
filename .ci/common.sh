# What .ci/run and .ci/install share. Source it at the top of the checkout.

checkout=$PWD
bin=$checkout/.venv/bin
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT

# The same sources are translated only once, and the same C is compiled once for each Python.
export CYTHON_CACHE_DIR=${CYTHON_CACHE_DIR:-$scratch/cython}
export CCACHE_DIR=${CCACHE_DIR:-$scratch/ccache} CCACHE_NOHASHDIR=1 CC="ccache gcc"

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

fail() {
    echo "$1" >&2
    exit 1
}

# Copy the sources, and nothing that was built from them, into a new folder.
fresh_copy() {
    mkdir "$1"
    tar --create --directory "$checkout" \
        --exclude=./.git --exclude=./.venv --exclude=./build --exclude=./dist \
        --exclude='*.so' --exclude='*.egg-info' --exclude=__pycache__ --exclude='.*_cache' . |
        tar --extract --directory "$1"
}

# Fail unless the given Python finds every kernel compiled and inside the given folder.
require_compiled() {
    "$1" "$checkout/.ci/compiled.py" "$checkout" "$2"
}
