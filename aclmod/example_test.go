package aclmod_test

import (
	"fmt"
	"log"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/aclmod"
	"github.com/aclsh/aclsh/runtime"
)

// A stock Starlark interpreter runs a script that forgets to synchronize.
func Example() {
	const script = `
dev, _ = acl.rt.malloc(8, ACL_MEM_MALLOC_HUGE_FIRST)
aclx.write(dev, ACL_INT32, [1, 2])
acl.rt.memset_async(dev, 8, 0, 8, 0)
print(aclx.read(dev, ACL_INT32, 2))
acl.rt.synchronize_stream(0)
print(aclx.read(dev, ACL_INT32, 2))
acl.rt.free(dev)
`
	sys, err := runtime.New(runtime.Config{})
	if err != nil {
		log.Fatal(err)
	}
	thread := &starlark.Thread{Print: func(_ *starlark.Thread, text string) { fmt.Println(text) }}
	if _, err := starlark.ExecFileOptions(&syntax.FileOptions{}, thread, "job.star", script, aclmod.New(sys)); err != nil {
		log.Fatal(err)
	}
	if err := sys.Close(); err != nil {
		log.Fatal(err)
	}
	for _, f := range sys.Findings() {
		fmt.Printf("%s:%d: %s\n", f.File, f.Line, f.Kind)
	}
	// Output:
	// [1, 2]
	// [0, 0]
	// job.star:5: race
}
