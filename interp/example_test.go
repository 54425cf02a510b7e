package interp_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/aclsh/aclsh/interp"
)

func open(config interp.Config) (in *interp.Interpreter, done func()) {
	in, err := interp.New(config)
	must(err)
	return in, func() { must(in.Close()) }
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	ctx := context.Background()
	in, done := open(interp.Config{Stdout: os.Stdout, Globals: map[string]any{"n": 4}})
	defer done()

	must(in.Run(ctx, "job.py", []byte(`
def step(i, label):
    return {"label": label, "squares": [k * k for k in range(i, n)]}
print(acl.rt.get_device_count())
`)))
	fmt.Println(in.Eval(ctx, "n * 2"))
	fmt.Println(in.Call(ctx, "step", 1, "x"))
	// Output:
	// (2, 0)
	// 8 <nil>
	// map[label:x squares:[1 4 9]] <nil>
}

func ExampleConfig_modules() {
	in, done := open(interp.Config{
		Stdout: os.Stdout,
		Modules: map[string]map[string]any{"store": {
			"get": func(key string) ([]byte, error) {
				if key != "weights" {
					return nil, fmt.Errorf("no such key: %s", key)
				}
				return []byte{1, 2}, nil
			},
		}},
	})
	defer done()

	must(in.Run(context.Background(), "job.py", []byte(`
import store
print(store.get("weights"))
try:
    store.get("bias")
except RuntimeError as e:
    print(e)
`)))
	// Output:
	// b'\x01\x02'
	// no such key: bias
}

func ExampleInterpreter_Runtime() {
	ctx := context.Background()
	in, done := open(interp.Config{})
	defer done()
	must(in.Run(ctx, "job.py", []byte(`
def double(ptr, size):
    acl.rt.reduce_async(ptr, ptr, size, ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, ACL_INT8, 0, 0)
    acl.rt.synchronize_stream(0)
`)))

	devices, data := in.Runtime(), []byte{1, 2, 3, 4}
	ptr, err := devices.Malloc(len(data))
	must(err)
	must(devices.Write(ptr, data))
	_, err = in.Call(ctx, "double", ptr, len(data))
	must(err)
	must(devices.Read(data, ptr))
	must(devices.Free(ptr))
	fmt.Printf("%d\n", data)
	// Output: [2 4 6 8]
}

func ExampleInterpreter_Findings() {
	in, done := open(interp.Config{})
	must(in.Run(context.Background(), "job.py", []byte(`dev, ret = acl.rt.malloc(64, 0)
acl.rt.memset_async(dev, 64, 0, 64, 0)
aclx.read(dev, ACL_INT8, 1)
acl.rt.synchronize_stream(0)
`)))
	done()
	for _, f := range in.Findings() {
		fmt.Println(f.Line, f.Severity, f.Kind)
	}
	// Output:
	// 3 error race
	// 1 warning leak
}

func ExampleError() {
	in, done := open(interp.Config{})
	defer done()
	err := in.Run(context.Background(), "job.py", []byte("def check(n):\n    raise ValueError(n)\ncheck(3)\n"))
	if e, ok := errors.AsType[*interp.Error](err); ok {
		fmt.Println(e.Kind, e.Type, e.Line)
		fmt.Print(e.Traceback)
	}
	// Output:
	// exception ValueError 2
	// Traceback (most recent call last):
	//   File "job.py", line 3, in <module>
	//     check(3)
	//   File "job.py", line 2, in check
	//     raise ValueError(n)
	// ValueError: 3
}
