// Package onnxruntime gives models real results. Import it for its effect:
//
//	import _ "github.com/aclsh/aclsh/runtime/onnxruntime"
//
// It loads ONNX Runtime's shared library when the first model needs it, and
// needs no cgo. Without this package, or without the library, a model's outputs
// are zeros and a stand-in finding says so. docs/models.md says where the
// library is looked for.
//
//	find.go            the places to look
//	library_*.go       each system's loader
//	api_unsafe.go      the table of C functions
//	session_unsafe.go  loading and running a model
package onnxruntime

import (
	"fmt"
	"os"
	"sync"

	"github.com/aclsh/aclsh/internal/model/engine"
)

func init() { engine.Register(open) }

// loaded holds the library, which is never unloaded. A failure is not kept, since the environment may change.
var loaded struct {
	sync.Mutex
	library *library
}

func open() (engine.Engine, error) {
	loaded.Lock()
	defer loaded.Unlock()
	if loaded.library == nil {
		var err error
		if loaded.library, err = find(); err != nil {
			return nil, err
		}
	}
	return loaded.library, nil
}

func find() (*library, error) {
	if path := os.Getenv(engine.Variable); path != "" {
		l, err := load(path)
		if err != nil {
			return nil, fmt.Errorf("the library that %s names cannot be used: %w", engine.Variable, err)
		}
		return l, nil
	}
	absent := &engine.Absent{
		Cause: "ONNX Runtime was not found",
		Hint:  "run `pip install onnxruntime`, or set " + engine.Variable + " to the path of its library",
	}
	for _, path := range inEnvironments() {
		l, err := load(path)
		if err == nil {
			return l, nil
		}
		absent.Cause = fmt.Sprintf("ONNX Runtime cannot be used (%v)", err)
	}
	for _, name := range loaderNames() {
		if l, err := load(name); err == nil {
			return l, nil
		}
	}
	return nil, absent
}
