// Package english words the parts of messages that every layer needs.
package english

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Count returns n and a noun that agrees with it, as in "1 byte" or "2 sets of attributes".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %s", n, plural(noun))
}

func plural(noun string) string {
	if head, rest, found := strings.Cut(noun, " of "); found {
		return plural(head) + " of " + rest
	}
	endsWith := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(e string) bool { return strings.HasSuffix(noun, e) })
	}
	switch {
	case endsWith("s", "x", "ch", "sh"):
		return noun + "es"
	case endsWith("y") && !endsWith("ay", "ey", "oy"):
		return strings.TrimSuffix(noun, "y") + "ies"
	}
	return noun + "s"
}

// Article returns a noun with "a" or "an" before it.
func Article(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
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

// ShortSize is Size for a column of figures: three digits, and a symbol for bytes too.
func ShortSize(n int64) string { return scaled(float64(n), 1024, "B", "KiB", "MiB", "GiB", "TiB") }

// ShortTime gives a length of time in the same way.
func ShortTime(d time.Duration) string { return scaled(float64(d), 1000, "ns", "us", "ms", "s") }

// scaled writes v with three digits, in the largest of units that keeps it from 1 up.
func scaled(v, factor float64, units ...string) string {
	for len(units) > 1 && v >= factor-0.5 {
		v, units = v/factor, units[1:]
	}
	if v >= 999.5 {
		return fmt.Sprintf("%.0f %s", v, units[0])
	}
	return fmt.Sprintf("%.3g %s", v, units[0])
}
