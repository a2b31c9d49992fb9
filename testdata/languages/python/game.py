# Bit-parallel longest common subsequence, with one big integer as the table row.
def expand(line):
    return "".join("?" * int(c) if c.isdigit() else c for c in line)


def common_length(a, b):
    masks = {
        x: sum(1 << j for j, y in enumerate(b) if x == y or "?" in (x, y))
        for x in set(a)
    }
    row = ones = (1 << len(b)) - 1
    for x in a:
        matched = row & masks[x]
        row = ((row + matched) | (row - matched)) & ones
    return len(b) - bin(row).count("1")


first, second = input(), input()
tokens = sum(c.isdigit() for c in first + second)
a, b = expand(first), expand(second)
print(tokens + len(a) + len(b) - 2 * common_length(a, b))
