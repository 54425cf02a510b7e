package object

import "github.com/aclsh/aclsh/internal/english"

// DidYouMean returns ". Did you mean: 'x'?" for the candidate nearest to name,
// or "" if none is near.
func DidYouMean(name string, candidates []string) string {
	best := english.Nearest(name, candidates)
	if best == "" {
		return ""
	}
	return ". Did you mean: '" + best + "'?"
}
