/* Reads sections from objects, archives and bare export data, as the front end does.  The front end
   never closes an object or archive that it has imported, so the open files are its exact choices.
 */

/* GCC, whose functions take an off_t from us, is built this way.  */
#define _FILE_OFFSET_BITS 64

#include "passes/import_files.h"

#include <ar.h>
#include <elf.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "passes/export_text.h"

/* libiberty's object reader, whose header is not installed.  The references are weak because cc1,
   which loads the plugin for any C file in a build, does not have it.  */
struct simple_object;
typedef int section_visitor(void *data, const char *name, off_t offset, off_t length);
__attribute__((weak)) struct simple_object *simple_object_start_read(int descriptor, off_t offset,
                                                                     const char *segment,
                                                                     const char **message,
                                                                     int *error);
__attribute__((weak)) const char *simple_object_find_sections(struct simple_object *object,
                                                              section_visitor *visit, void *data,
                                                              int *error);
__attribute__((weak)) void simple_object_release_read(struct simple_object *object);

#define THIN_ARCHIVE_MAGIC "!<thin>\n"
#define BARE_EXPORT_MAGIC "v3;\n"
#define EXPORT_SECTION ".go_export"

/* A new descriptor gets the lowest free number, so none of the compiler's lies past a gap this
 * long.  */
enum { LONGEST_DESCRIPTOR_GAP = 64 };

struct file_identity {
    dev_t device;
    ino_t inode;
};

struct reader {
    struct pool *pool;
    const char *const *names;
    import_section_vector *sections;
    /* A file may be open twice, or be named by several members of a thin archive.  */
    VECTOR(struct file_identity) seen;
    /* The paths of members of thin archives that have yet to be read.  */
    VECTOR(const char *) members;
};

/* A whole file, or a member of an archive.  */
struct region {
    struct reader *reader;
    int descriptor;
    const char *path;
    off_t start, length;
};

static bool holds(const struct region *region, off_t offset, off_t length)
{
    return offset >= 0 && length >= 0 && offset <= region->length &&
           length <= region->length - offset;
}

static bool read_into(const struct region *region, off_t offset, void *buffer, size_t length)
{
    return holds(region, offset, (off_t)length) &&
           pread(region->descriptor, buffer, length, region->start + offset) == (ssize_t)length;
}

static const char *read_text(const struct region *region, off_t offset, off_t length)
{
    if (!holds(region, offset, length) || length >= INT_MAX)
        return NULL;
    char *text = POOL_NEW(region->reader->pool, char, (size_t)length + 1);
    return read_into(region, offset, text, (size_t)length) ? text : NULL;
}

static bool starts_with(const struct region *region, const char *magic)
{
    char found[SARMAG];
    return read_into(region, 0, found, strlen(magic)) && memcmp(found, magic, strlen(magic)) == 0;
}

/* Gives 1, which asks libiberty for the next section.  */
static int visit_section(void *data, const char *name, off_t offset, off_t length)
{
    const struct region *region = data;
    for (const char *const *wanted = region->reader->names; *wanted; wanted++) {
        const char *text = strcmp(*wanted, name) == 0 ? read_text(region, offset, length) : NULL;
        if (text)
            VECTOR_PUSH(*region->reader->sections,
                        (struct import_section){region->path, *wanted, text, (size_t)length});
    }
    return 1;
}

static void read_object(struct region *region)
{
    if (!simple_object_start_read || !starts_with(region, ELFMAG))
        return;
    const char *message = NULL;
    int error = 0;
    struct simple_object *object =
        simple_object_start_read(region->descriptor, region->start, NULL, &message, &error);
    if (!object)
        return;
    simple_object_find_sections(object, visit_section, region, &error);
    simple_object_release_read(object);
}

/* Finds the member whose header is at OFFSET.  In a thin archive its contents may be elsewhere.  */
static bool find_member(const struct region *archive, off_t offset, struct ar_hdr *header,
                        struct region *member)
{
    struct export_text field = {header->ar_size, header->ar_size + sizeof header->ar_size};
    uint64_t size = 0;
    if (!read_into(archive, offset, header, sizeof *header) ||
        memcmp(header->ar_fmag, ARFMAG, sizeof header->ar_fmag) != 0 ||
        !export_take_number(&field, 10, &size))
        return false;
    *member = *archive;
    member->start = offset + (off_t)sizeof *header;
    member->length = (off_t)size;
    return true;
}

static off_t offset_after(const struct region *member)
{
    return member->start + member->length + member->length % 2;
}

static void read_archive(const struct region *archive)
{
    struct ar_hdr header;
    struct region member;
    for (off_t offset = SARMAG; find_member(archive, offset, &header, &member) &&
                                holds(archive, member.start, member.length);
         offset = offset_after(&member))
        read_object(&member);
}

/* NAMES has a line for each member: a path from the archive's folder, and a slash.  */
static void note_thin_member(const struct region *archive, struct export_text names,
                             uint64_t name_offset)
{
    struct export_text name;
    if (!export_take_bytes(&names, name_offset, &name) || !export_take_until(&names, '\n', &name) ||
        export_text_length(name) < 2)
        return;
    const char *slash = strrchr(archive->path, '/');
    int folder_length = slash && *name.start != '/' ? (int)(slash + 1 - archive->path) : 0;
    VECTOR_PUSH(archive->reader->members,
                pool_format(archive->reader->pool, "%.*s%.*s", folder_length, archive->path,
                            (int)export_text_length(name) - 1, name.start));
}

/* A thin archive holds only its symbols and its table of names.  */
static void read_thin_archive(const struct region *archive)
{
    struct export_text names = {archive->path, archive->path};
    struct ar_hdr header;
    struct region member;
    for (off_t offset = SARMAG; find_member(archive, offset, &header, &member);
         offset = offset_after(&member)) {
        struct export_text name = {header.ar_name, header.ar_name + sizeof header.ar_name};
        uint64_t name_offset = 0;
        if (!export_take(&name, "/"))
            return;
        if (export_take_number(&name, 10, &name_offset)) {
            note_thin_member(archive, names, name_offset);
            member.length = 0;
        } else if (export_take(&name, "/")) {
            const char *table = read_text(archive, member.start, member.length);
            if (table)
                names = (struct export_text){table, table + member.length};
        }
    }
}

static bool is_first_sight(struct reader *reader, const struct stat *status)
{
    VECTOR_EACH (file, reader->seen) {
        if (file->device == status->st_dev && file->inode == status->st_ino)
            return false;
    }
    VECTOR_PUSH(reader->seen, (struct file_identity){status->st_dev, status->st_ino});
    return true;
}

static void read_file(struct reader *reader, int descriptor, const char *path)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
        !is_first_sight(reader, &status))
        return;
    struct region file = {reader, descriptor, pool_string(reader->pool, path, strlen(path)), 0,
                          status.st_size};
    off_t position = lseek(descriptor, 0, SEEK_CUR);
    if (starts_with(&file, ARMAG))
        read_archive(&file);
    else if (starts_with(&file, THIN_ARCHIVE_MAGIC))
        read_thin_archive(&file);
    else if (starts_with(&file, BARE_EXPORT_MAGIC))
        visit_section(&file, EXPORT_SECTION, 0, file.length);
    else
        read_object(&file);
    lseek(descriptor, position, SEEK_SET);
}

/* Reads the members of thin archives, which may be archives in turn, and frees the reader.  */
static void finish(struct reader *reader)
{
    for (uint32_t index = 0; index < reader->members.count; index++) {
        int descriptor = open(reader->members.items[index], O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (descriptor < 0)
            continue;
        read_file(reader, descriptor, reader->members.items[index]);
        close(descriptor);
    }
    VECTOR_FREE(reader->members);
    VECTOR_FREE(reader->seen);
}

void import_file_read(struct pool *pool, int descriptor, const char *path, const char *const *names,
                      import_section_vector *sections)
{
    struct reader reader = {.pool = pool, .names = names, .sections = sections};
    read_file(&reader, descriptor, path);
    finish(&reader);
}

/* Only messages need the path, so it does no harm that /proc may not be mounted.  */
static const char *path_of(struct pool *pool, int descriptor)
{
    const char *link = pool_format(pool, "/proc/self/fd/%d", descriptor);
    char path[PATH_MAX];
    ssize_t length = readlink(link, path, sizeof path);
    return length > 0 ? pool_string(pool, path, (size_t)length) : link;
}

void import_files_read_open(struct pool *pool, const char *const *names,
                            import_section_vector *sections)
{
    struct reader reader = {.pool = pool, .names = names, .sections = sections};
    int last_open = 0;
    for (int descriptor = 0; descriptor <= last_open + LONGEST_DESCRIPTOR_GAP; descriptor++) {
        int flags = fcntl(descriptor, F_GETFL);
        if (flags < 0)
            continue;
        last_open = descriptor;
        if ((flags & O_ACCMODE) == O_RDONLY)
            read_file(&reader, descriptor, path_of(pool, descriptor));
    }
    /* The front end has left the members of thin archives open too, so they have been read.  */
    reader.members.count = 0;
    finish(&reader);
}
