package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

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

// largestWhole is the most data that goes to the engine through memory, where it
// is held three times over while it loads.
var largestWhole int64 = 32 << 20

// NewSession hands a graph to the engine, which never sees a path that a model
// supplied. A large one goes through a private temporary copy that the engine
// maps, so that its weights are in memory about once.
func NewSession(e engine.Engine, graph *onnx.Model) (engine.Session, error) {
	if graph.DataSize() <= largestWhole {
		whole, err := graph.Whole()
		if err != nil {
			return nil, err
		}
		return refused(e)(e.Load(whole))
	}
	split, err := graph.Split()
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "aclsh-model-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // Windows refuses while the weights are mapped, so Close tries again
	path := filepath.Join(folder, "graph.onnx")
	if err := errors.Join(create(path, bytes.NewReader(split.Graph)), create(filepath.Join(folder, onnx.WeightsFile), split.Weights)); err != nil {
		return nil, fmt.Errorf("its weights cannot be copied to the temporary folder: %w", err)
	}
	session, err := refused(e)(e.LoadFile(path))
	if err != nil {
		return nil, err
	}
	return mappedSession{session, folder}, nil
}

func refused(e engine.Engine) func(engine.Session, error) (engine.Session, error) {
	return func(s engine.Session, err error) (engine.Session, error) {
		if err != nil {
			return nil, fmt.Errorf("%s refuses it: %w", e.Name(), err)
		}
		return s, nil
	}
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
