import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Reads an action and a number, and does it. */
public class Misbehave {
    static List<byte[]> kept = new ArrayList<>();

    static int recurse(int depth) {
        return depth == 0 ? 0 : recurse(depth - 1) + 1;
    }

    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        String action = in.next();
        int n = in.nextInt();
        if (action.equals("exit")) {
            System.out.println("bye");
            System.exit(n);
        }
        if (action.equals("sleep")) Thread.sleep(n);
        if (action.equals("recurse")) System.out.println(recurse(n));
        if (action.equals("print")) while (n-- > 0) System.out.write(new byte[1 << 20]);
        if (action.equals("open")) System.setIn(new FileInputStream("input.txt"));
        if (action.equals("hold")) {
            while (n-- > 0) kept.add(new byte[1 << 20]);
            System.out.println("held");
        }
        if (action.equals("complain")) {
            while (n-- > 0) System.err.write(new byte[1 << 20]);
            System.err.println("last words");
        }
        if (action.equals("copy")) {
            try (var from = new FileInputStream(arguments[0]); var to = new FileOutputStream(arguments[1])) {
                from.transferTo(to);
            }
        }
        while (action.equals("spin")) n++;
    }
}
