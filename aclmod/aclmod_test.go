package aclmod_test

import (
	"fmt"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/aclmod"
	"github.com/aclsh/aclsh/runtime"
)

// exec returns what a script prints, then its error and its findings.
func exec(t *testing.T, config runtime.Config, script string) string {
	t.Helper()
	sys, err := runtime.New(config)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	thread := &starlark.Thread{Print: func(_ *starlark.Thread, text string) { fmt.Fprintln(&out, text) }}
	options := &syntax.FileOptions{While: true, TopLevelControl: true, GlobalReassign: true}
	if _, err := starlark.ExecFileOptions(options, thread, "t.star", script, aclmod.New(sys)); err != nil {
		fmt.Fprintln(&out, err)
	}
	if err := sys.Close(); err != nil {
		t.Error(err)
	}
	for _, f := range sys.Findings() {
		fmt.Fprintln(&out, f, f.Callers)
	}
	return out.String()
}

func TestStockHost(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"stock values": {`
data = b"abc"
ptr = acl.util.bytes_to_ptr(data)
acl.rt.memset(ptr, 1, 120, 1)
print([data, acl.util.ptr_to_bytes(acl.util.bytes_to_ptr(data), 3), acl.rt.pointer_get_attributes(ptr)[0]["location"]])`,
			`[b"abc", b"xbc", {"id": 0, "type": 2}]`},
		"callbacks": {`
seen = []
def serve():
    while not seen:
        acl.rt.process_report(10)
thread, _ = acl.util.start_thread(serve, None)
acl.rt.subscribe_report(thread, 0)
acl.rt.launch_callback(seen.append, 42, 1, 0)
print(acl.rt.synchronize_stream(0), acl.util.stop_thread(thread), seen)`, "0 0 [42]"},
		"names and callers": {`
def release(block):
    acl.rt.free(block)
dev, _ = acl.rt.malloc(8, 0)
acl.rt.memset_async(dev, 8, 0, 8, 0)
release(dev)`, "`block`"},
		"forwarding helpers": {`
def check(fn, *args):
    return fn(*args)
def release(block):
    __tracebackhide__ = True
    check(acl.rt.free, block)
dev, _ = acl.rt.malloc(8, 0)
acl.rt.memset_async(dev, 8, 0, 8, 0)
release(dev)`, "t.star:9: error: free-in-flight: `dev`"},
		"a thread that fails": {`acl.util.stop_thread(acl.util.start_thread(fail, "boom")[0])`, "raised fail: boom"},
		"findings":            {"acl.rt.free(0)\nprint(aclx.findings()[0].code)", "100000\nt.star:1: warning: failed-call"},
		"type errors":         {"acl.rt.malloc(1 / 2, 0)", "TypeError: acl.rt.malloc args parse failed"},
		"probing":             {`print(hasattr(acl, "prof"), hasattr(acl.rt, "memcpy"))`, "False True"},
		"what is lacking":     {"acl.prof", "aclsh does not support acl.prof"},
		"logs":                {`acl.app_log(ACL_INFO, "hello")`, "[INFO] APP: hello"},
		"no files":            {`print(acl.init("/"))`, "100003"},
		"no kernels":          {"aclx.launch(len, 1, [], 0)", "a kernel must be"},
		"no arrays":           {"acl.util.ptr_to_numpy(64, (1,), 2)", "no numpy"},
	} {
		if got := exec(t, runtime.Config{}, c.script); !strings.Contains(got, c.want) {
			t.Errorf("%s: want %q in:\n%s", name, c.want, got)
		}
	}
}

func TestStrictSystemHasNoConstants(t *testing.T) {
	if got := exec(t, runtime.Config{Strict: true}, "acl.rt.free(NULL)"); !strings.Contains(got, "undefined: NULL") {
		t.Errorf("got %s", got)
	}
}
