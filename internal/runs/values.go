package runs

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// SwitchOn reads a flag that has no operand.
func SwitchOn(target *bool) func(string) error {
	return func(s string) (err error) {
		if *target, err = strconv.ParseBool(s); err != nil {
			return errors.New("takes no value")
		}
		return nil
	}
}

// NonEmpty reads any text but the empty one.
func NonEmpty(target *string) func(string) error {
	return func(s string) error {
		if *target = s; s == "" {
			return errors.New("the value is empty")
		}
		return nil
	}
}

// Positive reads a whole number above 0.
func Positive[N int | uint64](target *N) func(string) error {
	return func(s string) error {
		n, err := strconv.ParseInt(strings.ReplaceAll(s, "_", ""), 10, 0)
		if err != nil || n < 1 {
			return fmt.Errorf("%q is not a whole number above 0", s)
		}
		*target = N(n)
		return nil
	}
}

func size(target *int64) func(string) error {
	return func(s string) error {
		units := map[string]float64{
			"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12,
			"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40,
			"kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40,
		}
		digits := strings.TrimRightFunc(s, unicode.IsLetter)
		n, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		if n *= units[strings.ToLower(s[len(digits):])]; err != nil || !(n >= 1 && n < math.MaxInt64) {
			return fmt.Errorf("%q is not a size, such as 512MiB or 2GB", s)
		}
		*target = int64(n)
		return nil
	}
}
