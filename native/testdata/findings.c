/* Each kind of finding, in C's spelling, and the flags that bear on them. */
#include "cases.h"

#include "aclsh/aclx.h"

#define TO_DEVICE ACL_MEMCPY_HOST_TO_DEVICE
#define SUM ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM

static void *allocate(size_t size) {
    void *block;
    OK(aclrtMalloc(&block, size, ACL_MEM_MALLOC_HUGE_FIRST));
    return block;
}

CASE(two_streams_race, 3, "") {
    aclrtStream other;
    OK(aclrtCreateStream(&other));
    UPLOAD(0, SIZE);
    OK(aclrtMemsetAsync(device, SIZE, 0, SIZE, other)); // <-- race
    // says: call aclrtSynchronizeStream(stream) before
    // never says: acl.rt
    OK(aclrtDestroyStream(other));
}

CASE(free_in_flight, 3, "") {
    void *block = allocate(SIZE);
    OK(aclrtMemsetAsync(block, SIZE, 0, SIZE, stream));
    OK(aclrtFree(block)); // <-- free-in-flight
    CHECK(aclrtSynchronizeStream(stream) != 0); // <-- failed-call
}

CASE(use_after_free, 3, "") {
    void *block = allocate(64);
    OK(aclrtFree(block));
    aclrtMemset(block, 64, 0, 64); // <-- use-after-free failed-call
    aclrtFree(block); // <-- invalid-free failed-call
}

CASE(out_of_bounds, 3, "") {
    aclrtMemcpy(device + 64, SIZE, pinned, SIZE, TO_DEVICE); // <-- out-of-bounds failed-call
    // says: aclrtMemcpy returned 107000
}

CASE(a_reduce_of_host_memory, 3, "") {
    static float numbers[16];
    aclrtReduceAsync(device, numbers, sizeof numbers, SUM, ACL_FLOAT, stream, NULL); // <-- invalid-pointer failed-call
}

CASE(wrong_device, 3, "") {
    OK(aclrtSetDevice(1));
    void *far = allocate(64);
    OK(aclrtSetCurrentContext(context));
    aclrtReduceAsync(device, far, 64, SUM, ACL_FLOAT, stream, NULL); // <-- wrong-device failed-call
    OK(aclrtFree(far));
    OK(aclrtResetDevice(1));
    OK(aclrtSetCurrentContext(context));
}

CASE(overlap, 3, "") {
    aclrtMemcpy(device + 64, 128, device, 128, ACL_MEMCPY_DEVICE_TO_DEVICE); // <-- overlap failed-call
}

CASE(partial_element, 3, "") {
    aclrtReduceAsync(device, device + 64, 6, SUM, ACL_FLOAT, stream, NULL); // <-- partial-element failed-call
}

CASE(uninitialized, 3, "") {
    void *block = allocate(64);
    OK(aclrtReduceAsync(device, block, 64, SUM, ACL_FLOAT, stream, NULL)); // <-- uninitialized
    SYNC();
    OK(aclrtFree(block));
}

CASE(kind_mismatch, 0, "") {
    OK(aclrtMemcpy(pinned, 64, device, 64, TO_DEVICE)); // <-- kind-mismatch
    // says: aclsh: 1 warning
}

CASE(warnings_as_errors, 3, "--werror") {
    OK(aclrtMemcpy(pinned, 64, device, 64, TO_DEVICE)); // <-- kind-mismatch
}

CASE(unrecorded_event, 0, "") {
    aclrtEvent never;
    OK(aclrtCreateEvent(&never));
    OK(aclrtSynchronizeEvent(never)); // <-- unrecorded-event
    OK(aclrtDestroyEvent(never));
}

CASE(portability, 0, "") {
    UPLOAD(4, 64); // <-- portability
}

CASE(signal_race, 0, "") {
    aclrtStream other;
    aclrtEvent ready;
    OK(aclrtCreateStream(&other));
    OK(aclrtCreateEventWithFlag(&ready, ACL_EVENT_SYNC));
    for (int turn = 0; turn < 2; turn++) {
        OK(aclrtRecordEvent(ready, stream));
        OK(aclrtStreamWaitEvent(other, ready)); // <-- signal-race
        OK(aclrtSynchronizeStream(other));
    }
    OK(aclrtDestroyEvent(ready));
    OK(aclrtDestroyStream(other));
}

BARE_CASE(leak, 0, "") {
    void *kept;
    OK(aclrtSetDevice(0));
    OK(aclrtMallocHost(&kept, 64)); // <-- leak
    // says: call aclrtFreeHost(kept)
}

BARE_CASE(a_failure_keeps_its_status_and_leaks_nothing, 7, "") {
    set_up();
    aclrtFree(device + 1); // <-- invalid-free failed-call
    exit(7);
}

BARE_CASE(there_are_no_conveniences, 0, "") {
    void *block;
    CHECK(aclrtMalloc(&block, 64, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_ERROR_RT_CONTEXT_NULL); // <-- failed-call
}

CASE(a_comment_silences_a_line, 0, "") {
    DOWNLOAD(0, SIZE);
    (void)AT(pinned, 0); /* aclsh: ignore race */
}

CASE(a_call_is_made_to_fail, 0, "--fail aclrtMalloc:2=207001") {
    void *block = NULL;
    CHECK(aclrtMalloc(&block, 64, ACL_MEM_MALLOC_HUGE_FIRST) == 207001 && block == NULL); // <-- failed-call
    CHECK(strstr(aclGetRecentErrMsg(), "--fail") && aclGetRecentErrMsg() == NULL);
}

CASE(the_memory_limit, 5, "--max-memory 1MiB") {
    aclrtMemset(allocate(8 * SIZE), 8 * SIZE, 0, 8 * SIZE);
    // says: memory limit
}

BARE_CASE(a_wrong_option, 2, "--prodcut 310") {
    aclInit(NULL);
    // says: did you mean --product?
}

BARE_CASE(the_environment_is_read_at_the_first_call, 0, "") {
    uint32_t count;
    setenv("ACLSH_OPTIONS", "--devices 4", 1);
    setenv("ASCEND_RT_VISIBLE_DEVICES", "1,2,3", 1);
    OK(aclrtGetDeviceCount(&count));
    CHECK(count == 3);
}

CASE(callers_on_request, 3, "--stacks") {
    aclrtFree(device + 1); // <-- invalid-free failed-call
    // says: called from here
}

CASE(a_profile, 0, "--profile") {
    UPLOAD(0, SIZE);
    // says: modelled for a2
}

CASE(pools, 3, "") {
    OK(aclxPoolAlloc(device, 64));
    aclrtMemset(device, 128, 0, 128); // <-- out-of-bounds failed-call
    OK(aclxPoolFree(device));
}
