/* Loads, stores and system calls on memory that the runtime gave out. */
#include "cases.h"

#include <fcntl.h>
#include <sys/mman.h>

CASE(load_under_a_copy, 3, "") {
    DOWNLOAD(0, SIZE);
    (void)AT(pinned, 100); // <-- race
    // says: the host reads byte 100 of `pinned`
    // says: call aclrtSynchronizeStream(stream) before line
    // says: aclsh: 1 error
}

CASE(store_under_a_copy, 3, "") {
    UPLOAD(0, SIZE);
    CHECK(AT(pinned, 1) == 0);
    AT(pinned, SIZE - 1) = 1; // <-- race
    // says: the host writes byte 262143
}

CASE(each_call_closes_the_block_again, 3, "") {
    DOWNLOAD(0, SIZE);
    (void)AT(pinned, 0); // <-- race
    (void)AT(pinned, 1);
    OK(aclrtSetDevice(0));
    (void)AT(pinned, 2); // <-- race
    OK(aclrtResetDevice(0));
}

CASE(libc_is_not_blamed, 3, "") {
    static char copy[SIZE];
    volatile size_t size = SIZE;
    DOWNLOAD(0, SIZE);
    memmove(copy, pinned, size); // <-- race
    CHECK(copy[0] == 7);
}

CASE(a_small_block_is_guarded_whole, 3, "") {
    char *small;
    OK(aclrtMallocHost((void **)&small, 16));
    OK(aclrtMemcpyAsync(small, 16, device, 16, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    (void)AT(small, 3); // <-- race
    SYNC();
    OK(aclrtFreeHost(small));
}

CASE(an_event_lifts_only_what_came_before, 3, "") {
    aclrtEvent half;
    OK(aclrtCreateEvent(&half));
    DOWNLOAD(0, SIZE / 2);
    OK(aclrtRecordEvent(half, stream));
    DOWNLOAD(SIZE / 2, SIZE / 2);
    OK(aclrtSynchronizeEvent(half));
    CHECK(AT(pinned, SIZE / 2 - 1) == 7);
    (void)AT(pinned, SIZE / 2); // <-- race
    OK(aclrtDestroyEvent(half));
}

CASE(a_store_on_a_shared_page, 3, "") {
    UPLOAD(64, 128); // <-- race
    AT(pinned, 70) = 1;
    // says: the host changed byte 70 of `pinned`
}

CASE(neighbours_of_a_queued_range, 0, "") {
    int zeros = open("/dev/zero", O_RDONLY);
    strcpy(pinned + 1, "beside");
    DOWNLOAD(64, SIZE - 128);
    UPLOAD(64, SIZE - 128);
    CHECK(strlen(pinned + 1) == 6);
    CHECK(read(zeros, pinned, 64) == 64 && read(zeros, pinned + SIZE - 64, 64) == 64);
    SYNC();
    CHECK(pinned[63] == 0 && pinned[64] == 7 && pinned[SIZE - 65] == 7);
    CHECK(read(zeros, pinned, SIZE) == SIZE);
}

CASE(a_system_call_reads_a_source, 0, "") {
    FILE *file = tmpfile();
    UPLOAD(0, SIZE);
    CHECK(fwrite(pinned, 4, SIZE / 4, file) == SIZE / 4);
}

CASE(racing_system_calls, 3, "") {
    FILE *file = tmpfile();
    DOWNLOAD(0, SIZE);
    CHECK(write(fileno(file), pinned, SIZE) == SIZE); // <-- race
    rewind(file);
    SYNC();
    UPLOAD(0, SIZE);
    CHECK(fread(pinned, 8, SIZE / 8, file) == SIZE / 8); // <-- race
    CHECK(!ferror(file) && pinned[SIZE - 1] == 7);
}

CASE(a_loop_on_a_flag_ends, 3, "") {
    DOWNLOAD(0, SIZE);
    while (AT(pinned, 0) == 0) { // <-- race
    }
}

CASE(a_loop_on_a_shared_page_ends, 0, "") {
    DOWNLOAD(64, 8);
    while (AT(pinned, 64) == 0) {
    }
}

CASE(a_loop_ends_unchecked, 0, "--no-check") {
    DOWNLOAD(0, SIZE);
    while (AT(pinned, 0) == 0) {
    }
}

CASE(device_memory, 3, "") {
    printf("flushed\n");
    (void)AT(device, 5); // <-- invalid-pointer
    // says: the host cannot reach device memory
    // says: flushed
    CHECK(!"reached");
}

CASE(a_freed_block, 3, "") {
    char *gone;
    OK(aclrtMallocHost((void **)&gone, 64));
    OK(aclrtFreeHost(gone));
    AT(gone, 0) = 1; // <-- use-after-free
}

CASE(past_the_last_page, 3, "") {
    AT(pinned, SIZE) = 1; // <-- out-of-bounds
}

CASE(device_mode_reaches_device_memory, 3, "--run-mode device") {
    aclrtRunMode mode;
    OK(aclrtGetRunMode(&mode));
    CHECK(mode == ACL_DEVICE && device[9] == 7);
    device[9] = 8;
    DOWNLOAD(0, SIZE);
    SYNC();
    CHECK(pinned[9] == 8);
    OK(aclrtMemsetAsync(device, SIZE, 1, SIZE, stream));
    (void)AT(device, 9); // <-- race
}

CASE(pageable_memory, 0, "") {
    char on_stack[64] = {0}, *on_heap = calloc(SIZE, 1);
    OK(aclrtMemcpy(on_stack, 64, device, 64, ACL_MEMCPY_DEVICE_TO_HOST));
    OK(aclrtMemcpyAsync(on_heap, SIZE, device, SIZE, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    CHECK(on_stack[63] == 7 && on_heap[SIZE - 1] == 7);
    free(on_heap);
}

CASE(wild_pointers, 3, "") {
    char *hole = mmap(NULL, SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(aclrtMemcpy(device, 64, hole, 64, ACL_MEMCPY_HOST_TO_DEVICE) != 0); // <-- invalid-pointer failed-call
    CHECK(aclrtMemcpy(device, 64, (void *)8, 64, ACL_MEMCPY_HOST_TO_DEVICE) != 0); // <-- invalid-pointer failed-call
    CHECK(aclrtGetDeviceCount((uint32_t *)(void *)hole) != 0); // <-- invalid-pointer
    CHECK(aclrtGetDeviceCount(NULL) == ACL_ERROR_INVALID_PARAM); // <-- failed-call
    CHECK(aclrtMemcpy((void *)"constant", 8, device, 8, ACL_MEMCPY_DEVICE_TO_HOST) != 0); // <-- invalid-pointer
}

CASE(registered_memory, 3, "") {
    char *own = aligned_alloc(1 << 16, SIZE);
    void *mapped;
    memset(own, 0, SIZE);
    OK(aclrtHostRegister(own, SIZE, ACL_HOST_REGISTER_MAPPED, &mapped));
    OK(aclrtMemcpyAsync(own, SIZE, device, SIZE, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    SYNC();
    CHECK(own[SIZE - 1] == 7);
    OK(aclrtMemcpyAsync(device, SIZE, own, SIZE, ACL_MEMCPY_HOST_TO_DEVICE, stream)); // <-- race
    AT(own, 9) = 1;
    SYNC();
    OK(aclrtHostUnregister(own));
    free(own);
}

/* The checker cannot see stores, so it must not take host memory for unwritten. */
CASE(stores_count_as_writes, 0, "") {
    void *fresh;
    OK(aclrtMalloc(&fresh, SIZE, ACL_MEM_MALLOC_HUGE_FIRST));
    OK(aclrtMemcpy(pinned, SIZE, fresh, SIZE, ACL_MEMCPY_DEVICE_TO_HOST));
    memset(pinned, 0, SIZE);
    OK(aclrtMemcpy(fresh, SIZE, pinned, SIZE, ACL_MEMCPY_HOST_TO_DEVICE));
    OK(aclrtReduceAsync(device, fresh, SIZE, ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, ACL_INT32, stream, NULL));
    SYNC();
    OK(aclrtFree(fresh));
}

CASE(addresses_are_used_again, 0, "--address-space 64MiB") {
    for (int i = 0; i < 2000; i++) {
        char *block;
        OK(aclrtMallocHost((void **)&block, SIZE));
        CHECK(block[SIZE - 1] == 0);
        block[SIZE - 1] = 1;
        OK(aclrtFreeHost(block));
    }
    DOWNLOAD(0, SIZE);
    SYNC();
    CHECK(pinned[0] == 7);
}

CASE(more_blocks_than_linux_has_mappings, 0, "") {
    // skip: qemu, which has too few addresses for them
    enum { BLOCKS = 40000 };
    static char *blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++) {
        OK(aclrtMallocHost((void **)&blocks[i], 64));
    }
    blocks[BLOCKS - 1][0] = 1;
    for (int i = 0; i < BLOCKS; i++) {
        OK(aclrtFreeHost(blocks[i]));
    }
    // says: too many blocks
}
