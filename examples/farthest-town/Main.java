import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = next();
        List<List<int[]>> roads = new ArrayList<>();
        for (int town = 0; town <= n; town++) roads.add(new ArrayList<>());
        for (int road = 1; road < n; road++) {
            int u = next(), v = next(), w = next();
            roads.get(u).add(new int[] {v, w});
            roads.get(v).add(new int[] {u, w});
        }

        int[] distance = new int[n + 1];
        Arrays.fill(distance, -1);
        distance[1] = 0;
        Deque<Integer> queue = new ArrayDeque<>(List.of(1));
        int town = 1;
        while (!queue.isEmpty()) {
            town = queue.poll();
            for (int[] road : roads.get(town)) {
                if (distance[road[0]] < 0) {
                    distance[road[0]] = distance[town] + road[1];
                    queue.add(road[0]);
                }
            }
        }
        // The search reaches the farthest town last.
        System.out.println(distance[town]);
    }
}
