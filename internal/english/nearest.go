package english

import "strings"

const longestName = 60 // that gets or is a suggestion

// Nearest returns the candidate of which name is most likely a misspelling, or "".
func Nearest(name string, candidates []string) string {
	best, bestCost := "", len(name)*2
	for _, c := range candidates {
		if c == name || len(c) > longestName || len(name) > longestName {
			continue
		}
		if cost := editCost(name, c); cost < bestCost && cost <= (len(name)+len(c)+3)/3 {
			best, bestCost = c, cost
		}
	}
	return best
}

// editCost is an edit distance in which a change of case costs 1, and any other
// edit 2, swapping two neighbours included.
func editCost(a, b string) int {
	var cost [longestName + 1][longestName + 1]uint8
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			if i == 0 || j == 0 {
				cost[i][j] = uint8(2 * (i + j))
				continue
			}
			change := uint8(2)
			if a[i-1] == b[j-1] {
				change = 0
			} else if strings.EqualFold(a[i-1:i], b[j-1:j]) {
				change = 1
			}
			cost[i][j] = min(cost[i-1][j-1]+change, cost[i-1][j]+2, cost[i][j-1]+2)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				cost[i][j] = min(cost[i][j], cost[i-2][j-2]+2)
			}
		}
	}
	return int(cost[len(a)][len(b)])
}
