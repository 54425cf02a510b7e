package numpy

// This file has the print options and the other settings.

import (
	"strings"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

// settings is the module's state in one interpreter.
type settings struct {
	print  *ndarray.PrintOptions // or nil for the defaults
	random *generator            // behind the functions of numpy.random, or nil before the first
	// unseeded counts the generators made without a seed, so that each differs
	// from the others but not from run to run.
	unseeded uint32
}

func (h host) settings() *settings { return object.State[settings](h.m) }

func (h host) printOptions() ndarray.PrintOptions {
	if o := h.settings().print; o != nil {
		return *o
	}
	return ndarray.DefaultPrintOptions()
}

// options returns the current print options, changed as the arguments say.
func (c *call) options() *ndarray.PrintOptions {
	const most = 1 << 40 // stands for numpy.inf and sys.maxsize
	o := c.printOptions()
	for name, option := range map[string]*int{"precision": &o.Precision, "threshold": &o.Threshold, "edgeitems": &o.EdgeItems, "linewidth": &o.LineWidth} {
		if f := c.float(name, float64(*option)); f < most {
			*option = int(max(f, 0))
		} else {
			*option = most
		}
	}
	o.LineWidth = c.int("max_line_width", o.LineWidth)
	o.Suppress = c.flag("suppress", c.flag("suppress_small", o.Suppress))
	return &o
}

func printFunctions() []function {
	const (
		options = "(precision=None, threshold=None, edgeitems=None, linewidth=None, suppress=None, " +
			"nanstr=?, infstr=?, formatter=?, sign=?, floatmode=?, *, legacy=?)"
		brief  = "(a, max_line_width=None, precision=None, suppress_small=None"
		errors = "all=None, divide=None, over=None, under=None, invalid=None)"
	)
	// No operation warns about floating-point errors, so only a request to raise would matter.
	quiet := func(c *call) {
		for _, name := range c.names {
			c.only(name, "ignore", "warn")
		}
	}
	return []function{
		{"set_printoptions" + options, func(c *call) value {
			c.settings().print = c.options()
			return object.None
		}},
		{"printoptions" + options, func(c *call) value { return &scope{print: c.options()} }},
		{"array_str" + brief + ")", func(c *call) value { return object.Str(c.options().Str(c.input())) }},
		{"array_repr" + brief + ")", func(c *call) value { return object.Str(c.options().Repr(c.input())) }},
		{"array2string" + brief + ", separator=' ', prefix='', *, formatter=?, threshold=None, edgeitems=None, sign=?, floatmode=?, suffix='')",
			func(c *call) value {
				o := c.options()
				o.LineWidth -= len(c.text("suffix", ""))
				return object.Str(o.Format(c.input(), c.text("separator", " "), len(c.text("prefix", ""))))
			}},
		{"errstate(*, " + errors, func(c *call) value {
			quiet(c)
			return &scope{print: c.settings().print}
		}},
		{"seterr(" + errors, func(c *call) value {
			quiet(c)
			old := object.NewDict()
			for name := range strings.FieldsSeq("divide over under invalid") {
				old.SetStr(name, object.Str("ignore"))
			}
			return old
		}},
	}
}

// A scope is a context manager that swaps print options in and out.
type scope struct {
	object.Base
	print *ndarray.PrintOptions
}

var scopeType = object.NewType("numpy.printoptions")

func (*scope) Class() *object.Type { return scopeType }

func init() {
	swap := func(c *call) value {
		s, current := c.args[0].(*scope), c.settings()
		s.print, current.print = current.print, s.print
		return object.None
	}
	object.Define(scopeType, func() object.Spec[*scope] {
		return object.Spec[*scope]{Methods: methods[*scope](builtins([]function{{"__enter__(self)", swap}, {"__exit__(self, *error)", swap}}))}
	})
}
