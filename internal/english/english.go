// Package english words the parts of messages that every layer needs.
package english

import (
	"fmt"
	"strings"
)

// Count returns n and a noun that agrees with it, as in "1 byte" or "2 copies".
func Count[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "y"):
		return fmt.Sprintf("%d %sies", n, noun[:len(noun)-1])
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
