// Longest common subsequence, with tokens expanded to wildcards.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

static std::string read_row(int &tokens) {
    std::string line, row;
    std::cin >> line;
    for (char c : line) {
        if (c >= 'a') {
            row += c;
        } else {
            tokens++;
            row.append(c - '0', '?');
        }
    }
    return row;
}

int main() {
    int tokens = 0;
    const std::string a = read_row(tokens);
    const std::string b = read_row(tokens);
    std::vector<int> before(b.size() + 1), now(b.size() + 1);
    for (char x : a) {
        for (std::size_t j = 0; j < b.size(); j++) {
            bool match = x == b[j] || x == '?' || b[j] == '?';
            now[j + 1] = match ? before[j] + 1 : std::max(before[j + 1], now[j]);
        }
        before.swap(now);
    }
    std::cout << tokens + a.size() + b.size() - 2 * before.back() << '\n';
}
