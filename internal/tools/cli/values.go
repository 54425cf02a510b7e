package cli

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/py/text"
)

func (o *options) setBackend(name string) error {
	if o.cuda = name == "cuda"; !o.cuda && name != "cpu" {
		return fmt.Errorf("there is no back end %q; choose cpu or cuda", name)
	}
	return nil
}

func (o *options) setTimeout(s string) (err error) {
	if o.timeout, err = time.ParseDuration(s); err != nil || o.timeout <= 0 {
		return fmt.Errorf("%q is not a length of time, such as 5s or 200ms", s)
	}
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
