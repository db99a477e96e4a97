import java.util.*;

class Solution {
    int[] histogram(int[][] dice, int mask) {
        int[] counts = new int[501];
        counts[0] = 1;
        for (int i = 0; i < dice.length; i++) {
            if ((mask >> i & 1) == 0) continue;
            int[] next = new int[501];
            for (int sum = 0; sum <= 400; sum++) {
                for (int face : dice[i]) next[sum + face] += counts[sum];
            }
            counts = next;
        }
        return counts;
    }

    public int[] solution(int[][] dice) {
        int n = dice.length, best = -1, choice = 0;
        for (int mask = 0; mask < 1 << n; mask++) {
            if (Integer.bitCount(mask) != n / 2) continue;
            int[] a = histogram(dice, mask), b = histogram(dice, ~mask);
            int wins = 0, below = 0;
            for (int sum = 0; sum <= 500; sum++) {
                wins += a[sum] * below;
                below += b[sum];
            }
            if (wins > best) {
                best = wins;
                choice = mask;
            }
        }
        List<Integer> answer = new ArrayList<>();
        for (int i = 0; i < n; i++) if ((choice >> i & 1) == 1) answer.add(i + 1);
        return answer.stream().mapToInt(i -> i).toArray();
    }
}
