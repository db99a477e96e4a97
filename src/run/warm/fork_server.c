/* Linked into every C, C++ and Rust program, and valid as both C and C++.
 *
 * With UPSOLVE_WORKER set, it stops the program before any of its own code has run, static
 * initialisers included, and forks once for each request. Each child goes on to start as usual.
 * The protocol is described in mod.rs.
 *
 * With UPSOLVE_FAULT set, a segmentation fault ends standard error with its cause. That is asked
 * for only where the machine gives less stack or memory than the problem does.
 *
 * Contest programs define their own `read`, `write` and `wait`, so it calls the system directly.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __cplusplus
#include <iostream>
extern "C" pid_t __fork(void);
#else
extern pid_t __fork(void);
#endif

/* Only glibc hands a constructor the arguments. */
#ifdef __GLIBC__

enum { REQUESTS = 3, REPLIES = 4, MOST_ARGUMENT_BYTES = 4096 };

struct reply {
    int64_t status, cpu_microseconds, memory_kib, flags;
};

enum { REDO = 1, RESTART = 2 };

static char arguments[MOST_ARGUMENT_BYTES];

static void send_reply(struct reply reply) {
    if (syscall(SYS_write, REPLIES, &reply, sizeof reply) < 0) syscall(SYS_exit_group, 0);
}

static int64_t microseconds(struct timeval time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

/* Removes the variable, so that the program sees the environment of a fresh run. */
static int take_variable(char **environment, const char *start) {
    for (; *environment; environment++) {
        const char *wanted = start, *letter = *environment;
        while (*wanted && *wanted == *letter) wanted++, letter++;
        if (*wanted) continue;
        for (; *environment; environment++) environment[0] = environment[1];
        return 1;
    }
    return 0;
}

/* Returns only in a child. */
__attribute__((noinline)) static void serve(int count, char **values) {
#ifdef __cplusplus
    /* Sets up the standard streams once. That reads nothing. */
    static std::ios_base::Init streams;
#endif
    unsigned long cores[16];
    long cores_bytes = syscall(SYS_sched_getaffinity, 0, sizeof cores, cores);
    struct reply ready = {0, 0, 0, 0};
    send_reply(ready);
    while (syscall(SYS_read, REQUESTS, arguments, sizeof arguments) > 0) {
        pid_t child = __fork();
        if (child == 0) {
            syscall(SYS_sched_setaffinity, 0, cores_bytes, cores);
            syscall(SYS_close, REQUESTS);
            syscall(SYS_close, REPLIES);
            char *next = arguments + 2;
            for (int index = 1; index < count; index++) {
                values[index] = next;
                while (*next++) continue;
            }
            return;
        }
        int status = 0;
        struct rusage usage;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) < 0) break;
        int has_orphans = syscall(SYS_wait4, -1, NULL, WNOHANG, NULL) >= 0;
        struct reply reply = {status, microseconds(usage.ru_utime) + microseconds(usage.ru_stime),
                              usage.ru_maxrss, has_orphans ? REDO | RESTART : 0};
        send_reply(reply);
    }
    syscall(SYS_exit_group, 0);
}

static uintptr_t stack_top;

static void tell_fault(int number, siginfo_t *fault, void *context) {
    char message[] = "upsolve_fault:o";
    /* No run is promised more than 2 GiB of stack. */
    if (stack_top - (uintptr_t)fault->si_addr < (uintptr_t)2 << 30) message[sizeof message - 2] = 's';
    else if (errno == ENOMEM) message[sizeof message - 2] = 'a';
    (void)context;
    syscall(SYS_write, 2, message, sizeof message - 1);
    syscall(SYS_kill, syscall(SYS_getpid), number);
}

static void watch_for_fault(void *top) {
    static char room[65536];
    static stack_t stack;
    static struct sigaction action;
    stack_top = (uintptr_t)top;
    stack.ss_sp = room;
    stack.ss_size = sizeof room;
    action.sa_sigaction = tell_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    sigaltstack(&stack, NULL);
    sigaction(SIGSEGV, &action, NULL);
}

__attribute__((constructor(101))) static void before_main(int count, char **values, char **environment) {
    /* The server works far down the stack, where it leaves nothing for a variable that the
     * program forgot to initialise. */
    volatile char gap[32768];
    if (take_variable(environment, "UPSOLVE_FAULT=")) watch_for_fault(values);
    if (!take_variable(environment, "UPSOLVE_WORKER=")) return;
    gap[0] = 0;
    serve(count, values);
    (void)gap[0];
}

#endif
