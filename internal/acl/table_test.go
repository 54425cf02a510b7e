package acl

import (
	goflag "flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/site"
)

var update = goflag.Bool("update", false, "rewrite the reference in docs/functions.md")

func TestRowsAreComplete(t *testing.T) {
	seen := map[string]bool{}
	for f := range Funcs() {
		name := f.NameIn(site.Python)
		if name == "" || seen[name] || seen[f.CName] || !strings.HasSuffix(f.Doc, ".") || f.NeedsPython() && f.CName != "" {
			t.Errorf("%s is repeated or incomplete", name)
		}
		seen[name], seen[f.CName] = true, f.CName != ""
		for i, p := range f.Params {
			if p.Doc == "" || p.Type.Optional && p.Type.Kind != Callback && i < len(f.Params)-1 || f.CName != "" && p.Type.C == "" {
				t.Errorf("%s: bad parameter %s", name, p.Name)
			}
		}
		if f.CName != "" && f.NoCode && len(f.Results) > 1 && f.COrder == nil {
			t.Errorf("%s: C cannot return %d results", name, len(f.Results))
		}
		f.CArgs() // panics at a name that the row lacks
		if module, base := Split(f.Name); slices.Contains(lackingIn(module), base) {
			t.Errorf("%s is also listed as lacking", f.Name)
		}
	}
}

// Every vendor function either has the vendor's shape or is known to be lacking,
// and acl holds nothing else.
func TestShapesAreTheVendors(t *testing.T) {
	data, err := os.ReadFile("testdata/vendor.tsv")
	if err != nil {
		t.Fatal(err)
	}
	vendor := map[string]bool{}
	for _, row := range strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })[1:] {
		cells := strings.Split(row, "\t")
		name := cells[0]
		vendor[name] = true
		want := strings.TrimPrefix(fmt.Sprintf("%s = %s(%s)", cells[2], name, cells[1]), "None = ")
		if f := Find(name); f != nil && f.Signature() != want {
			t.Errorf("got %s, want %s", f.Signature(), want)
		} else if f != nil && cells[3] != "" && f.CName != cells[3] && (f.CName != "" || Find(cells[3]) == nil) {
			t.Errorf("%s is %s in C, not %s", name, cells[3], f.CName)
		} else if f == nil && Lookup(name) != Lacking {
			t.Errorf("%s is neither implemented nor lacking", name)
		}
	}
	for f := range Funcs() {
		if f.Name != "" && !f.IsExtension() && !vendor[f.Name] {
			t.Errorf("%s is not the vendor's", f.Name)
		}
	}
}

func TestEveryFunctionIsInItsModule(t *testing.T) {
	listed := map[*Func]bool{}
	for _, m := range append([]Module{{}}, Modules...) {
		for _, f := range FuncsOf(m.Name) {
			listed[f] = true
		}
	}
	for f := range Funcs() {
		if f.Name != "" && !listed[f] {
			t.Errorf("%s is in a group of another module", f.Name)
		}
	}
}

func TestLookup(t *testing.T) {
	for name, want := range map[string]Status{
		"acl.rt": Implemented, "acl.rt.memcpy": Implemented, "aclx.HOST": Implemented, "acl.media.dvpp_free": Implemented,
		"acl.prof": Lacking, "acl.mdl.bundle_unload": Lacking, "acl.rt.ipc_mem_close": Lacking, "acl.media.vdec_send_frame": Lacking,
		"acl.rt.launch_host_func": Unknown, "acl.ACL_FLOAT": Unknown, "acl.media.dvpp_resize": Unknown, "read_file": Unknown, "": Unknown,
	} {
		if got := Lookup(name); got != want {
			t.Errorf("Lookup(%q) = %d, want %d", name, got, want)
		}
	}
}

func TestExplain(t *testing.T) {
	for word, want := range map[string]string{
		"107002":              "ACL_ERROR_RT_CONTEXT_NULL",
		"acl.rt.reduce_async": "  count    bytes, not elements\n",
		"reduce_async()":      "  training: fp32 (MAX and MIN warn)\n",
		"rt.memcpy":           "  200i: not within a device\n",
		"acl.util":            "  ptr = acl.util.bytes_to_ptr(data)\n",
		"mdl.init_dump":       "acl.mdl.init_dump belongs to pyACL, but aclsh does not support it",
		"acl.rt.memcopy":      "did you mean acl.rt.memcpy?",
		"acl.malloc":          "did you mean acl.rt.malloc?",
		"dedlock":             "did you mean deadlock?",
	} {
		got, err := Explain(word)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("Explain(%q) lacks %q:\n%s", word, want, got)
		}
	}
}

func TestParseFault(t *testing.T) {
	if got, err := ParseFault("acl.rt.malloc:2=207001"); err != nil || got != (Fault{"acl.rt.malloc", 2, 207001}) {
		t.Errorf("got %v, %v", got, err)
	}
	for spec, want := range map[string]string{
		"acl.rt.malloc=1":      "FUNC:N=CODE",
		"malloc:1=1":           "did you mean acl.rt.malloc?",
		"acl.get_soc_name:1=1": "no return code",
		"acl.rt.free:0=1":      "the first is 1",
		"acl.rt.free:1=0":      "other than 0",
		"acl.rt.free:1=oops":   "not a return code",
	} {
		if _, err := ParseFault(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseFault(%q) = %v, want %q", spec, err, want)
		}
	}
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/functions.md"
	const marker = "<!-- The rest is written by: go test ./internal/acl -run Reference -update -->\n"
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	intro, got, _ := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), marker)
	switch want := markdown(); {
	case *update:
		if err := os.WriteFile(path, []byte(intro+marker+want), 0o666); err != nil {
			t.Fatal(err)
		}
	case got != want:
		t.Errorf("%s is out of date; run this test with -update", path)
	}
}

func markdown() string {
	var b strings.Builder
	for _, g := range &Groups {
		fmt.Fprintf(&b, "\n## %s\n\n| Call | What it does |\n|---|---|\n", g.Title)
		for _, f := range g.Funcs() {
			if f.Name == "" {
				continue
			}
			text := f.Doc
			for _, o := range f.offers() {
				if o.what == no {
					text += " Not on: " + o.products + "."
				} else if o.what != yes {
					text += " On " + o.products + ": " + o.what + "."
				}
			}
			fmt.Fprintf(&b, "| `%s` | %s |\n", f.Signature(), text)
		}
	}
	b.WriteString("\n## Not supported\n\n")
	for _, part := range [][2]string{
		{"Modules", lackingModules}, {"In `acl`", lackingTop}, {"In `acl.rt`", lackingRuntime},
		{"In `acl.op`", lackingOp}, {"In `acl.blas`", lackingBlas},
	} {
		fmt.Fprintf(&b, "- %s: `%s`.\n", part[0], strings.Join(slices.Sorted(strings.FieldsSeq(part[1])), "`, `"))
	}
	return b.String() + "- In `acl.mdl`: queues, bundles, dumps and the attributes of compiled operators.\n- In `acl.media`: video, histograms and look-up tables.\n"
}
