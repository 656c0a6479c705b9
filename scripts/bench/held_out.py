"""Libraries that show how the plugin does on code that it was not designed around.

Their benchmarks were picked by position and not by result: up to four of each library's, evenly
spaced, and of those that have parts the middle one.
"""

from testsuite.harness.libraries import Library

HELD_OUT = [
    Library("gjson", "golang-github-tidwall-gjson-dev", "github.com/tidwall/gjson",
            "Valid ValidBytes GoStdlibValidBytes"),
    Library("go-toml", "golang-github-pelletier-go-toml-dev", "github.com/pelletier/go-toml",
            "Lexer TreeToTomlString"),
    Library("toml", "golang-github-burntsushi-toml-dev", "github.com/BurntSushi/toml",
            "Decode/inline-table Encode/inline-table"),
    Library("fastjson", "golang-github-valyala-fastjson-dev", "github.com/valyala/fastjson",
            'ArenaTypicalUse ParseRawString/"abcd" ParseRawNumber/-1234 '
            'ObjectGet/items_1000/lookups_8'),
    Library("errors", "golang-github-pkg-errors-dev", "github.com/pkg/errors",
            "Errors/errors-stack-100 StackFormatting/%s-stacktrace-10"),
    Library("consistenthash", "golang-github-golang-groupcache-dev",
            "github.com/golang/groupcache/consistenthash",
            "Get8 Get32 Get128 Get512"),
    Library("redblacktree", "golang-github-emirpasic-gods-dev",
            "github.com/emirpasic/gods/trees/redblacktree",
            "RedBlackTreeGet100 RedBlackTreeGet100000 RedBlackTreePut10000 "
            "RedBlackTreeRemove1000"),
    Library("zerolog", "golang-github-rs-zerolog-dev", "github.com/rs/zerolog",
            "LogEmpty ContextFields LogArrayObject Hooks/Nop/Multi"),
    Library("cascadia", "golang-github-andybalholm-cascadia-dev", "github.com/andybalholm/cascadia",
            "MatchAll"),
    Library("regexp2", "golang-github-dlclark-regexp2-dev", "github.com/dlclark/regexp2",
            "Literal OnePassShortB MatchEasy1_1K MatchHard_1K"),
    Library("schema", "golang-github-gorilla-schema-dev", "github.com/gorilla/schema",
            "All"),
    Library("go-colorful", "golang-github-lucasb-eyer-go-colorful-dev",
            "github.com/lucasb-eyer/go-colorful",
            "ColorToLinear FastColorToLinear LinearToColor FastLinearToColor"),
    Library("dateparse", "golang-github-araddon-dateparse-dev", "github.com/araddon/dateparse",
            "ShotgunParse ParseAny"),
    Library("json-patch", "golang-github-evanphx-json-patch-dev", "github.com/evanphx/json-patch",
            "MatchesValue1/objectCount=3 MatchesValue3/objectCount=15 "
            "MatchesValue5/objectCount=63 MatchesValue7/objectCount=255"),
    Library("ulid", "golang-github-oklog-ulid-dev", "github.com/oklog/ulid",
            "New/WithMonotonicEntropy_SameTimestamp_Inc1 ParseStrict Marshal/Binary Timestamp"),
    Library("kitlog", "golang-github-go-kit-log-dev", "github.com/go-kit/log",
            "JSONLoggerSimple TwoWith OneWithSuffix LogfmtLoggerSimple"),
    Library("cbor", "golang-github-fxamacker-cbor-dev", "github.com/fxamacker/cbor",
            "Unmarshal/CBOR_array_to_Go_interface_{} Encode/Go_[]uint8_to_CBOR_bytes "
            "UnmarshalCWTClaimsWithDupMapKeyOpt UnmarshalWebAuthn"),
    Library("apd", "golang-github-cockroachdb-apd-dev", "github.com/cockroachdb/apd",
            "Exp/P100/S-4/D-100 Ln/P100/S-100/D2 GDA/plus"),
    Library("language", "golang-golang-x-text-dev", "golang.org/x/text/language",
            "Parse ParseSimpleChange MatchExact MatchAltScriptPresent"),
    Library("blake2s", "golang-golang-x-crypto-dev", "golang.org/x/crypto/blake2s",
            "Write64 Write1K Sum64 Sum1K"),
]
