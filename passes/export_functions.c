/* Parses signatures, and joins each parameter's `esc:` note with what its type allows.  */

#include "passes/export_functions.h"

struct parameter {
    uint32_t bits;
    int32_t type;
    bool is_variadic;
};

typedef VECTOR(struct parameter) parameter_vector;

bool export_function_split(struct export_text line, struct export_function *function)
{
    struct export_text empty = {line.start, line.start};
    *function = (struct export_function){empty, empty, empty, empty, 0};
    if (!export_take(&line, "func "))
        return false;
    export_take(&line, "/*nointerface*/ ");
    if (export_take(&line, "/*asm ") &&
        !(export_take_until(&line, ' ', &function->assembler_name) && export_take(&line, "*/ ")))
        return false;
    if (export_take(&line, "(") &&
        !(export_take_until(&line, ')', &function->receiver) && export_take(&line, " ")))
        return false;
    if (export_take(&line, "<p") &&
        !(export_take_number(&line, 10, &function->package) && export_take(&line, ">")))
        return false;
    export_take(&line, ".");
    if (!export_take_until(&line, ' ', &function->name))
        return false;
    function->signature = line;
    return true;
}

static bool take_parameter(struct export_text *text, struct parameter *parameter)
{
    struct export_text name;
    uint64_t bits = 0;
    if (!export_take_until(text, ' ', &name))
        return false;
    if (export_take(text, "<esc:0x") &&
        !(export_take_number(text, 16, &bits) && bits <= UINT32_MAX && export_take(text, "> ")))
        return false;
    parameter->bits = (uint32_t)bits;
    parameter->is_variadic = export_take(text, "...");
    return export_take_type(text, &parameter->type);
}

static bool take_list(struct export_text *text, parameter_vector *list)
{
    if (!export_take(text, "("))
        return false;
    if (export_take(text, ")"))
        return true;
    do {
        if (!take_parameter(text, VECTOR_ADD(*list)))
            return false;
    } while (export_take(text, ", "));
    return export_take(text, ")");
}

static bool take_results(struct export_text *text, parameter_vector *results)
{
    if (!export_take(text, " "))
        return true;
    int32_t only = 0;
    if (!export_take_type(text, &only))
        return take_list(text, results);
    VECTOR_ADD(*results)->type = only;
    return true;
}

static bool parse_signature(const struct export_function *function, parameter_vector *parameters,
                            parameter_vector *results)
{
    struct export_text receiver = function->receiver;
    struct export_text text = function->signature;
    if (export_text_length(receiver) > 0 && !take_parameter(&receiver, VECTOR_ADD(*parameters)))
        return false;
    return export_text_length(receiver) == 0 && take_list(&text, parameters) &&
           take_results(&text, results) && export_text_length(text) == 0;
}

/* IS_INDIRECT says that what is passed points to values of the type.  */
static struct parameter_note describe(struct export_shapes *shapes, uint32_t type, uint32_t bits,
                                      bool is_indirect)
{
    const struct export_layout *layout = export_layout_of(shapes, type);
    struct export_reach reach = export_reach_of(shapes, type);
    uint8_t chain = reach.chain + (is_indirect && reach.chain < EXPORT_LONGEST_CHAIN);
    return (struct parameter_note){
        .bits = bits,
        .reaches_opaque = reach.is_opaque,
        .is_func = !is_indirect && layout && layout->kind == EXPORT_FUNC,
        .pointer_depth = chain > 0 ? chain - 1 : 0,
    };
}

static struct function_notes *make_notes(struct export_types *types, struct export_shapes *shapes,
                                         bool is_method, const parameter_vector *parameters,
                                         uint32_t result_count)
{
    struct function_notes *notes = POOL_NEW(types->pool, struct function_notes, 1);
    struct parameter_note *described =
        POOL_NEW(types->pool, struct parameter_note, parameters->count);
    *notes = (struct function_notes){parameters->count, described, result_count, false, false};
    for (uint32_t index = 0; index < parameters->count; index++) {
        const struct parameter *parameter = &parameters->items[index];
        uint32_t type = export_type_index(types, parameter->type);
        bool is_indirect = parameter->is_variadic;
        if (is_method && index == 0) {
            const struct export_layout *layout = export_layout_of(shapes, type);
            if (!layout)
                return NULL;
            is_indirect = layout->kind != EXPORT_POINTER && !layout->is_pointer_shaped;
            notes->receiver_by_address = is_indirect;
        }
        described[index] = describe(shapes, type, parameter->bits, is_indirect);
    }
    return notes;
}

struct function_notes *export_function_notes(const struct export_function *function,
                                             struct export_types *types,
                                             struct export_shapes *shapes)
{
    parameter_vector parameters = {0};
    parameter_vector results = {0};
    struct function_notes *notes = NULL;
    if (parse_signature(function, &parameters, &results))
        notes = make_notes(types, shapes, export_text_length(function->receiver) > 0, &parameters,
                           results.count);
    VECTOR_FREE(parameters);
    VECTOR_FREE(results);
    return notes;
}
