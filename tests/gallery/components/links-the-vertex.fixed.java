import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static int[] parent;

    static int find(int u) {
        for (; parent[u] != u; u = parent[u]) parent[u] = parent[parent[u]];
        return u;
    }

    public static void main(String[] args) throws IOException {
        StringBuilder out = new StringBuilder();
        for (int t = next(); t > 0; t--) {
            int n = next(), m = next(), roots = 0;
            parent = new int[n + 1];
            Arrays.setAll(parent, u -> u);
            while (m-- > 0) {
                int u = next(), v = next();
                if (find(u) != find(v)) parent[find(v)] = find(u);
            }
            for (int u = 1; u <= n; u++) if (find(u) == u) roots++;
            out.append(roots).append('\n');
        }
        System.out.print(out);
    }
}
