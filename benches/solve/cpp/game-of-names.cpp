#include "read_all.h"

static int sign(char cell) { return (cell == 'a') - (cell == 'b'); }
static int end_owner(char outer, char inner) { return outer != '.' ? sign(outer) : -sign(inner); }

int main(int, char** argv) {
    const char* at = read_all(argv[1]).data();
    std::string out;
    for (long cases = read_number(at); cases > 0; cases--) {
        long n = read_number(at);
        int surplus = 0;
        for (long i = 0; i < n; i++) surplus -= sign(at[i]);
        bool alice = n == 1 ? at[0] == '.'
                            : 2L * surplus + end_owner(at[0], at[1]) + end_owner(at[n - 1], at[n - 2]) > 0;
        out += alice ? "alice\n" : "bob\n";
        at += n + 1;
    }
    write_all(out);
}
