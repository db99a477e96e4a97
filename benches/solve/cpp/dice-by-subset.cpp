// Builds each subset's histogram from that of a smaller subset.
#include "dice.h"

unsigned best_choice(const std::vector<Die>& dice) {
    int n = dice.size();
    unsigned all = (1u << n) - 1;
    static std::vector<Histogram> sums;
    sums.resize(all + 1);
    sums[0] = {1};
    for (unsigned subset = 1; subset <= all; subset++)
        if (__builtin_popcount(subset) <= n / 2)
            add_die(sums[subset & (subset - 1)], dice[__builtin_ctz(subset)], sums[subset]);
    Best best;
    for (unsigned choice = 1; choice <= all; choice++)
        if (__builtin_popcount(choice) == n / 2) best.offer(choice, count_wins(sums[choice], sums[all ^ choice]));
    return best.choice;
}
