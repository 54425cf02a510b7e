/* Signals, forks and limits: what a correct program does besides its calls. */
#include "cases.h"

#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

static volatile sig_atomic_t signals;

/* Its frame would overrun any stack of Go's. */
static void count_signal(int number) {
    volatile char large[100 << 10];
    for (size_t i = 0; i < sizeof large; i += 512) {
        large[i] = (char)number;
    }
    signals++;
}

static void start_timer(long microseconds) {
    struct itimerval every = {{0, microseconds}, {0, microseconds}};
    CHECK(setitimer(ITIMER_REAL, &every, NULL) == 0);
}

CASE(signals_during_calls, 0, "") {
    struct sigaction back;
    signal(SIGALRM, count_signal);
    CHECK(sigaction(SIGALRM, NULL, &back) == 0 && back.sa_handler == count_signal && !(back.sa_flags & SA_ONSTACK));
    start_timer(1000);
    while (signals < 100) {
        UPLOAD(0, SIZE);
        SYNC();
        usleep(1); /* ThreadSanitizer holds signals back until a call of libc */
    }
    start_timer(0);
}

static void leave(int number) {
    (void)number;
    tear_down();
    exit(0);
}

BARE_CASE(a_handler_makes_calls_and_exits, 0, "") {
    signal(SIGALRM, leave);
    set_up();
    start_timer(20000);
    for (;;) {
        OK(aclrtMemset(device, SIZE, 0, SIZE));
    }
}

BARE_CASE(the_first_call_changes_no_setting, 0, "") {
    struct rlimit files;
    struct sigaction action;
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGCHLD);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = 200;
    setrlimit(RLIMIT_NOFILE, &files);
    OK(aclInit(NULL));
    sigprocmask(SIG_SETMASK, NULL, &blocked);
    getrlimit(RLIMIT_NOFILE, &files);
    CHECK(sigismember(&blocked, SIGCHLD) && !sigismember(&blocked, SIGINT) && files.rlim_cur == 200);
    for (int number = 1; number <= SIGSYS; number++) {
        CHECK(sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
    }
}

static sigjmp_buf recovery;

static void recover(int number) { siglongjmp(recovery, number); }

CASE(the_programs_own_segv_handler, 3, "") {
    char *closed = mmap(NULL, SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    signal(SIGSEGV, recover);
    if (sigsetjmp(recovery, 1) == 0) {
        AT(closed, 0) = 1;
        CHECK(!"reached");
    }
    mprotect(pinned, SIZE, PROT_READ);
    if (sigsetjmp(recovery, 1) == 0) {
        AT(pinned, 0) = 1;
        CHECK(!"reached");
    }
    mprotect(pinned, SIZE, PROT_READ | PROT_WRITE);
    CHECK(sigsetjmp(recovery, 1) == 0);
    DOWNLOAD(0, SIZE);
    (void)AT(pinned, 0); // <-- race
}

CASE(a_crash_stays_a_crash, 139, "") {
    char *volatile nowhere = NULL;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    aclrtFree(device + 1); // <-- invalid-free failed-call
    AT(nowhere, 0) = 1;
    // says: invalid-free
    // never says: goroutine
}

static int status_of(pid_t child) {
    int status;
    CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

BARE_CASE(a_fork_before_the_first_call, 0, "") {
    pid_t child = fork();
    set_up();
    tear_down();
    CHECK(child == 0 || status_of(child) == 0);
}

CASE(a_fork_after_it, 0, "") {
    pinned[0] = 1;
    UPLOAD(0, SIZE / 2);
    SYNC();
    pid_t child = fork();
    if (child == 0) {
        usleep(20000);
        CHECK(pinned[0] == 1);
        pinned[1] = 3;
        exit(aclrtSynchronizeStream(stream) == ACL_ERROR_INTERNAL_ERROR ? 0 : 1);
    }
    pinned[0] = 2;
    CHECK(status_of(child) == 0 && pinned[1] == 0);
    // says: was forked after its parent's first ACL call
}

BARE_CASE(no_protection_is_to_be_had, 3, "") {
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20});
    set_up();
    UPLOAD(0, SIZE); // <-- race
    pinned[0] = 1;
    SYNC();
    DOWNLOAD(0, SIZE);
    while (AT(pinned, 0) != 1 || AT(pinned, 1) != 0) {
    }
    tear_down();
    // says: pages cannot be protected
}

BARE_CASE(few_addresses_are_to_be_had, 3, "") {
    // skip: qemu, which ignores this limit
    setrlimit(RLIMIT_AS, &(struct rlimit){8L << 30, 8L << 30});
    set_up();
    DOWNLOAD(0, SIZE);
    (void)AT(pinned, 0); // <-- race
    tear_down();
}

/* For `aclsh exec`: the child's status is lost, as a test runner's might be. */
BARE_CASE(a_child_races, 0, "") {
    pid_t child = fork();
    if (child != 0) {
        status_of(child);
        return;
    }
    set_up();
    DOWNLOAD(0, SIZE);
    (void)AT(pinned, 0); // <-- race
    _exit(0);
}

CASE(the_memory_file_is_closed, 0, "") {
    // skip: qemu, which then cannot give memory back
    char text[8] = {0};
    for (int file = 3; file < 64; file++) {
        if (fcntl(file, F_GET_SEALS) >= 0) {
            close(file);
        }
    }
    FILE *own[8];
    for (int i = 0; i < 8; i++) {
        own[i] = tmpfile();
        for (int at = 0; at < 4 * SIZE; at += 4096) {
            CHECK(pwrite(fileno(own[i]), "kept", 4, at) == 4);
        }
    }
    for (int i = 0; i < 600; i++) {
        char *block;
        OK(aclrtMallocHost((void **)&block, SIZE));
        block[0] = 1;
        OK(aclrtFreeHost(block));
    }
    OK(aclrtFreeHost(pinned));
    OK(aclrtMallocHost((void **)&pinned, SIZE));
    for (int i = 0; i < 8; i++) {
        CHECK(pread(fileno(own[i]), text, 4, 64 << 10) == 4 && strcmp(text, "kept") == 0);
    }
}
