#include <charconv>

#include "read_all.h"

int main(int, char** argv) {
    std::string_view text = read_all(argv[1]);
    const char* at = text.data();
    long cases = read_number(at);
    char* const start = static_cast<char*>(std::malloc(2 * text.size() + 32 * cases));
    char* out = start;
    for (long number = 1; number <= cases; number++) {
        long length = std::strchr(at, '\n') - at;
        std::memcpy(out, "Case #", 6);
        out = std::to_chars(out + 6, out + 26, number).ptr;
        *out++ = ':';
        *out++ = ' ';
        for (long i = 0; i < length; i++) *out++ = at[i] == '4' ? '3' : at[i];
        *out++ = ' ';
        for (long i = std::strchr(at, '4') - at; i < length; i++) *out++ = at[i] == '4' ? '1' : '0';
        *out++ = '\n';
        at += length + 1;
    }
    write_all({start, static_cast<size_t>(out - start)});
}
