// Longest common subsequence, with tokens expanded to wildcards.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Game {
    private static int tokens;

    private static char[] expand(String line) {
        StringBuilder row = new StringBuilder();
        for (char c : line.toCharArray()) {
            if (Character.isDigit(c)) {
                tokens++;
                row.append("?????????", 0, c - '0');
            } else {
                row.append(c);
            }
        }
        return row.toString().toCharArray();
    }

    private static void advance(int[] common, char x, char[] b) {
        int diagonal = 0;
        for (int j = 0; j < b.length; j++) {
            int above = common[j + 1];
            boolean match = x == b[j] || x == '?' || b[j] == '?';
            common[j + 1] = match ? diagonal + 1 : Math.max(above, common[j]);
            diagonal = above;
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        char[] a = expand(in.readLine());
        char[] b = expand(in.readLine());
        int[] common = new int[b.length + 1];
        for (char x : a) {
            advance(common, x, b);
        }
        System.out.println(tokens + a.length + b.length - 2 * common[b.length]);
    }
}
