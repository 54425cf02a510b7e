package symbols

import "testing"

func TestDemangle(t *testing.T) {
	for symbol, want := range map[string]string{
		"main": "main", "_Z4loadPKc": "load", "_ZL4loadv": "load", "_ZN5Model4LoadERKSs": "Model::Load",
		"_ZNK2ns5Model4SizeEv": "ns::Model::Size", "_ZN5ModelD2Ev": "_ZN5ModelD2Ev", "_Z99short": "_Z99short", "_ZN": "_ZN",
	} {
		if got := demangle(symbol); got != want {
			t.Errorf("%s: got %s, want %s", symbol, got, want)
		}
	}
}
