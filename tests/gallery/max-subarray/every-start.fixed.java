import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = next();
        long[] prefix = new long[n + 1];
        for (int i = 0; i < n; i++) prefix[i + 1] = prefix[i] + next();
        long best = Long.MIN_VALUE, lowest = 0;
        for (int end = 1; end <= n; end++) {
            best = Math.max(best, prefix[end] - lowest);
            lowest = Math.min(lowest, prefix[end]);
        }
        System.out.println(best);
    }
}
