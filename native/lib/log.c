/* aclAppLog, whose format only C can expand. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "acl/acl.h"
#include "library.h"

ACLSH_EXPORT void aclAppLog(aclLogLevel level, const char *function, const char *file, uint32_t line, const char *format, ...) {
    static const char *const levels[] = {"DEBUG", "INFO", "WARNING", "ERROR"};
    char message[1024];
    if ((unsigned)level >= sizeof levels / sizeof *levels || !format) {
        return;
    }
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    size_t length = strlen(message);
    length -= length > 0 && message[length - 1] == '\n';
    fprintf(stderr, "[%s] APP: %s:%u %s: %.*s\n", levels[level], file ? file : "", line, function ? function : "", (int)length, message);
}
