// Package engine is the socket for whatever computes a model's results. Package
// runtime/onnxruntime plugs into it, so that only programs that import that
// package link a loader of shared libraries.
package engine

import (
	"os"

	"github.com/aclsh/aclsh/internal/model/onnx"
)

// An Engine runs ONNX models.
type Engine interface {
	// Name gives its name and version.
	Name() string
	// Load loads a model that names no other file, and does not keep the bytes.
	Load(model []byte) (Session, error)
	// LoadFile loads a model and its external data. The files may be removed afterwards.
	LoadFile(path string) (Session, error)
}

// A Session is a loaded model.
type Session interface {
	// Outputs returns the types and shapes that the engine has inferred.
	Outputs() ([]onnx.Value, error)
	// Run computes the named outputs and passes them to use, after which their
	// Data is invalid. It calls poll now and then, and an error from it ends the run.
	Run(inputs []Tensor, outputs []string, poll func() error, use func([]Tensor) error) error
	Close()
}

// A Tensor is an input or a result.
type Tensor struct {
	Name string
	Elem onnx.Elem
	Dims []int64
	Data []byte
}

// Variable is the environment variable that names ONNX Runtime's library, or says "none".
const Variable = "ACLSH_ONNXRUNTIME"

// An Absent error says why there is no engine. Any other error from Open
// means that the user named a library that does not work.
type Absent struct{ Cause, Hint string }

func (a *Absent) Error() string { return a.Cause }

var open func() (Engine, error)

// Register sets what Open calls. It is for an init function.
func Register(f func() (Engine, error)) { open = f }

// Open returns the engine.
func Open() (Engine, error) {
	switch {
	case os.Getenv(Variable) == "none":
		return nil, &Absent{Variable + " is none", "unset " + Variable + " to get real results"}
	case open == nil:
		return nil, &Absent{
			"this program was built without ONNX Runtime's loader",
			`import _ "github.com/aclsh/aclsh/runtime/onnxruntime", and build without -tags nocuda`,
		}
	}
	return open()
}
