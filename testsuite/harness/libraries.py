"""Real libraries from Debian: where they are, and how their tests are built."""

from pathlib import Path
from typing import NamedTuple

from .builds import Build
from .settings import GOCODE, require


class Library(NamedTuple):
    name: str
    debian_package: str
    import_path: str
    benchmarks: str
    # Tests that open sockets or run the go command.
    left_out: str = ""

    @property
    def folder(self) -> Path:
        return GOCODE / "src" / self.import_path

    def test_program(self, build: Build) -> Path:
        program = build.folder / f"{self.name}.test"
        if not program.exists():
            build.go("test", ["-c", "-vet=off", "-o", program, self.import_path])
        return program


LIBRARIES = [
    Library("yaml", "golang-gopkg-yaml.v3-dev", "gopkg.in/yaml.v3", "1KBMaps 10KBMaps 100KBMaps"),
    Library("blackfriday", "golang-github-russross-blackfriday-v2-dev",
            "github.com/russross/blackfriday/v2", "Reference SmartDoubleQuotes"),
    Library("html", "golang-golang-x-net-dev", "golang.org/x/net/html",
            "Parser HighLevelTokenizer LowLevelTokenizer"),
    Library("btree", "golang-github-google-btree-dev", "github.com/google/btree",
            "DeleteInsertCloneEachTime"),
    Library("mux", "golang-github-gorilla-mux-dev", "github.com/gorilla/mux",
            "Mux MuxAlternativeInRegexp ManyPathVariables", left_out="TestSchemeMatchers"),
    Library("logrus", "golang-github-sirupsen-logrus-dev", "github.com/sirupsen/logrus",
            "SmallTextFormatter LargeTextFormatter SmallJSONFormatter LoggerJSONFormatter "
            "LoggerTextFormatter", left_out="TestHandler Example_hook"),
    Library("decimal", "golang-github-shopspring-decimal-dev", "github.com/shopspring/decimal",
            "NewFromStringFloat _FloorRegular Decimal_RoundCash_Five "
            "_decimal_Decimal_Add_different_precision"),
    Library("diff", "golang-github-sergi-go-diff-dev", "github.com/sergi/go-diff/diffmatchpatch",
            "DiffHalfMatch DiffCleanupSemantic DiffMainLarge DiffMainRunesLargeLines"),
    Library("govaluate", "golang-github-knetic-govaluate-dev", "github.com/Knetic/govaluate",
            "SimpleParse FullParse EvaluationParametersModifiers ComplexExpression "
            "AccessorMethodParams"),
    Library("expr", "golang-github-antonmedv-expr-dev", "github.com/antonmedv/expr",
            "_expr _filter _call _realWorld"),
]
# A second set, for the benchmarks alone.
MORE_LIBRARIES = [
    Library("semver", "golang-github-masterminds-semver-dev", "github.com/Masterminds/semver",
            "NewConstraintRange ValidateVersionRangeFail NewVersionMetaDash"),
    Library("ranges", "golang-github-blang-semver-dev", "github.com/blang/semver",
            "RangeParseComplex ParseComplex StringComplex"),
    Library("humanize", "golang-github-dustin-go-humanize-dev", "github.com/dustin/go-humanize",
            "ParseBigBytes Bytes Commas Commaf BigCommas ParseSI"),
    Library("glob", "golang-github-gobwas-glob-dev", "github.com/gobwas/glob", "ParseGlob"),
    Library("jmespath", "golang-github-jmespath-go-jmespath-dev", "github.com/jmespath/go-jmespath",
            "InterpretNestedStruct LexDeeplyNested50 ParseSubexpression ParseDeepProjection104"),
    Library("mapstructure", "golang-github-mitchellh-mapstructure-dev",
            "github.com/mitchellh/mapstructure",
            "_Decode _DecodeBasic _DecodeMapOfStruct _DecodeWeaklyTypedInput _DecodeViaJSON"),
    Library("stats", "golang-github-montanaflynn-stats-dev", "github.com/montanaflynn/stats",
            "MedianSmallFloatSlice ModeSmallFloatSlice RegularAPI"),
    Library("uuid", "golang-github-google-uuid-dev", "github.com/google/uuid",
            "UUID_MarshalJSON UUID_UnmarshalJSON UUID_String ParseBadLength"),
    Library("jwt", "golang-github-golang-jwt-jwt-dev", "github.com/golang-jwt/jwt",
            "HS256Signing Token_SigningString"),
    Library("dns", "golang-github-miekg-dns-dev", "github.com/miekg/dns",
            "PackMsg UnpackMsg Copy ReverseAddr Generate UnpackMX MsgLength"),
]
TEST_DEPENDENCIES = [
    (GOCODE / "src/github.com/stretchr/testify", "golang-github-stretchr-testify-dev"),
    (GOCODE / "src/gopkg.in/check.v1", "golang-gopkg-check.v1-dev"),
]


def require_installed(libraries: list[Library]) -> None:
    require([*((library.folder, library.debian_package) for library in libraries),
             *TEST_DEPENDENCIES])
