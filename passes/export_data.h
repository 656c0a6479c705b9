/* What gccgo's export data (section .go_export) says of imported functions and types.  The text
   comes from files that may be damaged: whatever cannot be read is simply not known.  */

#ifndef ESCAPE_EXPORT_DATA_H
#define ESCAPE_EXPORT_DATA_H

#include "passes/containers.h"

struct parameter_note {
    /* The esc: value, or 0 where there is none.  */
    uint32_t bits;
    /* Whether a map, channel, func, interface or unsafe.Pointer can be reached from the parameter,
       or is the parameter.  True too when its type cannot be read.  */
    bool reaches_opaque;
    bool is_func;
    /* How many dereferences of the value as it is passed can still yield a pointer: 0 for string,
       []byte and *int, 1 for []string, and at most 3, which stands for any more.  A value receiver
       that is passed by pointer counts that pointer.  */
    uint8_t pointer_depth;
};

struct function_notes {
    /* The receiver comes first.  */
    uint32_t parameter_count;
    const struct parameter_note *parameters;
    uint32_t result_count;
    /* The receiver is a value, of which the function is passed the address.  */
    bool receiver_by_address;
    /* Its package imports unsafe, or is known only by way of another.  */
    bool may_use_unsafe;
};

struct type_layout {
    uint64_t size;
    /* A pointer to a `//go:notinheap` type counts, though the collector may ignore it.  */
    bool has_pointers;
};

struct export_data;

/* WORD_SIZE and the alignment of 64-bit numbers within structs are the target's, in bytes.  */
struct export_data *export_data_create(uint32_t word_size, uint32_t wide_alignment);
void export_data_destroy(struct export_data *data);

/* Adds the packages in TEXT, which must outlive DATA.  They are parsed when first asked about.  */
void export_data_add(struct export_data *data, const char *text, size_t length);

/* Both take an assembler name: `strings.Builder.Grow`, `bytes.Buffer..d`.  */
const struct function_notes *export_data_notes(struct export_data *data, const char *symbol);
bool export_data_layout(struct export_data *data, const char *descriptor_symbol,
                        struct type_layout *layout);

#endif
