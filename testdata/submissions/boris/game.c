// Wrong: the textbook edit distance, which also allows substitutions.
#include <stdio.h>

int tokens, distance[11002];

int read_cans(char cans[]) {
    char text[11002];
    int size = 0;
    if (!fgets(text, sizeof text, stdin)) return 0;
    for (int at = 0; text[at] > ' '; at++) {
        int is_token = text[at] <= '9';
        tokens += is_token;
        for (int left = is_token ? text[at] - '0' : 1; left > 0; left--) cans[size++] = is_token ? '*' : text[at];
    }
    return size;
}

int smaller(int one, int other) { return one < other ? one : other; }

int main(void) {
    char first[11002], second[11002];
    int rows = read_cans(first), columns = read_cans(second);
    for (int column = 0; column <= columns; column++) distance[column] = column;
    for (int row = 0; row < rows; row++) {
        int corner = distance[0]++;
        for (int column = 0; column < columns; column++) {
            int differ = first[row] != second[column] && first[row] != '*' && second[column] != '*';
            int by_pairing = corner + differ;
            corner = distance[column + 1];
            distance[column + 1] = smaller(by_pairing, 1 + smaller(corner, distance[column]));
        }
    }
    printf("%d\n", tokens + distance[columns]);
    return 0;
}
