// Convolves both sides' histograms afresh for each choice.
#include "dice.h"

unsigned best_choice(const std::vector<Die>& dice) {
    int n = dice.size();
    Best best;
    Histogram sides[2], next;
    for (unsigned choice = 0; choice < 1u << n; choice++) {
        if (__builtin_popcount(choice) != n / 2) continue;
        sides[0] = sides[1] = {1};
        for (int index = 0; index < n; index++) {
            Histogram& side = sides[choice >> index & 1];
            add_die(side, dice[index], next);
            side.swap(next);
        }
        best.offer(choice, count_wins(sides[1], sides[0]));
    }
    return best.choice;
}
