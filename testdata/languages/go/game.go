// Longest common subsequence, with tokens expanded to wildcards.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

func readRow(in *bufio.Reader) (row []byte, tokens int) {
	var line string
	fmt.Fscan(in, &line)
	for _, c := range []byte(line) {
		if c >= 'a' {
			row = append(row, c)
		} else {
			tokens++
			row = append(row, strings.Repeat("?", int(c-'0'))...)
		}
	}
	return row, tokens
}

func main() {
	in := bufio.NewReader(os.Stdin)
	a, tokensA := readRow(in)
	b, tokensB := readRow(in)
	common := make([]int, len(b)+1)
	for _, x := range a {
		diagonal := 0
		for j, y := range b {
			above := common[j+1]
			if x == y || x == '?' || y == '?' {
				common[j+1] = diagonal + 1
			} else if common[j] > above {
				common[j+1] = common[j]
			}
			diagonal = above
		}
	}
	fmt.Println(tokensA + tokensB + len(a) + len(b) - 2*common[len(b)])
}
