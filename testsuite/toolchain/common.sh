# Sourced by the tests of the toolchain.  Leaves them in an empty folder with an awkward name.
# shellcheck shell=sh
set -eu

checkout=$(realpath "$(dirname "$0")/../..")
GCCGO=${GCCGO:-gccgo-12}
BUILD=$(realpath -m "${BUILD:-$checkout/build}")
PLUGIN=$(realpath -e "${PLUGIN:-$BUILD/escape.so}")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/it's a föld er"
cd "$scratch/it's a föld er"
unset GOFLAGS GOARCH GCCGO_ESCAPE_DUMPS GCCGO_ESCAPE_LIBGO_FLAGS
export GCCGO GCCGO_ESCAPE_CACHE="$PWD/cache" GOCACHE="$scratch/go-cache" GOPATH="$scratch/gopath"
export GO111MODULE=on GOPROXY=off GOENV=off

fail() {
    echo "FAIL: $1" >&2
    exit 1
}

escape() {
    "$checkout/scripts/gccgo-escape" --plugin "$PLUGIN" "$@"
}

succeed() {
    "$@" >"$scratch/output" 2>&1 || fail "$* failed: $(cat "$scratch/output")"
}

# Usage: expect PATTERN COMMAND...      The command succeeds and prints a line that matches.
expect() {
    pattern=$1
    shift
    succeed "$@"
    printed "$pattern" || fail "$* did not print $pattern: $(cat "$scratch/output")"
}

# Usage: refuse PATTERN COMMAND...      The command fails and prints a line that matches.
refuse() {
    pattern=$1
    shift
    ! "$@" >"$scratch/output" 2>&1 || fail "$* succeeded"
    printed "$pattern" || fail "$* did not print $pattern: $(cat "$scratch/output")"
}

# Whether the last command given to succeed, expect or refuse printed a line that matches.
printed() {
    grep -q -E -e "$1" "$scratch/output"
}

# Copies the sample module, whose program allocates only if its library was built without the plugin.
enter_module() {
    mkdir -p "$1"
    cp -R "$checkout/testsuite/toolchain/module/." "$1"
    cd "$1"
}
