package aclmod_test

import (
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/aclmod"
	"github.com/aclsh/aclsh/runtime"
)

func TestTheHostsLimitsReachThreads(t *testing.T) {
	const setup = `
def spin():
    cancel()
    while True: pass
def serve():
    cancel()
    while True: acl.rt.process_report(1)
def nest():
    acl.util.stop_thread(acl.util.start_thread(spin, None)[0])
`
	for _, script := range []string{
		"acl.util.stop_thread(acl.util.start_thread(spin, None)[0])",
		"acl.util.stop_thread(acl.util.start_thread(nest, None)[0])",
		"acl.rt.subscribe_report(acl.util.start_thread(serve, None)[0], 0)\nacl.rt.launch_callback(lambda _: spin(), 0, 1, 0)\nacl.rt.synchronize_stream(0)",
	} {
		for _, reason := range []string{"too many steps", "by the host"} {
			sys, err := runtime.New(runtime.Config{})
			if err != nil {
				t.Fatal(err)
			}
			thread, names := new(starlark.Thread), aclmod.New(sys)
			names["cancel"] = starlark.NewBuiltin("cancel", func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
				if reason == "by the host" {
					thread.Cancel(reason)
				}
				return starlark.None, nil
			})
			if reason == "too many steps" {
				thread.SetMaxExecutionSteps(10_000)
			}
			_, err = starlark.ExecFileOptions(&syntax.FileOptions{While: true}, thread, "t.star", setup+script, names)
			if err == nil || !strings.Contains(err.Error(), "cancelled: "+reason) {
				t.Errorf("%s\nwant %q, got %v", script, reason, err)
			}
			if err := sys.Sleep(1); err != nil || len(sys.Findings()) > 0 {
				t.Errorf("%s\nafterwards: %v, %v", script, err, sys.Findings())
			}
			if err := sys.Close(); err != nil {
				t.Error(err)
			}
		}
	}
}
