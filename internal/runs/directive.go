package runs

import "strings"

// Directive returns the words that follow "aclsh: VERB" in a comment, up to a "#"
// or a "--" that starts a remark.
func Directive(verb, comment string) []string {
	_, text, found := strings.Cut(comment, "aclsh:")
	if !found {
		return nil
	}
	text, _, _ = strings.Cut(text, "#")
	text, _, _ = strings.Cut(text, "--")
	words := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(words) == 0 || words[0] != verb {
		return nil
	}
	return words[1:]
}
