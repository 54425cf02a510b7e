package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/aclsh/aclsh/internal/model/engine"
	"github.com/aclsh/aclsh/internal/model/onnx"
)

// A Source is an open ONNX file, with its external data.
type Source struct {
	*onnx.Model
	files    []*os.File
	external map[string]*io.SectionReader
}

// OpenSource reads an ONNX file. The caller closes the result.
func OpenSource(open func(string) (*os.File, error), path string) (*Source, error) {
	file, content, err := openRegular(open, path)
	if err != nil {
		return nil, err
	}
	s := &Source{files: []*os.File{file}, external: map[string]*io.SectionReader{}}
	if s.Model, err = onnx.Read(content, s.openExternal); err != nil {
		s.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// openExternal opens a file in the model's folder, which neither ".." nor a link can leave.
func (s *Source) openExternal(location string) (*io.SectionReader, error) {
	if content := s.external[location]; content != nil {
		return content, nil
	}
	folder, _ := filepath.Split(s.files[0].Name())
	root, err := os.OpenRoot(folder + ".")
	if err != nil {
		return nil, err
	}
	defer root.Close() //nolint:errcheck // only read
	// Opening a pipe would wait for a writer.
	if info, err := root.Stat(location); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", location)
	}
	file, content, err := openRegular(root.Open, location)
	if err == nil {
		s.files, s.external[location] = append(s.files, file), content
	}
	return content, err
}

// Close closes the files.
func (s *Source) Close() {
	for _, file := range s.files {
		_ = file.Close() // it was only read
	}
}

const (
	// largestWhole is the most data that goes to the engine through memory by
	// choice, since it is held three times over while it loads.
	largestWhole = 32 << 20
	// largestMessage is the most that can, within protobuf's limit of 2 GiB.
	largestMessage = 1900 << 20
	graphFile      = "graph.onnx"
)

// NewSession hands a graph to the engine, which never sees a path that a model
// supplied. A large one goes through a private temporary copy that the engine
// maps, so that its weights are in memory about once.
func NewSession(e engine.Engine, graph *onnx.Model) (engine.Session, error) {
	if graph.DataSize() <= largestWhole {
		return loadWhole(e, graph)
	}
	folder, err := os.MkdirTemp("", "aclsh-model-")
	if err == nil {
		defer os.RemoveAll(folder) //nolint:errcheck // Windows refuses while the weights are mapped, so Close tries again
		err = writeSplit(graph, folder)
	}
	switch {
	case err != nil && graph.DataSize() < largestMessage: // a container's temporary folder may be small or read-only
		return loadWhole(e, graph)
	case err != nil:
		return nil, fmt.Errorf("its weights cannot be copied to the temporary folder: %w", err)
	}
	session, err := e.LoadFile(filepath.Join(folder, graphFile))
	if err != nil {
		return nil, refusal(e, err)
	}
	return mappedSession{session, folder}, nil
}

func loadWhole(e engine.Engine, graph *onnx.Model) (engine.Session, error) {
	whole, err := graph.Whole()
	if err != nil {
		return nil, err
	}
	session, err := e.Load(whole)
	if err != nil {
		return nil, refusal(e, err)
	}
	return session, nil
}

// A LacksOperator error says that the engine does not have one of a graph's operators.
// The graph may still be right, since the vendor's atc has operators of its own.
type LacksOperator struct{ engine.Absent }

// operatorComplaints are the words around an operator's name in ONNX Runtime's errors.
var operatorComplaints = [...]struct{ before, after string }{
	{"No Op registered for ", " with domain_version"},
	{"Fatal error: ", "(-1) is not a registered function/op"},
}

func refusal(e engine.Engine, err error) error {
	for _, words := range operatorComplaints {
		_, rest, _ := strings.Cut(err.Error(), words.before)
		if name, _, found := strings.Cut(rest, words.after); found {
			return &LacksOperator{engine.Absent{
				Cause: fmt.Sprintf("%s does not have the operator %s", e.Name(), name),
				Hint:  "choose the outputs with `aclsh model declare` or aclx.model_outputs",
			}}
		}
	}
	return fmt.Errorf("%s refuses it: %w", e.Name(), err)
}

func writeSplit(graph *onnx.Model, folder string) error {
	split, err := graph.Split()
	if err != nil {
		return err
	}
	return errors.Join(
		create(filepath.Join(folder, graphFile), bytes.NewReader(split.Graph)),
		create(filepath.Join(folder, onnx.WeightsFile), split.Weights))
}

func create(path string, content io.Reader) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	// Hiding both sides' shortcuts makes the copy use this buffer and not a small one.
	_, err = io.CopyBuffer(struct{ io.Writer }{file}, struct{ io.Reader }{content}, make([]byte, 1<<20))
	return errors.Join(err, file.Close())
}

type mappedSession struct {
	engine.Session
	folder string
}

func (s mappedSession) Close() {
	s.Session.Close()
	_ = os.RemoveAll(s.folder) // there is nobody to tell
}
