package pyacl_test

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/pyacl"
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
	shapes, products := pyacl.Shapes(), product.Names()
	for i := 0; len(shapes) < 256; i++ { // the spare byte values go to calls that queue or wait
		if slices.Contains(shapes[i].Params, "stream") {
			shapes = append(shapes, shapes[i])
		}
	}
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

// spell reads data as calls: one byte for the function, and one for each argument.
func spell(shapes []pyacl.Shape, data []byte) string {
	var b strings.Builder
	for len(data) > 0 {
		shape := shapes[data[0]]
		if data = data[1:]; len(data) < len(shape.Params) {
			break
		}
		fmt.Fprintf(&b, "call(%s, %q.split(', '), [", shape.Name, shape.Returns)
		for i, name := range shape.Params {
			fmt.Fprintf(&b, "(%q, %d), ", name, data[i])
		}
		b.WriteString("])\n")
		data = data[len(shape.Params):]
	}
	return b.String()
}
