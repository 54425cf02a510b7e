package product

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func builtin(t *testing.T, name string) *Profile {
	t.Helper()
	p, ok := Builtin(name)
	if !ok {
		t.Fatalf("no product %q", name)
	}
	return p
}

func TestSupportTables(t *testing.T) {
	const all = "int8 int16 int32 fp16 bf16 fp32 uint32"
	for _, c := range []struct {
		name, types        string
		devices, streams   int
		sumOnly, localCopy bool
	}{
		{"a2", "int8 int16 int32 fp16 bf16 fp32", 2, 1984, false, true},
		{"a3", "int8 int16 int32 fp16 bf16 fp32", 2, 1984, false, true},
		{"350", all, 2, 1984, false, true},
		{"200i", "int8 int16 int32 fp16 fp32", 1, 512, false, false},
		{"inference", "int16 fp16 fp32", 2, 1024, true, true},
		{"training", "fp32", 2, 2048, true, true},
		{"310", "int16 fp16 fp32", 2, 1024, true, true},
		{"jetson-tx1", all, 1, 2048, false, true},
		{"jetson-xavier", all, 1, 2048, false, true},
		{"h200", all, 2, 2048, false, true},
	} {
		p, got := builtin(t, c.name), c
		got.types = strings.Join(typeNames(p.ReduceTypes), " ")
		got.devices, got.streams, got.sumOnly, got.localCopy = p.Devices, p.Count(MaxStreams), p.SumOnly, p.LocalCopy
		if got != c {
			t.Errorf("got %+v, want %+v", got, c)
		}
	}
}

func TestEveryFigureIsExplainedAndSurvivesAFile(t *testing.T) {
	for _, name := range Names() {
		p := builtin(t, name)
		for q := range NumQuantities {
			if p.Figures[q].Source == "" {
				t.Errorf("%s: %s gives no source or reason", name, q)
			}
		}
		var file bytes.Buffer
		if err := p.Write(&file); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if back, err := Read("p.json", &file); err != nil || !reflect.DeepEqual(back, p) {
			t.Errorf("%s came back as %+v, %v", name, back, err)
		}
	}
}

func TestFileChangesOnlyWhatItNames(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lab.json")
	text := "\ufeff" + `{"version": 1, "base": "a3", "devices": 8, "peer_access": false,
		"figures": {"h2d_gbps": 40, "d2h_gbps": {"value": 38.5, "basis": "measured", "source": "rack 4"}}}`
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	want := builtin(t, "a3")
	want.Name, want.Title, want.Devices, want.PeerAccess = "lab", "based on Atlas A3", 8, false
	want.Figures[H2DRate], want.Figures[D2HRate] = Figure{40, Assumed, ""}, Figure{38.5, Measured, "rack 4"}
	if got, err := Load(path); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadFilesNameTheField(t *testing.T) {
	field := func(s string) string { return `{"version": 1, ` + s + `}` }
	figure := func(s string) string { return field(`"figures": {` + s + `}`) }
	for text, want := range map[string]string{
		``:                                 "p.json:1: not valid JSON",
		`[1]`:                              "is a JSON object",
		`null`:                             "version: must be 1",
		`{"version": 2}`:                   "version: must be 1",
		`{"version": 1} {}`:                "not valid JSON",
		`{"speed": 2}`:                     `unknown field "speed"`,
		field(`"base": "a9"`):              `base: unknown product "a9"`,
		field(`"Devices": 2`):              `unknown field "Devices"`,
		field(`"devices": 0`):              "devices: must be between 1 and 64",
		field(`"devices": 1.5`):            "devices: must be a whole number, not 1.5",
		field(`"name": "a\u001b[2J"`):      "name: must be one line",
		field(`"integrated": "yes"`):       "integrated: must be true or false",
		field(`"reduce_types": ["fp64"]`):  `reduce_types: unknown type "fp64"`,
		field(`"media": "311"`):            `media: unknown family "311"; choose 310, 310P`,
		field(`"figures": []`):             "figures: must be an object",
		figure(`"h2d": 1`):                 `figures: unknown field "h2d"`,
		figure(`"h2d_gbps": 0`):            "figures.h2d_gbps: must be between",
		figure(`"h2d_us": -1`):             "figures.h2d_us: must be between",
		figure(`"h2d_gbps": null`):         "figures.h2d_gbps: must be a finite number",
		figure(`"h2d_gbps": "NaN"`):        "figures.h2d_gbps: must be a finite number",
		figure(`"h2d_gbps": 1e999`):        "figures.h2d_gbps: must be a finite number",
		figure("\n" + `"h2d_gbps": NaN`):   "p.json:2: not valid JSON at or after h2d_gbps",
		figure(`"h2d_us": {"value": NaN}`): "at or after h2d_us",
		figure(`"h2d_us": {"valeu": 1}`):   `figures.h2d_us: unknown field "valeu"`,
		figure(`"max_streams": 2.5`):       "figures.max_streams: must be a whole number",
		figure(`"copy_engines": 4`):        "figures.copy_engines: must be between 1 and 3",
		figure(`"d2d_us": {"value": 1, "basis": "hoped"}`): "figures.d2d_us: its basis must be",
		strings.Repeat(" ", maxFileSize+1):                 "too large",
	} {
		if _, err := Read("p.json", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", text, err, want)
		}
	}
}

func TestWriteRefusesWhatReadWould(t *testing.T) {
	p := builtin(t, "h200")
	p.Figures[ReduceRate].Value = math.NaN()
	var file bytes.Buffer
	if err := p.Write(&file); err == nil || !strings.Contains(err.Error(), "reduce_gbps") || file.Len() > 0 {
		t.Errorf("got %v after %d bytes", err, file.Len())
	}
}

func TestLoadExplainsAMiss(t *testing.T) {
	for name, want := range map[string]string{
		"a22":          `unknown product "a22": choose a2, a3`,
		"missing.json": "cannot read the product profile: open missing.json",
		t.TempDir():    "cannot read the product profile",
	} {
		if _, err := Load(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestTables(t *testing.T) {
	var out strings.Builder
	p := builtin(t, "a2")
	p.Figures[H2DRate].Source = "\x1b[2J"
	if err := WriteTable(&out); err != nil {
		t.Fatal(err)
	}
	if err := p.WriteFigures(&out); err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range append(Names(), "no copy within a device", `h2d_gbps 23.4 sourced \x1b[2J`) {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestManualListsEveryField(t *testing.T) {
	page, err := os.ReadFile("../../../docs/products.md")
	if err != nil {
		t.Fatal(err)
	}
	keys := Names()
	for q := range NumQuantities {
		keys = append(keys, q.String())
	}
	for _, f := range reflect.VisibleFields(reflect.TypeFor[header]()) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		if !bytes.Contains(page, []byte("`"+key+"`")) {
			t.Errorf("docs/products.md does not mention %s", key)
		}
	}
	_, example, _ := strings.Cut(string(page), "```json\n")
	example, _, _ = strings.Cut(example, "```")
	if _, err := Read("example", strings.NewReader(example)); err != nil {
		t.Error(err)
	}
}

func TestAProfileIsReadAsEditorsSaveIt(t *testing.T) {
	const text = `{"version": 1, "title": "推理卡"}`
	for _, enc := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), simplifiedchinese.GBK} {
		if p, err := Read("p.json", transform.NewReader(strings.NewReader(text), enc.NewEncoder())); err != nil || p.Title != "推理卡" {
			t.Errorf("%v: got %v, %v", enc, p, err)
		}
	}
	_, err := Read("p.json", strings.NewReader("{\"version\": 1,\n\"title\": \"gr\xf6\xdfer\"}"))
	if err == nil || !strings.HasPrefix(err.Error(), "p.json:2: byte 0xf6 is not UTF-8") {
		t.Errorf("cp1252: got %v", err)
	}
}
