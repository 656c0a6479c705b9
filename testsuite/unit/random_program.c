/* A program that has a little of everything lets every object escape, and proves nothing.  So each
   program draws its own mix of statements, and leaves many kinds out.

   Variables come in two loose sorts, so that indirect calls find code: `d` points to data, and `c`
   to a closure or a table, whose first word is code.  Every function takes two data arguments and
   one callable, and gives two data results and one callable.  */

#include "testsuite/unit/random_program.h"

#include "testsuite/unit/flow_program.h"
#include "testsuite/unit/random.h"

enum { STATEMENT_KINDS = 27, SEGMENT_LIMIT = 7 };

struct sort {
    char letter;
    uint32_t count;
};

struct writer {
    FILE *stream;
    uint64_t random;
    uint32_t weights[STATEMENT_KINDS], total_weight;
    /* How rare each of these is.  */
    uint32_t stride_odds, reuse_odds, recursion_odds;
    uint32_t field_count;
    /* The function being written, and how many it may refer to.  */
    uint32_t function, visible;
    struct sort data, callables;
    uint32_t blocks, statement;
    edge_vector edges;
};

static uint32_t below(struct writer *self, uint32_t bound)
{
    return random_below(&self->random, bound);
}

static bool sometimes(struct writer *self, uint32_t odds)
{
    return one_in(&self->random, odds);
}

/* C leaves the order of a call's arguments open, so all that is random in a line comes from its
   template, from left to right.  `$` starts a placeholder, and `~` makes a name unique.  */
static void emit(struct writer *self, const char *template);

static void write_use(struct writer *self, struct sort *sort)
{
    uint32_t recent = sort->count < 4 || sometimes(self, 3) ? sort->count : 3;
    uint32_t number = sort->count - 1 - below(self, recent);
    /* One that is set further down, and so comes round a loop.  */
    if (sometimes(self, self->reuse_odds * 2))
        number = sort->count + below(self, 3);
    fprintf(self->stream, "%c%u", sort->letter, number);
}

static void write_target(struct writer *self, struct sort *sort)
{
    uint32_t number = sometimes(self, self->reuse_odds) ? below(self, sort->count) : sort->count++;
    fprintf(self->stream, "%c%u", sort->letter, number);
}

static void write_field(struct writer *self)
{
    static const uint32_t strides[] = {1, 8, 16, 16, 24};
    fprintf(self->stream, "+%u", below(self, self->field_count) * 8);
    if (sometimes(self, self->stride_odds))
        fprintf(self->stream, "%%%u", strides[below(self, sizeof strides / sizeof *strides)]);
}

static uint32_t pick_function(struct writer *self)
{
    if (self->function == 0 || sometimes(self, self->recursion_odds))
        return below(self, self->visible);
    return sometimes(self, 2) ? self->function - 1 : below(self, self->function);
}

static void start_block(struct writer *self)
{
    if (self->blocks > 0)
        VECTOR_PUSH(self->edges, (struct flow_edge){self->blocks - 1, self->blocks});
    fprintf(self->stream, " block %u\n", self->blocks++);
}

static void write_placeholder(struct writer *self, char letter)
{
    static const char *const sites[] = {"size 48", "size 48", "size 16", "size 600"};
    static const char *const elements[] = {"", " # element 8 8", " # element 16 16",
                                           " # element 16 8", " # element 24 16"};
    switch (letter) {
    case 'd':
    case 'c':
        write_use(self, letter == 'd' ? &self->data : &self->callables);
        break;
    case 'D':
    case 'C':
        write_target(self, letter == 'D' ? &self->data : &self->callables);
        break;
    case 'p': /* a pointer that may be into the middle of its object */
        emit(self, sometimes(self, 8) ? "$d$o" : "$d");
        break;
    case 'o':
        write_field(self);
        break;
    case 'f':
        fprintf(self->stream, "f%u", pick_function(self));
        break;
    case 't':
        fprintf(self->stream, "t%u", pick_function(self));
        break;
    case 'b':
        start_block(self);
        break;
    case 'n':
        self->statement++;
        emit(self, "$b call @runtime.newobject gives 0 link~ $s\n store link~$o chain\n"
                   " chain = copy link~\n");
        break;
    case 'l': /* a block that may run again at once */
    case 'r': /* a block that may be skipped */
        start_block(self);
        VECTOR_PUSH(self->edges, letter == 'l'
                                     ? (struct flow_edge){self->blocks - 1, self->blocks - 1}
                                     : (struct flow_edge){self->blocks - 2, self->blocks});
        break;
    case 's':
        fputs(sites[below(self, sizeof sites / sizeof *sites)], self->stream);
        break;
    case 'e':
        fputs(elements[below(self, sizeof elements / sizeof *elements)], self->stream);
        break;
    default: /* the arguments of a call, which are now and then one object */
        emit(self, sometimes(self, 4) ? "with 0 same with 1 same" : "with 0 $p with 1 $p");
        emit(self, " with 2 $c");
    }
}

static void emit(struct writer *self, const char *template)
{
    for (const char *each = template; *each; each++) {
        if (*each == '$')
            write_placeholder(self, *++each);
        else if (*each == '~')
            fprintf(self->stream, "%u", self->statement);
        else
            fputc(*each, self->stream);
    }
}

#define RESULTS " gives 0.0 $D gives 0.1 $D gives 0.2 $C\n"

static const struct statement {
    /* Its usual weight, and the odds that a program has it at all.  */
    uint32_t weight, odds;
    const char *forms[4];
} statements[STATEMENT_KINDS] = {
    {10, 1, {"$b call @runtime.newobject gives 0 $D $s\n"}},
    {8, 1, {" store $d$o $p\n"}},
    {6, 1, {" loaded~ = load $d$o\n $D = copy loaded~\n", " $D = load $d$o\n"}},
    {6, 1, {" same = copy $d\n call @$f arguments 3 $a" RESULTS}},
    {3, 1, {" $D = copy $p\n", " use $d\n"}},
    {3, 2, {"$b call @runtime.makeslice gives 0 $D\n", " $D = new local\n"}},
    {3, 3, {"$b call @runtime.growslice with 1 $d gives 0 $D$e\n"}},
    {3, 3, {" call @runtime.typedmemmove with 1 $p with 2 $p$e\n"}},
    {3, 2, {" barrier $d\n"}},
    {4,
     2,
     {"$b call @runtime.newobject gives 0 made~ $s\n address = symbol $f\n store made~ address\n"
      " store made~+8 $d\n store made~+16 $c\n $C = copy made~\n",
      " $C = symbol $t\n"}},
    {6,
     2,
     {" same = copy $d\n callable = copy $c\n code~ = load callable\n"
      " call code~ arguments 3 $a with closure callable" RESULTS,
      " same = copy $d\n method~ = load $c$o\n call method~ arguments 3 $a with closure "
      "nil" RESULTS}},
    {3, 3, {" store $d+24 $c\n", " $C = load $d+24\n", " $C = load $c+16\n"}},
    {4,
     3,
     {" same = copy $d\n table = symbol $t\n known~ = load table\n"
      " call known~ arguments 3 $a with closure $c" RESULTS}},
    {2,
     3,
     {" thunk = symbol $f\n$b call @runtime.deferproc with 1 thunk with 2 $d\n",
      " later~ = load $c\n$b call @runtime.deferproc with 1 later~ with 2 $d\n", " hold $d\n"}},
    {1, 3, {" escape $d goroutine\n", " store unknown $d\n", " escape $c channel\n"}},
    {1, 4, {" $D = load unknown\n", " $C = copy unknown\n", " store $d$o unknown\n"}},
    {1, 5, {" call @external arguments 1 with 0 $d gives 0 $D\n"}},
    {3, 5, {" format $d\n", "$b call @runtime.newobject gives 0 $D size 16 # inert\n"}},
    {4,
     4,
     {" lend $d formatted\n", "$b call @runtime.newobject gives 0 boxed~ size 48 # box\n store "
                              "boxed~$o $p\n $D = copy boxed~\n"}},
    /* The rest are runs of statements that chance alone would seldom put together.  */
    {4,
     2,
     {"$b call @runtime.newobject gives 0 holder~ $s\n store holder~$o $p\n store holder~$o $p\n"
      " store holder~$o $p\n $D = load holder~$o\n $D = copy holder~\n"}},
    {4,
     2,
     {" outer~ = load $d$o\n inner~ = load outer~$o\n $D = copy inner~\n",
      " outer~ = load $d$o\n inner~ = load outer~$o\n store inner~$o $p\n", " store d0$o $p\n",
      " $D = load d0$o\n"}},
    {3,
     2,
     {"$b call @runtime.newobject gives 0 fresh~ $s\n use carried\n carried = copy fresh~\n",
      "$b call @runtime.newobject gives 0 fresh~ $s\n$b use previous\n previous = copy fresh~\n"}},
    {3,
     3,
     {" either = copy $d\n$b either = copy $d\n$b barrier either\n $D = copy either\n",
      " either = copy $d$o\n either = copy $d$o\n $D = copy either\n"}},
    {3, 3, {"$n$n$n$n$n $D = copy chain\n", "$n$n $D = copy chain\n"}},
    {4,
     2,
     {"$b call @runtime.newobject gives 0 out~ $s\n call @$f arguments 3 with 0 out~ with 1 $p "
      "with 2 $c" RESULTS " $D = load out~$o\n",
      "$b call @runtime.newobject gives 0 out~ $s\n code~ = load c0\n"
      " call code~ arguments 3 with 0 out~ with 1 $p with 2 $c with closure c0" RESULTS
      " $D = load out~$o\n"}},
    {5,
     2,
     {"$b call @runtime.growslice with 1 slice gives 0 grown~$e\n slice = copy grown~\n store "
      "slice$o $p\n",
      "$l call @runtime.growslice with 1 slice gives 0 grown~$e\n slice = copy grown~\n",
      "$b store $d$o slice\n", "$b $D = copy slice\n"}},
    {3,
     2,
     {"$b call @runtime.newobject gives 0 late~ size 48\n store late~$o $p\n$r store $d$o "
      "late~\n$b $D = load late~$o\n",
      "$b call @runtime.newobject gives 0 late~ size 48\n$b call @runtime.newobject gives 0 held~ "
      "size 16\n"
      "$b store late~$o held~\n$b seen~ = load late~$o\n$r escape late~ panic\n$b $D = load "
      "seen~$o\n store held~$o $p\n"}},
};

static void write_statement(struct writer *self)
{
    uint32_t kind = 0;
    for (uint32_t left = below(self, self->total_weight); left >= self->weights[kind]; kind++)
        left -= self->weights[kind];
    const char *form = NULL;
    while (!form)
        form = statements[kind].forms[below(self, 4)];
    self->statement++;
    emit(self, form);
}

/* Segments run in order, and any may also jump to any other, which makes loops of every shape.  */
static void write_segments(struct writer *self)
{
    uint32_t first[SEGMENT_LIMIT + 1];
    uint32_t count = 1 + below(self, SEGMENT_LIMIT);
    for (uint32_t segment = 0; segment < count; segment++) {
        first[segment] = self->blocks;
        start_block(self);
        for (uint32_t left = below(self, count < 3 ? 8 : 4); left > 0; left--)
            write_statement(self);
    }
    first[count] = self->blocks;
    start_block(self);
    for (uint32_t jumps = below(self, count + 3); jumps > 0; jumps--) {
        uint32_t from = first[below(self, count + 1)] - 1;
        from = sometimes(self, 4) ? below(self, self->blocks - 1) : from;
        uint32_t to =
            sometimes(self, 3) ? 1 + below(self, self->blocks - 1) : first[below(self, count)];
        VECTOR_PUSH(self->edges, (struct flow_edge){from, to});
    }
}

static void write_function(struct writer *self)
{
    static const char *const remarks[] = {"fixed-frame", "no-clone", "private",
                                          "statements 700 registers 1"};
    fprintf(self->stream, "function f%u arguments 3 # %s\n", self->function,
            sometimes(self, 6) ? remarks[below(self, 4)] : "");
    self->data.count = 2;
    self->callables.count = 1;
    self->blocks = self->edges.count = 0;
    emit(self, "$b d0 = parameter 0\n d1 = parameter 1\n c0 = parameter 2\n");
    if (sometimes(self, 3))
        emit(self, " self = parameter closure\n $D = load self+8\n $C = load self+16\n");
    write_segments(self);
    if (!sometimes(self, 3))
        emit(self, " return 0.0 $p\n");
    if (sometimes(self, 3))
        emit(self, " return 0.1 $p\n");
    if (sometimes(self, 3))
        emit(self, " return 0.2 $c\n");
    VECTOR_EACH (edge, self->edges)
        fprintf(self->stream, " edge %u %u\n", edge->from, edge->to);
    fprintf(self->stream, "end\ntable t%u%s\n 0 f%u\n", self->function,
            sometimes(self, 4) ? "" : " all-words", self->function);
    emit(self, sometimes(self, 6) ? " 8 unknown\n 16 $t\nend\n" : " 8 $f\n 16 $t\nend\n");
}

static void choose_mix(struct writer *self)
{
    for (uint32_t kind = 0; kind < STATEMENT_KINDS; kind++) {
        if (sometimes(self, statements[kind].odds))
            self->weights[kind] = statements[kind].weight * (1 + below(self, 3));
        self->total_weight += self->weights[kind];
    }
    self->stride_odds = 3U << 2 * below(self, 4);
    self->reuse_odds = sometimes(self, 2) ? 1000 : 3U << below(self, 4);
    self->recursion_odds = 2U << 2 * below(self, 4);
    self->field_count = 1 + below(self, 3);
}

static void write_settings(struct writer *self, enum program_style style)
{
    static const char *const settings[] = {"check", "no-room-check", "frame-limit=256",
                                           "clone-growth=0"};
    for (size_t index = 0; index < sizeof settings / sizeof *settings; index++)
        if (sometimes(self, 4U << index))
            fprintf(self->stream, "setting %s\n", settings[index]);
    /* A floor and its ratio are neighbours, and bind only together.  */
    uint32_t chosen = below(self, LIMIT_FIELD_COUNT);
    for (uint32_t index = 0; index < LIMIT_FIELD_COUNT; index++) {
        uint32_t low = limit_fields[index].low;
        if (style == STYLE_ALL_LIMITS_LOW)
            fprintf(self->stream, "limit %s %u\n", limit_fields[index].name,
                    low - below(self, low / 2 + 1));
        else if (style == STYLE_ONE_LIMIT_LOW && index - chosen < 2)
            fprintf(self->stream, "limit %s %u\n", limit_fields[index].name, below(self, low));
    }
}

char *random_program(uint64_t seed, enum program_style style)
{
    char *text = NULL;
    size_t length = 0;
    struct writer self = {.stream = open_memstream(&text, &length), .random = random_state(seed)};
    self.data.letter = 'd';
    self.callables.letter = 'c';
    choose_mix(&self);
    write_settings(&self, style);
    uint32_t packages = style == STYLE_PACKAGES ? 2 + below(&self, 2) : 1;
    for (uint32_t package = 1; package <= packages; package++) {
        if (package < packages)
            fprintf(self.stream, "package library%u\n", package);
        else
            fputs("package main\n", self.stream);
        self.visible += packages == 1 ? 2 + below(&self, 4) : 1 + below(&self, 3);
        for (; self.function < self.visible; self.function++)
            write_function(&self);
    }
    VECTOR_FREE(self.edges);
    fclose(self.stream);
    return text;
}
