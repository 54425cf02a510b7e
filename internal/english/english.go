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

// Size gives a size in the largest unit that keeps it readable.
func Size(n int64) string {
	if n < 10<<10 {
		return Count(n, "byte")
	}
	size, unit := float64(n)/1024, 0
	for ; size >= 1024; unit++ {
		size /= 1024
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", size), ".0") + " " + "KMGTPE"[unit:unit+1] + "iB"
}
