// Package model loads a model and computes its outputs, on plain bytes. It knows
// nothing of devices or streams; package device puts a model on one.
//
// A model's interface comes from its .om file. Its results come from an ONNX
// source through an engine, or from content that was declared, or are zeros.
//
//	model.go       Model, and loading
//	source.go      finding the ONNX source, and pair.go fitting it to the interface
//	session.go     opening ONNX files, and handing them to the engine
//	run.go         one execution, and convert.go the types at its edges
//	preprocess.go  pictures, for an input with AIPP
//	describe.go    what `aclsh model show` prints
//
// The packages below it are om and onnx for the two formats, wire for what they
// share, engine for the socket of ONNX Runtime, operator for single operators, and
// atc for the converter.
package model

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/aclsh/aclsh/internal/model/engine"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/onnx"
)

// codeLoad is the vendor's code for a sound file that still cannot be loaded.
const codeLoad = 545001

// A Model is a loaded model.
type Model struct {
	*om.Model
	// Label is what messages call it: its file's name less ".om", or else its own name.
	Label string
	// ComputedFrom names the ONNX file that gives the results, or is empty.
	ComputedFrom string
	// Pairing says which ONNX file was paired with the model, if it holds none itself.
	Pairing string
	// StandIn says why outputs are zeros. It is nil if none is.
	StandIn *engine.Absent
	// ShapedByData means that the shape of an output may depend on the inputs' values.
	ShapedByData bool

	session engine.Session
	feeds   []feed
	results []string // the source's name for each output
	content [][]byte // of each output that was declared with one
}

// A feed joins an input of the model to one of its source.
type feed struct {
	input int
	onnx.Value
}

// Files are the files that a program may load models from.
type Files struct {
	// Open opens one for reading. All that a model leads to is opened through it.
	Open func(path string) (*os.File, error)
	// Sources maps .om files to ONNX files. The user gave them, so Open does not restrict them.
	Sources map[string]string
}

// A File is an .om file whose interface has been read.
type File struct {
	*om.Model
	files   Files
	path    string   // empty for a model in memory
	file    *os.File // likewise nil
	content *io.SectionReader
}

// Read reads the interface of an .om file. Its error, like that of Load, is an *om.Error.
func (files Files) Read(path string) (*File, error) {
	file, content, err := openRegular(files.Open, path)
	if err != nil {
		return nil, &om.Error{Code: om.CodePath, Cause: "the model cannot be opened: " + err.Error(), Hint: files.hintForMissing(path)}
	}
	f := &File{files: files, path: path, file: file, content: content}
	if err := f.read(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// InMemory is Read for a model in memory, which must not change before Load has returned.
func (files Files) InMemory(data []byte) (*File, error) {
	f := &File{files: files, content: section(data)}
	return f, f.read()
}

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func (f *File) read() (err error) {
	f.Model, err = om.Read(f.content)
	if e, ok := errors.AsType[*om.Error](err); ok {
		e.Cause = fmt.Sprintf("%s cannot be loaded: %s", f.name(), e.Cause)
	}
	return err
}

func (f *File) name() string { return cmp.Or(f.path, "the model in memory") }

// Close releases the file. A Model loaded from it does not need it.
func (f *File) Close() {
	if f.file != nil {
		_ = f.file.Close() // it was only read
	}
}

func (files Files) hintForMissing(path string) string {
	switch source := stem(path) + ".onnx"; {
	case files.has(path):
		return ""
	case files.has(source):
		return fmt.Sprintf("convert its source: aclsh atc --framework=5 --model=%s --output=%s --soc_version=CHIP", source, stem(path))
	}
	return "make it from an ONNX file with `aclsh atc`, or from its inputs and outputs alone with `aclsh model declare`"
}

func (files Files) has(path string) bool {
	file, err := files.Open(path)
	return err == nil && file.Close() == nil
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// openRegular refuses folders and pipes, which cannot be read at an offset.
func openRegular(open func(string) (*os.File, error), path string) (*os.File, *io.SectionReader, error) {
	file, err := open(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s: %w", path, pathErr.Err)
	}
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", path)
	}
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, io.NewSectionReader(file, 0, info.Size()), nil
}

// Load prepares the model to run.
func (f *File) Load() (*Model, error) {
	m := &Model{Model: f.Model, Label: cmp.Or(f.Name, "model")}
	if f.path != "" {
		m.Label = stem(filepath.Base(f.path))
	}
	err := f.loadSource(m)
	if absent, ok := errors.AsType[*engine.Absent](err); ok {
		m.StandIn, err = absent, nil
	}
	if err == nil && m.session == nil {
		err = m.readContent()
	}
	if err != nil {
		return nil, &om.Error{Code: codeLoad, Cause: fmt.Sprintf("%s cannot be loaded: %v", f.name(), err)}
	}
	return m, nil
}

// readContent reads the outputs that `aclsh model declare` was given.
func (m *Model) readContent() error {
	m.content = make([][]byte, len(m.Outputs))
	var offset int64
	complete := true
	for i, t := range m.Outputs {
		if complete = complete && t.HasContent; t.HasContent {
			m.content[i] = make([]byte, t.Size)
			if n, err := m.Weights.ReadAt(m.content[i], offset); int64(n) < t.Size {
				return err
			}
			offset += t.Size
		}
	}
	if complete {
		m.StandIn = nil
	}
	return nil
}

// Close releases the engine's memory.
func (m *Model) Close() {
	if m.session != nil {
		m.session.Close()
		m.session = nil
	}
}
