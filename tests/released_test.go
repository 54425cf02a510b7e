package tests

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/model/modeltest"
)

// released holds files as the release that introduced each format wrote them. They are never rewritten:
// users have their like on disk.
const released = "testdata/released"

func TestReleasedProfilesOpenWhole(t *testing.T) {
	for _, file := range []string{"profile.json", "profile_gpu.json"} {
		got := run(t, released, "products", "--json", file)
		if got.status != 0 {
			t.Fatal(got.stderr)
		}
		requireKept(t, readText(t, filepath.Join(released, file)), got.stdout)
	}
}

// A program that read the released report finds every field, with its old meaning.
func TestReleasedReportIsStillWritten(t *testing.T) {
	report := filepath.Join(t.TempDir(), "report.json")
	if got := run(t, released, "--report", report, "faulty.star"); got.status != 3 {
		t.Errorf("status %d, want 3", got.status)
	}
	requireKept(t, readText(t, filepath.Join(released, "report.json")), readText(t, report))
}

func TestReleasedModelOpensWhole(t *testing.T) {
	requireKept(t, readText(t, filepath.Join(released, "stripes.json")), run(t, released, "model", "show", "--json", "stripes.om").stdout)
	modeltest.NeedEngine(t)
	if got := run(t, released, "../../../scripts/model/infer.py"); got.status != 0 || !strings.Contains(got.stdout, "drew diagonal, saw diagonal") {
		t.Errorf("got %+v", got)
	}
}

// requireKept fails unless the JSON text now has all that before has. It may have more keys.
func requireKept(t *testing.T, before, now string) {
	t.Helper()
	var old, current any
	for text, into := range map[*string]*any{&before: &old, &now: &current} {
		if err := json.Unmarshal([]byte(*text), into); err != nil {
			t.Fatal(err)
		}
	}
	for _, loss := range losses("", old, current) {
		t.Error(loss)
	}
}

func losses(path string, old, current any) (lost []string) {
	switch old := old.(type) {
	case map[string]any:
		current, _ := current.(map[string]any)
		for key, value := range old {
			lost = append(lost, losses(path+"."+key, value, current[key])...)
		}
		return lost
	case []any:
		if current, ok := current.([]any); ok && len(current) == len(old) {
			for i := range old {
				lost = append(lost, losses(fmt.Sprintf("%s[%d]", path, i), old[i], current[i])...)
			}
			return lost
		}
	}
	if !reflect.DeepEqual(old, current) {
		lost = append(lost, fmt.Sprintf("%s was %v, and is %v", path, old, current))
	}
	return lost
}
