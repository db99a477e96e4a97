// Runs a command without its output and prints its peak memory in KiB. A child starts with its
// parent's peak, so the benchmark, which has held large inputs, cannot measure this itself.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

int main(int, char** argv) {
    if (fork() == 0) {
        if (std::freopen("/dev/null", "w", stdout)) execv(argv[1], argv + 1);
        _exit(1);
    }
    int status;
    rusage usage;
    wait3(&status, 0, &usage);
    std::printf("%ld", usage.ru_maxrss);
    return status != 0;
}
