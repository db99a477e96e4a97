import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        Deque<Integer> stack = new ArrayDeque<>(), least = new ArrayDeque<>();
        StringBuilder out = new StringBuilder();
        for (int q = Integer.parseInt(in.readLine()); q > 0; q--) {
            String[] words = in.readLine().split(" ");
            if (words[0].equals("push")) {
                int x = Integer.parseInt(words[1]);
                stack.push(x);
                if (least.isEmpty() || x <= least.peek()) least.push(x);
            } else if (words[0].equals("min")) {
                out.append(least.isEmpty() ? -1 : least.peek()).append('\n');
            } else if (!stack.isEmpty() && stack.pop().equals(least.peek())) {
                least.pop();
            }
        }
        System.out.print(out);
    }
}
