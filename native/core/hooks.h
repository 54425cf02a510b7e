/* Go cannot call through a pointer, so these do. A hook that is absent does nothing. */
#include <stdlib.h>

#include "../lib/core.h"

int aclsh_go_threads(void);

static inline int library_park(const aclsh_services *services, aclsh_thread *thread, int64_t nanoseconds, int of_front, int interruptible) {
    return services->park(&thread->wake, nanoseconds, of_front, interruptible);
}

static inline int library_call_back(const aclsh_services *services, const aclsh_callback *callback) { return services->call_back(callback); }

static inline uint64_t library_start_helper(const aclsh_services *services, uint32_t row) { return services->start_helper(row); }

static inline void library_drop(const aclsh_services *services, uint64_t token) { services->drop(token); }

static inline size_t front_name(const aclsh_services *services, uint64_t value, int at_least, int *callers_out, char *name, size_t room) {
    const aclsh_front *front = *services->front;
    return front && front->name ? front->name(value, at_least, callers_out, name, room) : 0;
}

static inline aclsh_extent front_extent(const aclsh_services *services, uint64_t address) {
    const aclsh_front *front = *services->front;
    return front && front->extent ? front->extent(address) : (aclsh_extent){0};
}

static inline void front_keep(const aclsh_services *services, uint64_t token) {
    const aclsh_front *front = *services->front;
    if (front && front->keep) {
        front->keep(token);
    }
}

static inline int front_threads(const aclsh_services *services) {
    const aclsh_front *front = *services->front;
    return front && front->threads ? front->threads() : -1;
}
