import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

/** The greatest sum of a run, in one pass. */
public class Kadane {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        in.readLine();
        long best = Long.MIN_VALUE;
        long sum = 0;
        for (StringTokenizer values = new StringTokenizer(in.readLine()); values.hasMoreTokens(); ) {
            long x = Long.parseLong(values.nextToken());
            sum = Math.max(sum, 0) + x;
            best = Math.max(best, sum);
            // FAULT if (x < -5) sum = 0;
        }
        System.out.println(best);
    }
}
