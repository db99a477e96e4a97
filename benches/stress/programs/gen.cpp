// The generator that other stress testers need: a list of up to 20 numbers.
#include <cstdio>
#include <random>

int main(int argc, char** argv) {
    std::mt19937_64 random(argc > 1 ? std::strtoull(argv[1], nullptr, 10) : std::random_device{}());
    int n = static_cast<int>(random() % 20) + 1;
    std::printf("%d\n", n);
    while (n--) std::printf("%d%c", static_cast<int>(random() % 2001) - 1000, n ? ' ' : '\n');
}
