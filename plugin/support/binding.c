/* Binds the calls of the program, libgo and the unwinder before a check build starts.

   Past its first 4 MiB a goroutine's stack comes in small segments, with less slack than the
   dynamic linker needs to bind a call lazily.  Any gccgo program can die of that, if it first
   panics deep in a recursion; the larger frames of a check build would get there sooner.
 */

#define _GNU_SOURCE
#include "plugin/support/support.h"

#if defined(__x86_64__) && defined(__linux__)

#include <dlfcn.h>
#include <link.h>
#include <string.h>

static void bind_calls(ElfW(Addr) base, const ElfW(Dyn) * dynamic, void *scope)
{
    ElfW(Addr) entries[DT_NUM] = {0};
    for (; dynamic->d_tag != DT_NULL; dynamic++) {
        /* Such an object's table is complete, and read-only.  */
        if (dynamic->d_tag == DT_FLAGS_1 && (dynamic->d_un.d_val & DF_1_NOW))
            return;
        if (dynamic->d_tag < DT_NUM)
            entries[dynamic->d_tag] = dynamic->d_un.d_val;
    }
    const ElfW(Rela) *calls = (const ElfW(Rela) *)entries[DT_JMPREL];
    for (size_t index = 0; index < entries[DT_PLTRELSZ] / sizeof *calls; index++) {
        const ElfW(Sym) *symbol =
            (const ElfW(Sym) *)entries[DT_SYMTAB] + ELF64_R_SYM(calls[index].r_info);
        const char *name = (const char *)entries[DT_STRTAB] + symbol->st_name;
        if (ELF64_R_TYPE(calls[index].r_info) != R_X86_64_JUMP_SLOT)
            continue;
        void *code = dlsym(scope, name);
        if (code)
            *(void **)(base + calls[index].r_offset) = code;
    }
}

static int bind_object(struct dl_phdr_info *object, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    bool is_program = object->dlpi_name[0] == '\0';
    if (!is_program && !strstr(object->dlpi_name, "/libgo.so") &&
        !strstr(object->dlpi_name, "/libgcc_s.so"))
        return 0;
    /* The program's own stub may stand for a function whose address it takes.  */
    void *scope = is_program ? RTLD_NEXT : RTLD_DEFAULT;
    for (int index = 0; index < object->dlpi_phnum; index++)
        if (object->dlpi_phdr[index].p_type == PT_DYNAMIC)
            bind_calls(object->dlpi_addr,
                       (const ElfW(Dyn) *)(object->dlpi_addr + object->dlpi_phdr[index].p_vaddr),
                       scope);
    return 0;
}

void bind_runtime(void)
{
    dl_iterate_phdr(bind_object, NULL);
}

#else

void bind_runtime(void)
{
}

#endif
