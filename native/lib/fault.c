/* The handler of SIGSEGV. A fault in the arena is synchronous, and arises in code that is
 * using the program's own buffer. So it is treated as a call from that place: the thread
 * enters the core from the handler. */
#include <ucontext.h>

#include "library.h"

#if defined(__x86_64__)

static uintptr_t faulting_code(const ucontext_t *context) { return (uintptr_t)context->uc_mcontext.gregs[REG_RIP]; }

static bool was_write(const ucontext_t *context) { return context->uc_mcontext.gregs[REG_ERR] & 2; }

#elif defined(__aarch64__)

static uintptr_t faulting_code(const ucontext_t *context) { return context->uc_mcontext.pc; }

/* The instruction says so more surely than the syndrome register, which emulators omit. */
static bool was_write(const ucontext_t *context) {
    uint32_t op = *(const uint32_t *)faulting_code(context);
    bool vector = op >> 26 & 1;
    if ((op & 0x1e000000) == 0x04000000) { /* SVE */
        return op >> 29 == 7;
    }
    if ((op & 0x0a000000) != 0x08000000) { /* no load or store, so it zeroes a cache line */
        return true;
    }
    if ((op & 0x3f200c00) == 0x38200000) { /* atomic: all but LDAPR write */
        return (op & 0xf000) != 0xc000;
    }
    if ((op & 0x3fa07c00) == 0x08a07c00) { /* compare and swap */
        return true;
    }
    if ((op & 0x38000000) == 0x38000000 && !vector) { /* one register; a load may extend the sign */
        return (op >> 22 & 3) == 0;
    }
    return !(op >> 22 & 1);
}

#else
#error "the library is for x86-64 and arm64"
#endif

/* Reports whether the access may be tried again. */
static bool explain(const siginfo_t *info, const ucontext_t *context) {
    aclsh_request request = {.op = ACLSH_OP_FAULT, .address = (uintptr_t)info->si_addr, .size = 1, .write = was_write(context)};
    const aclsh_front *front = aclsh_front_in_use;
    void *state = NULL;
    request.of_front = front && front->fault_begin && front->fault_begin(&request.site, &state);
    aclsh_send_with_stack(&request, (void *)(faulting_code(context) + 1), aclsh_send_from_handler);
    if (request.of_front && front->fault_end) {
        front->fault_end(state);
    }
    return request.outcome == ACLSH_DONE;
}

void aclsh_on_fault(int number, siginfo_t *info, void *context) {
    if (info->si_code > 0 && aclsh_state == CORE_READY) {
        if (aclsh_self.in_core || aclsh_core_in_use->owns_thread()) {
            aclsh_core_in_use->fault(number, info, context);
            return;
        }
        if (aclsh_in_arena(info->si_addr) && explain(info, context)) {
            return;
        }
    }
    aclsh_forward_fault(info, context);
}
