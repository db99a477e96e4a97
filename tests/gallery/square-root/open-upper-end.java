import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        long n = new Scanner(System.in).nextLong();
        long low = 0, high = 1_000_000_000;
        while (high - low > 1) {
            long mid = (low + high) / 2;
            if (mid * mid <= n) low = mid;
            else high = mid;
        }
        System.out.println(low);
    }
}
