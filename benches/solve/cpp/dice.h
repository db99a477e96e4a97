// What the two dice baselines share. Each defines `best_choice`.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "read_all.h"

using Die = std::array<int, 6>;
// The rolls that give each sum, from the sum 0 up.
using Histogram = std::vector<uint32_t>;

// One bit for each of A's dice. The first die is the lowest bit.
unsigned best_choice(const std::vector<Die>& dice);

inline void add_die(const Histogram& before, const Die& die, Histogram& after) {
    after.assign(before.size() + *std::max_element(die.begin(), die.end()), 0);
    for (int face : die)
        for (size_t sum = 0; sum < before.size(); sum++) after[sum + face] += before[sum];
}

inline uint64_t count_wins(const Histogram& a, const Histogram& b) {
    uint64_t wins = 0, below = 0;
    for (size_t sum = 0; sum < a.size(); sum++) {
        wins += a[sum] * below;
        if (sum < b.size()) below += b[sum];
    }
    return wins;
}

struct Best {
    uint64_t wins = 0;
    unsigned choice = 0;

    void offer(unsigned other, uint64_t other_wins) {
        unsigned differing = other ^ choice;
        bool comes_first = other & differing & -differing;
        if (!choice || other_wins > wins || (other_wins == wins && comes_first)) *this = {other_wins, other};
    }
};

int main(int, char** argv) {
    std::string out;
    for (const char* at = read_all(argv[1]).data(); *at; at++) {
        std::vector<Die> dice;
        for (at++; *at == '['; at++) {
            at++;
            for (int& face : dice.emplace_back()) face = read_number(at);
        }
        unsigned choice = best_choice(dice);
        char separator = '[';
        for (size_t index = 0; index < dice.size(); index++) {
            if (!(choice >> index & 1)) continue;
            out += separator + std::to_string(index + 1);
            separator = ',';
        }
        out += "]\n";
    }
    write_all(out);
}
