package pyacl_test

import (
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/runtime"
)

//go:embed testdata/fuzz.py
var fuzzWorld string

// FuzzCalls runs random sequences of calls. They may fail, deadlock or reach a
// limit, but never panic or hang. Fuzz with -fuzzminimizetime=0, or most of the
// time goes into shrinking inputs that pass.
func FuzzCalls(f *testing.F) {
	random := rand.NewChaCha8([32]byte{})
	for range 100 {
		seed := make([]byte, 400)
		_, _ = random.Read(seed)
		f.Add(seed)
	}
	var shapes []*acl.Func
	for f := range acl.Funcs() {
		if f.Name != "" {
			shapes = append(shapes, f)
		}
		if f.Name != "" && slices.ContainsFunc(f.Params, func(p acl.Param) bool { return p.Name == "stream" }) {
			shapes = append(shapes, f, f, f, f) // calls that queue or wait deserve more turns
		}
	}
	products := product.Names()
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) == 0 || len(data) > 2000 {
			return
		}
		config := runtime.Config{Product: products[int(data[0])%len(products)], Devices: 2, NoCheck: data[0] > 230, MaxMemory: 256 << 20}
		s, err := session.New(session.Config{Runtime: config, MaxSteps: 5_000_000, Record: data[0]%2 == 0})
		if err != nil {
			t.Fatal(err)
		}
		calls := spell(shapes, data[1:])
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // only a hang takes this long
		defer cancel()
		if err := s.Run(ctx, "world.py", []byte(fuzzWorld)); err != nil {
			t.Fatal(s.Traceback(err))
		}
		for _, err := range []error{s.Run(ctx, "calls.py", []byte(calls)), s.Close(ctx)} {
			if ctx.Err() != nil || !acceptable(err) {
				t.Fatalf("%v on %s:\n%s%s", err, config.Product, calls, s.Traceback(err))
			}
		}
	})
}

func acceptable(err error) bool {
	e, ok := errors.AsType[*py.Error](err)
	return err == nil || errors.Is(err, runtime.ErrDeadlock) || ok && (e.Kind == py.Limit || e.Kind == py.Unsupported)
}

// spell reads data as calls: two bytes for the function, and one for each argument.
func spell(shapes []*acl.Func, data []byte) string {
	var b strings.Builder
	for len(data) > 1 {
		shape := shapes[int(binary.BigEndian.Uint16(data))%len(shapes)]
		if data = data[2:]; len(data) < len(shape.Params) {
			break
		}
		fmt.Fprintf(&b, "call(%s, %q.split(', '), [", shape.Name, strings.Join(shape.ResultNames(), ", "))
		for i, p := range shape.Params {
			fmt.Fprintf(&b, "(%q, %d), ", p.Name, data[i])
		}
		b.WriteString("])\n")
		data = data[len(shape.Params):]
	}
	return b.String()
}
