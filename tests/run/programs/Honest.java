import java.util.*;
import java.util.function.*;

/** Loses no value, in ways that a rewriter could get wrong. */
public class Honest {
    static final int WRAPPED = 1 << 31;
    static int calls;
    long total = Long.MAX_VALUE;

    enum Size {
        ONE(calls + 1) {};

        Size(double size) {}
    }

    static int next() {
        return calls++;
    }

    @Override
    public int hashCode() {
        return (int) (total * 31);
    }

    public static void main(String[] args) {
        int i = 0, n = 60;
        int[][] grid = {{1, 2}, {3, 4}};
        grid[next()][grid[0][i++] -= next()] *= grid[0][0] += 5;
        (grid[1][ // 한글
            i]) <<= /* , */ 2;
        i += i++ + - -i;
        var boxes = List.of(new Object() { long sum = 1; });
        boxes.get(next() - 2).sum += n;
        System.out.println(Arrays.deepToString(grid) + i + calls + boxes.get(0).sum);

        List<Integer> list = new ArrayList<>(List.of(5, 0, 7));
        Integer box = 0;
        list.remove(box++);
        box *= 3;
        char letter = 'a';
        letter += 2;
        letter ^= 32;
        byte small = -128;
        small /= 2.5;
        String text = "" + Integer.MAX_VALUE;
        text += n + 1;
        System.out.println(letter++);
        System.out.println(list + text + box + ++small + (char) (letter + 1) + (int) (char) (i - i - 1));

        final int one = 1;
        switch (n) {
            case one + 1:
            default:
                byte constant = one + 1;
                n -= constant;
        }
        long big = (1L << n) + 1;
        double best = Long.MAX_VALUE;
        IntUnaryOperator negate = x -> {return-x;};
        System.out.println(big < 1e18 && best + n > 0 ? negate.applyAsInt(-1 << n / 2) : WRAPPED);
        System.out.println((long) Math.pow(2, n) + (long) Math.pow(10, 18) + (long) 1e18 + (big - 1) / 2.0);
        System.out.println(new Honest().hashCode() + " " + list.stream().reduce(0, Integer::sum) + Size.ONE);
    }
}
