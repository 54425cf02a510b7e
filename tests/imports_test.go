package tests

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/aclsh/aclsh/"

// layers is the order of docs/design.md. A package belongs to the longest entry
// that is a prefix of its path, and imports only its own entry and later layers.
var layers = [][]string{
	{"cmd", "native", "tests"},
	{"internal/tools/cli", "interp", "aclmod"},
	{"internal/tools/repl", "internal/tools/testrun", "internal/tools/toolkit", "internal/tools/vet"},
	{"internal/session"},
	{"internal/pyacl"},
	{"internal/py/stdlib", "internal/py/numpy", "internal/py/kernelc"},
	{"internal/py"},
	// Nothing from here on knows Starlark.
	{"internal/runs"},
	{"internal/acl", "runtime/model"},
	{"internal/model/device", "internal/report", "runtime/cuda", "runtime/onnxruntime", "internal/tools/calibrate"},
	{"runtime"},
	{"internal/machine/bridge", "internal/model"},
	{"internal/machine/backend", "internal/machine/timeline", "internal/picture", "internal/py/ndarray"},
	{"internal/machine/ir", "internal/model/om", "internal/machine/product", "internal/machine/sched"},
	{"internal/machine/simd", "internal/py/parse", "internal/py/regex"},
	{"internal/charset", "internal/model/wire", "internal/py/text"},
	{"internal/machine/dtype", "internal/machine/explain", "internal/machine/site", "internal/machine/vclock", "internal/machine/vmem", "internal/py/libm"},
	{"internal/english", "internal/need"},
}

const firstLayerWithoutStarlark = 7

// onlyImporter names the only packages that may import each of these.
var onlyImporter = map[string][]string{
	"github.com/chzyer/readline":   {"internal/tools/repl"},
	"github.com/ebitengine/purego": {"runtime/cuda", "runtime/onnxruntime"},
	module + "runtime/cuda":        {"cmd"},
	module + "runtime/onnxruntime": {"cmd", "native"},
}

func layerOf(path string) (layer int, entry string) {
	layer = -1
	for i, entries := range layers {
		for _, e := range entries {
			if strings.HasPrefix(path+"/", module+e+"/") && len(e) > len(entry) {
				layer, entry = i, e
			}
		}
	}
	return layer, entry
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the go command is not on the path")
	}
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestImportsRunOneWay(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...") {
		paths := strings.Fields(line)
		layer, entry := layerOf(paths[0])
		if layer < 0 {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			below, other := layerOf(imported)
			only, restricted := onlyImporter[imported]
			if below >= 0 && below <= layer && other != entry || restricted && !slices.Contains(only, entry) ||
				layer >= firstLayerWithoutStarlark && strings.HasPrefix(imported, "go.starlark.net") {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestEmbeddersGetNeitherReadlineNorALoader(t *testing.T) {
	deps := goList(t, "-deps", module+"interp", module+"aclmod", module+"runtime")
	for path := range onlyImporter {
		if slices.Contains(deps, path) {
			t.Errorf("they depend on %s", path)
		}
	}
}

// TestUnsafeAndCgoKeepToTheirFiles reads every Go file, whatever its build constraints.
func TestUnsafeAndCgoKeepToTheirFiles(t *testing.T) {
	root, checked := os.DirFS(".."), 0
	must(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || !strings.HasSuffix(name, ".go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		checked++
		for _, imported := range file.Imports {
			switch path := imported.Path.Value; {
			case path == `"unsafe"` && !strings.HasSuffix(name, "_unsafe.go"):
				t.Errorf("%s imports unsafe, so its name must end with _unsafe.go", name)
			case path == `"C"` && !strings.HasPrefix(name, "native/"):
				t.Errorf("%s uses cgo, which only native/ may", name)
			}
		}
		return nil
	}))
	if checked == 0 {
		t.Error("no Go file was found")
	}
}
