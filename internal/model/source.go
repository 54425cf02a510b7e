package model

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/model/engine"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/onnx"
)

// An Origin says how a model's source was found.
type Origin string

// The origins, in the order in which they are tried.
const (
	Given    Origin = "given"    // by --model
	Embedded Origin = "embedded" // by aclsh atc
	Guessed  Origin = "guessed"  // from the names of files
	NoSource Origin = "none"
)

// FindSource returns the ONNX file from which the model's results would be computed.
func (f *File) FindSource() (path string, origin Origin) {
	if path := f.givenSource(); path != "" {
		return path, Given
	}
	if f.Graph != nil {
		return f.Source, Embedded
	}
	if !slices.ContainsFunc(f.Outputs, func(t om.Tensor) bool { return t.HasContent }) {
		for _, path := range f.guesses() {
			if f.files.has(path) {
				return path, Guessed
			}
		}
	}
	return "", NoSource
}

func (f *File) givenSource() (source string) {
	for _, name := range slices.Sorted(maps.Keys(f.files.Sources)) {
		if f.is(name) {
			return f.files.Sources[name]
		}
		if f.path != "" && name == filepath.Base(f.path) {
			source = f.files.Sources[name]
		}
	}
	return source
}

// is reports whether the model is the file of this name. One in memory is, if it has the same bytes.
func (f *File) is(name string) bool {
	info, err := os.Stat(name)
	if err != nil || info.Size() != f.content.Size() {
		return false
	}
	if f.file != nil {
		own, err := f.file.Stat()
		return err == nil && os.SameFile(own, info)
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // only read
	a, b := make([]byte, 1<<20), make([]byte, 1<<20)
	for at := int64(0); at < info.Size(); at += int64(len(a)) {
		// A failed read comes out short, and so differs.
		n, _ := file.ReadAt(a, at)
		if m, _ := f.content.ReadAt(b, at); !bytes.Equal(a[:n], b[:m]) {
			return false
		}
	}
	return true
}

// guesses lists where the source may be. Of a path in the file it takes only the last name.
func (f *File) guesses() (paths []string) {
	folder, _ := filepath.Split(f.path)
	words := strings.Fields(strings.ReplaceAll(f.Command, "=", " "))
	if i := slices.Index(words, "--model"); i >= 0 && i+1 < len(words) {
		path := strings.Trim(words[i+1], `"'`)
		if name := path[strings.LastIndexAny(path, `/\:`)+1:]; strings.EqualFold(filepath.Ext(name), ".onnx") {
			paths = append(paths, folder+name, name)
		}
	}
	if f.path != "" {
		paths = append(paths, stem(f.path)+".onnx")
	}
	return paths
}

// loadSource gives m a session, or returns an *engine.Absent that says why it has none.
func (f *File) loadSource(m *Model) error {
	path, origin := f.FindSource()
	name := m.Label + ".om"
	absent := &engine.Absent{
		Cause: "no ONNX source was found for it",
		Hint:  fmt.Sprintf("pass --model %s=SOURCE.onnx, or choose its outputs with aclx.model_outputs", name),
	}
	if origin == NoSource {
		return absent
	}
	e, err := engine.Open()
	switch {
	case err != nil:
		return err
	case origin == Embedded:
		m.ComputedFrom = path
		return f.loadEmbedded(m, e)
	case origin == Given:
		err = m.loadPaired(e, os.Open, path)
	default:
		// The program is not to blame for a guess that proves wrong.
		if err = m.loadPaired(e, f.files.Open, path); err != nil {
			absent.Cause = err.Error()
			return absent
		}
	}
	m.ComputedFrom = path
	m.Pairing = fmt.Sprintf("the results of %s are computed from %s, by %s", cmp.Or(f.path, name), path, e.Name())
	return err
}

func (f *File) loadEmbedded(m *Model, e engine.Engine) error {
	graph, err := onnx.Read(f.Graph, func(location string) (*io.SectionReader, error) {
		if location != onnx.WeightsFile || f.Weights == nil {
			return nil, errors.New("it is not in the file")
		}
		return f.Weights, nil
	})
	if err != nil {
		return fmt.Errorf("its graph: %w", err)
	}
	// Tensors that overlap could make a small file fill the memory or the disk.
	if graph.DataSize() > f.content.Size() {
		return fmt.Errorf("its graph claims %d bytes of weights, which is more than the whole file has", graph.DataSize())
	}
	if len(graph.Outputs) != len(m.Outputs) {
		return errors.New("its graph has other outputs than it says")
	}
	if err := m.matchInputs(graph); err != nil {
		return err
	}
	for _, v := range graph.Outputs {
		m.results = append(m.results, v.Name)
	}
	err = m.start(e, graph)
	if lacks, ok := errors.AsType[*LacksOperator](err); ok {
		m.ComputedFrom = ""
		return &lacks.Absent
	}
	return err
}

func (m *Model) loadPaired(e engine.Engine, open func(string) (*os.File, error), path string) error {
	source, err := OpenSource(open, path)
	if err != nil {
		return err
	}
	defer source.Close()
	if err = m.pair(source.Model); err == nil {
		err = m.start(e, source.Model)
	}
	if err == nil {
		err = m.checkInferred()
	}
	if err != nil {
		m.Close()
		return fmt.Errorf("%s cannot be its source: %w", path, err)
	}
	return nil
}

func (m *Model) start(e engine.Engine, graph *onnx.Model) (err error) {
	if m.Dynamic {
		shaped := graph.ShapedByData()
		m.ShapedByData = slices.ContainsFunc(m.results, func(name string) bool { return shaped[name] })
	}
	m.session, err = NewSession(e, graph)
	return err
}
