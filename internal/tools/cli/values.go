package cli

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/py/text"
)

func switchOn(target *bool) func(string) error {
	return func(s string) (err error) {
		if *target, err = strconv.ParseBool(s); err != nil {
			return errors.New("takes no value")
		}
		return nil
	}
}

func nonEmpty(target *string) func(string) error {
	return func(s string) error {
		if *target = s; s == "" {
			return errors.New("the value is empty")
		}
		return nil
	}
}

func positive[N int | uint64](target *N) func(string) error {
	return func(s string) error {
		n, err := strconv.ParseInt(strings.ReplaceAll(s, "_", ""), 10, 0)
		if err != nil || n < 1 {
			return fmt.Errorf("%q is not a whole number above 0", s)
		}
		*target = N(n)
		return nil
	}
}

func (o *options) setSeed(s string) (err error) {
	if o.config.Runtime.Seed, err = strconv.ParseUint(s, 10, 64); err != nil {
		return fmt.Errorf("%q is not a whole number from 0 up", s)
	}
	return nil
}

func (o *options) setBackend(name string) error {
	if o.cuda = name == "cuda"; !o.cuda && name != "cpu" {
		return fmt.Errorf("there is no back end %q; choose cpu or cuda", name)
	}
	return nil
}

func (o *options) addFault(spec string) error {
	fault, err := acl.ParseFault(spec)
	o.config.Faults = append(o.config.Faults, fault)
	return err
}

func (o *options) setTimeout(s string) (err error) {
	if o.timeout, err = time.ParseDuration(s); err != nil || o.timeout <= 0 {
		return fmt.Errorf("%q is not a length of time, such as 5s or 200ms", s)
	}
	return nil
}

func (o *options) setMaxMemory(s string) error {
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
	o.config.Runtime.MaxMemory = int64(n)
	return nil
}

func (o *options) define(spec string) error {
	name, value, ok := strings.Cut(spec, "=")
	if !ok {
		return fmt.Errorf("%q is not of the form NAME=VALUE", spec)
	}
	if !text.IsIdentifier(name) || parse.IsKeyword(name) {
		return fmt.Errorf("%q is not a name that a script could use", name)
	}
	if o.config.Defines == nil {
		o.config.Defines = map[string]object.Value{}
	}
	o.config.Defines[name] = definedValue(value)
	return nil
}

// definedValue reads the VALUE of -D. Words such as "nan" and "inf" stay strings.
func definedValue(s string) object.Value {
	if len(s) >= 2 && s[0] == s[len(s)-1] && (s[0] == '"' || s[0] == '\'') {
		return object.Str(s[1 : len(s)-1])
	}
	// Go would read 010 as octal, where Python's int() reads ten.
	base := 0
	if regexp.MustCompile(`^[-+]?\d+$`).MatchString(s) {
		base = 10
	}
	if n, ok := new(big.Int).SetString(s, base); ok {
		return starlark.MakeBigInt(n)
	}
	if f, err := strconv.ParseFloat(s, 64); err == nil && strings.Trim(s, "0123456789+-.eE") == "" {
		return object.Float(f)
	}
	return object.Str(s)
}
