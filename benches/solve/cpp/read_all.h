// The baselines read their file in one call, trust it, and write their output in one call.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

// The whole file, followed by a zero byte.
inline std::string_view read_all(const char* path) {
    int file = open(path, O_RDONLY);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0) std::exit(1);
    char* text = static_cast<char*>(std::malloc(status.st_size + 1));
    if (read(file, text, status.st_size) != status.st_size) std::exit(1);
    text[status.st_size] = 0;
    return {text, static_cast<size_t>(status.st_size)};
}

// Reads a number and passes the byte after it.
inline long read_number(const char*& at) {
    long value = 0;
    while (*at >= '0' && *at <= '9') value = value * 10 + (*at++ - '0');
    ++at;
    return value;
}

inline void write_all(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }
