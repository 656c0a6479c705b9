"""Finds, in a go command line, the arguments that decide which packages are loaded."""

from collections.abc import Sequence

LOADING_FLAGS = frozenset("mod modfile overlay tags workfile".split())
# The flags of build, install, run and test that take a value.
VALUE_FLAGS = LOADING_FLAGS | frozenset("""
    asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode
    coverpkg coverprofile cpu cpuprofile exec fuzz fuzzminimizetime fuzztime gccgoflags gcflags
    installsuffix ldflags list memprofile memprofilerate mutexprofile mutexprofilefraction o
    outputdir p parallel pkgdir run shuffle timeout toolexec trace vet""".split())


def split(verb: str, arguments: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """Returns the flags of "go VERB ARGUMENTS" with their values, and the packages it names."""
    flags: dict[str, str] = {}
    packages: list[str] = []
    packages_ended = False
    words = iter(arguments)
    for word in words:
        if verb == "run" and packages and not (packages[0].endswith(".go")
                                               and word.endswith(".go")):
            break
        if verb == "test" and word in ("-args", "--args", "--"):
            break
        if word.startswith("-"):
            name, equals, value = word.lstrip("-").removeprefix("test.").partition("=")
            flags[name] = next(words, "") if name in VALUE_FLAGS and not equals else value
            packages_ended = bool(packages)
        elif not packages_ended:
            packages.append(word)
    return flags, packages


def listing_arguments(verb: str, arguments: Sequence[str]) -> list[str]:
    """The arguments with which "go list" loads what "go VERB ARGUMENTS" would."""
    flags, packages = split(verb, arguments)
    loading = [f"-{name}={value}" for name, value in flags.items() if name in LOADING_FLAGS]
    return (["-test"] if verb == "test" else []) + loading + packages
