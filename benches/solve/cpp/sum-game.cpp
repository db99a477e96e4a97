#include "read_all.h"

static long doubled_worth(const char* cells, long count) {
    long sum = 0;
    for (long i = 0; i < count; i++) sum += cells[i] == '?' ? 9 : 2 * (cells[i] - '0');
    return sum;
}

int main(int, char** argv) {
    std::string_view text = read_all(argv[1]);
    std::string out;
    for (size_t at = 0; at < text.size();) {
        size_t end = text.find('\n', at);
        long half = (end - at) / 2;
        bool level = doubled_worth(&text[at], half) == doubled_worth(&text[at + half], half);
        out += level ? "false\n" : "true\n";
        at = end + 1;
    }
    write_all(out);
}
