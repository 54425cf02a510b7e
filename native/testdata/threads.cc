// Threads, callbacks, timeouts and deadlocks, and what C++ adds to them.
#include "cases.h"

#include <algorithm>
#include <atomic>
#include <fstream>
#include <memory>
#include <pthread.h>
#include <stdexcept>
#include <thread>
#include <vector>

CASE(each_thread_has_its_context_and_its_last_error, 0, "") {
    std::thread([] {
        int32_t id;
        CHECK(aclrtGetDevice(&id) == ACL_ERROR_RT_CONTEXT_NULL); // <-- failed-call
        CHECK(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL) == ACL_ERROR_RT_CONTEXT_NULL);
        OK(aclrtSetDevice(1));
    }).join();
    int32_t id;
    OK(aclrtGetDevice(&id));
    CHECK(id == 0 && aclrtGetLastError(ACL_RT_THREAD_LEVEL) == 0);
    // The next thread is likely to get the pthread_t of the last.
    std::thread([] { CHECK(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL) == 0); }).join();
}

CASE(busy_threads, 0, "") {
    std::vector<std::thread> threads;
    for (int n = 0; n < 4; n++) {
        threads.emplace_back([n] {
            const int part = SIZE / 4, at = n * part;
            aclrtStream own;
            OK(aclrtSetCurrentContext(context));
            OK(aclrtCreateStream(&own));
            for (char turn = 0; turn < 100; turn++) {
                pinned[at] = turn;
                OK(aclrtMemcpyAsync(device + at, part, pinned + at, part, ACL_MEMCPY_HOST_TO_DEVICE, own));
                OK(aclrtMemcpyAsync(pinned + at + 64, 64, device + at, 64, ACL_MEMCPY_DEVICE_TO_HOST, own));
                OK(aclrtSynchronizeStream(own));
                CHECK(pinned[at + 64] == turn);
            }
            OK(aclrtDestroyStream(own));
        });
    }
    for (auto &thread : threads) {
        thread.join();
    }
}

CASE(a_thread_that_made_no_call_races, 3, "") {
    DOWNLOAD(0, SIZE);
    std::thread([] {
        (void)AT(pinned, 0); // <-- race
    }).join();
}

// A server runs a stream's callbacks. Like the vendor's samples, it is unsubscribed after it has ended.
struct Server {
    std::atomic<bool> stop{false};
    std::atomic<int> caught{0};
    std::thread thread;
    pthread_t id;

    Server() : thread([this] { serve(); }), id(thread.native_handle()) { OK(aclrtSubscribeReport(id, stream)); }
    void serve() {
        while (!stop) {
            try {
                aclrtProcessReport(20);
            } catch (const std::runtime_error &) {
                caught++;
            }
        }
    }
    ~Server() {
        stop = true;
        thread.join();
        OK(aclrtUnSubscribeReport(id, stream));
    }
};

static void add_one(void *ran_on) {
    *static_cast<pthread_t *>(ran_on) = pthread_self();
    pinned[0]++;
}

CASE(a_callback_uses_the_buffers_around_it, 0, "") {
    Server server;
    pthread_t ran_on = 0;
    for (int turn = 0; turn < 20; turn++) {
        DOWNLOAD(0, SIZE);
        OK(aclrtLaunchCallback(add_one, &ran_on, ACL_CALLBACK_BLOCK, stream));
        UPLOAD(0, SIZE);
    }
    SYNC();
    CHECK(pinned[0] == 27 && ran_on == server.id);
}

CASE(a_callback_throws, 0, "") {
    Server server;
    OK(aclrtLaunchCallback([](void *) { throw std::runtime_error("no"); }, nullptr, ACL_CALLBACK_BLOCK, stream));
    SYNC();
    while (server.caught == 0) {
    }
}

CASE(a_callback_may_not_allocate, 0, "") {
    Server server;
    void *block;
    aclrtCallback allocate = [](void *made) {
        OK(aclrtSetCurrentContext(context));
        OK(aclrtMalloc(static_cast<void **>(made), 64, ACL_MEM_MALLOC_HUGE_FIRST)); // <-- portability
    };
    OK(aclrtLaunchCallback(allocate, &block, ACL_CALLBACK_BLOCK, stream));
    SYNC();
    OK(aclrtFree(block));
}

CASE(host_functions, 0, "") {
    pthread_t ran_on = 0;
    for (int turn = 0; turn < 20; turn++) {
        DOWNLOAD(0, SIZE);
        OK(aclrtLaunchHostFunc(stream, add_one, &ran_on));
        UPLOAD(0, SIZE);
    }
    SYNC();
    CHECK(pinned[0] == 27 && ran_on != pthread_self());
    for (int id = 0; id < 2; id++) {
        OK(aclrtSetDevice(id));
        OK(aclrtLaunchHostFunc(nullptr, add_one, &ran_on));
        OK(aclrtSynchronizeStream(nullptr));
        OK(aclrtResetDevice(id));
    }
    OK(aclrtSetCurrentContext(context));
    CHECK(pinned[0] == 29);
}

CASE(host_functions_do_not_mix_with_callbacks, 0, "") {
    Server server;
    CHECK(aclrtLaunchHostFunc(stream, add_one, nullptr) != 0); // <-- failed-call
}

CASE(a_serving_thread_is_cancelled, 0, "") {
    std::thread server([] {
        for (;;) {
            aclrtProcessReport(10);
        }
    });
    pthread_cancel(server.native_handle());
    server.join();
}

static aclrtNotify hold_the_stream() {
    aclrtNotify gate;
    OK(aclrtCreateNotify(&gate, 0));
    OK(aclrtWaitAndResetNotify(gate, stream, 0));
    return gate;
}

static void open_after(aclrtNotify gate, useconds_t delay) {
    usleep(delay);
    OK(aclrtSetCurrentContext(context));
    OK(aclrtRecordNotify(gate, nullptr));
}

CASE(a_timeout_takes_real_time, 0, "") {
    aclrtNotify gate = hold_the_stream();
    double start = seconds();
    CHECK(aclrtSynchronizeStreamWithTimeout(stream, 120) == ACL_ERROR_RT_STREAM_SYNC_TIMEOUT); // <-- failed-call
    CHECK(seconds() - start >= 0.119);
    open_after(gate, 0);
    SYNC();
    OK(aclrtDestroyNotify(gate));
}

CASE(a_certain_deadlock, 3, "") {
    // skip: qemu, whose own threads hide that no other is left
    hold_the_stream();
    SYNC(); // <-- deadlock
    // says: which nothing records
}

CASE(a_thread_that_may_yet_help, 0, "") {
    aclrtNotify gate = hold_the_stream();
    std::thread late(open_after, gate, 2500 * 1000);
    SYNC();
    // says: Another thread may yet end the wait
    late.join();
    OK(aclrtDestroyNotify(gate));
}

CASE(system_headers_are_not_blamed, 3, "") {
    std::vector<char> copy(SIZE);
    DOWNLOAD(0, SIZE);
    std::copy(pinned, pinned + SIZE, copy.begin()); // <-- race
    SYNC();
    DOWNLOAD(0, SIZE);
    std::ofstream file("written");
    file.write(pinned, SIZE); // <-- race
    CHECK(file.good());
    std::unique_ptr<void, aclError (*)(void *)> inner(device + 64, aclrtFree);
    inner.reset(); // <-- invalid-free failed-call
    // never says: /usr/
}

BARE_CASE(a_static_destructor_cleans_up, 0, "") {
    static struct Late {
        ~Late() { tear_down(); }
    } late;
    set_up();
}

BARE_CASE(exit_while_another_thread_calls, 0, "") {
    static std::atomic<bool> started;
    std::thread([] {
        for (uint32_t count;; started = true) {
            OK(aclrtGetDeviceCount(&count));
        }
    }).detach();
    while (!started) {
    }
}
