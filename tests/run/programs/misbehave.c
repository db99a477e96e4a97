/* Reads an action and a number, and does it. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char mebibyte[1 << 20];
char *volatile kept;

static long recurse(long depth) {
    volatile char frame[100];
    frame[0] = 1;
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

int main(int count, char **arguments) {
    char action[16];
    long n;
    if (scanf("%15s %ld", action, &n) != 2) return 99;
#define ON(name) if (!strcmp(action, name))
    ON("exit") return puts("bye"), n;
    ON("raise") raise(n);
    ON("sleep") for (; n > 0; n -= 100) usleep(100000);
    ON("recurse") printf("%ld\n", recurse(n));
    ON("print") while (n--) fwrite(mebibyte, 1, sizeof mebibyte, stdout);
    ON("open") return !freopen("input.txt", "r", stdin);
    ON("parent") return kill(getppid(), n), puts("done"), 0;
    ON("hold") {
        while (n--) memset(kept = malloc(1 << 20), 1, 1 << 20);
        puts("held");
    }
    ON("complain") {
        while (n--) fwrite(mebibyte, 1, sizeof mebibyte, stderr);
        fputs("last words\n", stderr);
    }
    ON("copy") {
        FILE *from = fopen(arguments[1], "r"), *to = fopen(arguments[count - 1], "w");
        if (!from || !to) return perror("copy"), 1;
        fwrite(mebibyte, 1, fread(mebibyte, 1, sizeof mebibyte, from), to);
    }
    ON("orphan") {
        pid_t child = fork();
        if (!child) for (setsid();;) pause();
        while (getsid(child) != child) usleep(100);
        printf("%d\n", child);
        fflush(stdout);
        while (n) kept = 0;
    }
    ON("spin") for (;;) kept = 0;
}
