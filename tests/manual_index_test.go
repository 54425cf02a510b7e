package tests

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestTheIndexListsEveryPage(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	must(t, err)
	index := pageText(t, "docs/README.md")
	for _, page := range pages {
		if name := filepath.Base(page); name != "README.md" && !strings.Contains(index, "]("+name+")") {
			t.Errorf("docs/README.md does not list %s", name)
		}
	}
}
