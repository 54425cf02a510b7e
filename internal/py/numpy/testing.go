package numpy

// This file is numpy.testing.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

func testingFunctions() []function {
	const options = "err_msg='', verbose=True, *, strict=False)"
	equal := func(c *call) value {
		return c.assertAll("Arrays are not equal", func(x, y *array) *array { return same(x, y, true) })
	}
	almost := func(decimals int) func(*call) value {
		return func(c *call) value {
			places := c.int("decimal", decimals)
			return c.assertAll(fmt.Sprintf("Arrays are not almost equal to %d decimals", places), func(x, y *array) *array {
				gap := distance(x, y.To(y.Type.MeanType()))
				return ndarray.LogicalOr.Apply(ndarray.Less.Apply(gap, c.constant(1.5*math.Pow10(-places), gap.Type)), same(x, y, true))
			})
		}
	}
	return []function{
		{"assert_array_equal(actual, desired, " + options, equal},
		{"assert_equal(actual, desired, " + options, func(c *call) value {
			if isOperand(c.args[0]) && isOperand(c.args[1]) {
				return equal(c)
			}
			if !must(c.m.Equal(c.args[0], c.args[1])) {
				c.failAssertion("Items are not equal:", "")
			}
			return object.None
		}},
		{"assert_allclose(actual, desired, rtol=1e-07, atol=0, equal_nan=True, " + options, func(c *call) value {
			rtol, atol := c.float("rtol", 1e-7), c.float("atol", 0)
			return c.assertAll(fmt.Sprintf("Not equal to tolerance rtol=%.6g, atol=%.6g", rtol, atol), func(x, y *array) *array {
				return c.close(&Array{nd: x}, &Array{nd: y}, rtol, atol, c.flag("equal_nan", true))
			})
		}},
		{"assert_almost_equal(actual, desired, decimal=7, " + options, almost(7)},
		{"assert_array_almost_equal(actual, desired, decimal=6, " + options, almost(6)},
		{"assert_array_less(x, y, " + options, func(c *call) value {
			return c.assertAll("Arrays are not strictly ordered `x < y`", func(x, y *array) *array { return ndarray.Less.Apply(x, y) })
		}},
	}
}

// distance is |x - y|, without the wrapping of unsigned integers.
func distance(x, y *array) *array {
	if ndarray.Promote(x.Type, y.Type) == ndarray.Bool {
		return ndarray.NotEqual.Apply(x, y)
	}
	return ndarray.Subtract.Apply(ndarray.Maximum.Apply(x, y), ndarray.Minimum.Apply(x, y))
}

// assertAll raises AssertionError unless passes holds for each pair of elements.
func (c *call) assertAll(header string, passes func(x, y *array) *array) value {
	x, y, strict := c.input(), c.toArray(c.args[1]), c.flag("strict", false)
	if !slices.Equal(x.Shape, y.Shape) && (strict || x.Dims() > 0 && y.Dims() > 0) {
		c.failAssertion(header, fmt.Sprintf("\n(shapes %s, %s mismatch)", ndarray.ShapeString(x.Shape), ndarray.ShapeString(y.Shape)))
	}
	if strict && x.Type != y.Type {
		c.failAssertion(header, fmt.Sprintf("\n(dtypes %s, %s mismatch)", x.Type, y.Type))
	}
	if wrong := ndarray.Invert.Apply(passes(x, y)); anyOf(wrong) {
		c.failAssertion(header, "\n"+c.mismatches(x.Stretch(wrong.Shape), y.Stretch(wrong.Shape), wrong))
	}
	return object.None
}

func (c *call) mismatches(x, y, wrong *array) string {
	const shown = 5
	places := ints(wrong.FlatNonzero())
	lines := []string{fmt.Sprintf("Mismatched elements: %d / %d (%.3g%%)", len(places), wrong.Size(), 100*float64(len(places))/float64(wrong.Size()))}
	if wrong.Dims() > 0 {
		switch {
		case len(places) == 1:
			lines = append(lines, "Mismatch at index:")
		case len(places) <= shown:
			lines = append(lines, "Mismatch at indices:")
		default:
			lines = append(lines, fmt.Sprintf("First %d mismatches are at indices:", shown))
		}
		for _, i := range places[:min(len(places), shown)] {
			index := strings.ReplaceAll(fmt.Sprint(unravel(i, wrong.Shape)), " ", ", ")
			lines = append(lines, fmt.Sprintf(" %s: %s (ACTUAL), %s (DESIRED)", index, must(c.m.Format(plain(x.Flat(i)), "")), must(c.m.Format(plain(y.Flat(i)), ""))))
		}
	}
	x, y = x.Get(wrong), y.Get(wrong)
	gap := distance(x, y)
	for i, errors := range []*array{gap, ndarray.Divide.Apply(gap, ndarray.Absolute.Apply(y)).Get(y.To(ndarray.Bool))} {
		worst := "inf"
		if errors.Size() > 0 {
			worst = c.printOptions().Format(ndarray.FromScalar(c.host, foldAll(ndarray.Maximum, errors, errors.Type)), " ", 0)
		}
		lines = append(lines, "Max "+[...]string{"absolute", "relative"}[i]+" difference among violations: "+worst)
	}
	return strings.Join(lines, "\n")
}

func (c *call) failAssertion(header, details string) {
	const mostLines = 3
	note := optional(c, "err_msg", "", c.m.Str)
	message := "\n" + header + "\n" + note + details
	if details == "" && note == "" {
		message = "\n" + header
	}
	for i, label := range []string{"ACTUAL", "DESIRED"} {
		shown := must(c.m.Repr(c.args[i]))
		if details != "" {
			o := c.printOptions()
			o.Precision = c.int("decimal", 6)
			shown = o.Repr(c.toArray(c.args[i]))
		}
		if lines := strings.Split(shown, "\n"); len(lines) > mostLines+1 {
			shown = strings.Join(lines[:mostLines], "\n") + "..."
		}
		if c.flag("verbose", true) {
			message += "\n " + label + ": " + shown
		}
	}
	raise(object.AssertionError, "%s", message)
}
