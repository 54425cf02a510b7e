package product

import (
	"slices"
	"strings"
	"testing"
)

func TestEachProductHasItsChipsMediaRules(t *testing.T) {
	for name, want := range map[string]string{
		"310": "310", "training": "310", "inference": "310P", "200i": "310B", "a2": "910B", "a3": "910B", "350": NoMedia, "h200": "910B",
	} {
		if got := builtin(t, name).Media.Family; got != want {
			t.Errorf("%s follows %s, want %s", name, got, want)
		}
	}
	if want := []string{"a2", "a3", "350", "200i", "inference", "training"}; !slices.Equal(AtlasNames(), want) {
		t.Errorf("all is %v", AtlasNames())
	}
}

func TestAFileChoosesItsMediaRules(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 1}`:                                "910B",
		`{"version": 1, "base": "training"}`:            "310",
		`{"version": 1, "base": "a3", "media": "310p"}`: "310P",
	} {
		if p, err := Read("p.json", strings.NewReader(text)); err != nil || p.Media.Family != want {
			t.Errorf("%s: got %+v, %v", text, p, err)
		}
	}
}

func TestMediaRulesAreListedWithTheirBasis(t *testing.T) {
	var out strings.Builder
	if err := builtin(t, "200i").WriteFigures(&out); err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{"multiples of sourced 64x16", "paste at a multiple of 16 assumed true", "interpolation 5 sourced proprietary"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}
