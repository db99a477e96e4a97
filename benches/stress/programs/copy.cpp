// Prints its input: a solution that costs next to nothing beside the judge's own work.
#include <cstdio>

int main() {
    static char buffer[1 << 16];
    while (auto count = std::fread(buffer, 1, sizeof buffer, stdin)) std::fwrite(buffer, 1, count, stdout);
}
