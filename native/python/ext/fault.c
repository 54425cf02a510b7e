/* A fault stops numpy, cv2 or another library in the midst of its work, often with the GIL
 * released and sometimes on a thread of its own. This finds the Python line behind it. */
#include "ext.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

static atomic_uint probes_passed;

static void *probe(void *unused) {
    PyGILState_Release(PyGILState_Ensure());
    probes_passed++;
    return unused;
}

/* A library's worker must not wait for the GIL, since its caller may hold that while it
 * waits for the worker. So a thread that nobody waits for tries first. */
static bool gil_can_be_had(void) {
    enum { PATIENCE = 500 }; /* milliseconds */
    unsigned before = probes_passed;
    pthread_t thread;
    if (!Py_IsInitialized() || pthread_create(&thread, NULL, probe, NULL) != 0) return false;
    pthread_detach(thread);
    for (int waited = 0; waited < PATIENCE && probes_passed == before; waited++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return probes_passed != before;
}

int fault_begin(aclsh_site *site, void **state) {
    bool is_worker = !PyGILState_GetThisThreadState();
    if (is_worker && !gil_can_be_had()) return 0;
    *state = (void *)(uintptr_t)PyGILState_Ensure();
    PyObject *type, *raised, *traceback;
    PyErr_Fetch(&type, &raised, &traceback);
    int collecting = PyGC_Disable();
    if (is_worker) borrow_stack();
    bool interrupt = false;
    for (int tries = 0; tries < 2 && !current_site(site); tries++) { /* a signal's handler may have raised */
        interrupt = interrupt || PyErr_ExceptionMatches(PyExc_KeyboardInterrupt);
        PyErr_Clear();
    }
    if (interrupt) PyErr_SetInterrupt();
    if (collecting) PyGC_Enable();
    PyErr_Restore(type, raised, traceback);
    return 1;
}

void fault_end(void *state) {
    return_stack();
    PyGILState_Release((PyGILState_STATE)(uintptr_t)state);
}
