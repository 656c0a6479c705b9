# The body of the script that stands in for gccgo.  wrapper.py puts lines above it that set
# $compiler and $plugin, and it adds the plugin's flags to the line that starts with "set".
# shellcheck shell=sh disable=SC2154

# The go command compiles a file of its own to learn how names are mangled.  Nobody wants its report.
case $* in *_gccgo_manglechck.go) exec "$compiler" "$@" ;; esac

set -- "$@"

identify=false dumps=false temporary_output=false package=main.${PWD##*/}
for argument; do
    case $argument in
    '-###') identify=true ;;
    -fdump-* | -fsave-optimization-record | -fplugin-arg-escape-dump*) dumps=true ;;
    -fgo-pkgpath=*) package=${argument#*=} ;;
    */_go_.o) temporary_output=true ;;
    esac
done

# The go command keys its cache on the first "NAME version" line that -### prints.
if $identify; then
    contents=$({ LC_ALL=C "$compiler" --version; cat "$0" "$plugin"; } | sha256sum)
    echo "gccgo-escape version ${contents%% *} ${GCCGO_ESCAPE_RUN-}" >&2
fi

# The go command gives every object the same name, in a folder that it then deletes.
if $dumps && $temporary_output && [ -n "${GCCGO_ESCAPE_DUMPS-}" ]; then
    set -- "$@" -dumpdir "$GCCGO_ESCAPE_DUMPS/$(printf %s "$package" | tr / _)."
fi

exec "$compiler" "$@"
