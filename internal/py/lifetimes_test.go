package py

import "testing"

func TestOnlyProgramsThatCanTellCount(t *testing.T) {
	for source, want := range map[string]bool{
		"class C: pass\ndef g(): yield C()  # no __del__":                     false,
		"def g():\n    with x:\n        def h(): yield":                       false,
		"contextmanager = id\n@contextmanager\ndef g():\n    with x: yield":   false,
		"def g():\n    with x: yield":                                         true,
		"C = type('C', (), {'__del__': print})":                               true,
		"def address(data): return acl.util.bytes_to_ptr(data)":               true,
		"def later():\n    import optional":                                   false,
		"def later():\n    sys.path.append('..')\n    import from_the_parent": true,
	} {
		f := start(t, Config{})
		if f.prints(source, ""); f.Machine().Counting() != want {
			t.Errorf("counting is %v for:\n%s", !want, source)
		}
	}
}

// The variables of a function from before counting began are out of sight.
func TestNothingDiesUnderUncountedCode(t *testing.T) {
	f := start(t, Config{})
	f.prints(`
def borrow(box, forget):
    item = box[0]
    forget()
    print("using", item.name)`, "")
	f.prints(`
class R:
    name = "it"
    def __del__(self): print("del")
box = [R()]
borrow(box, lambda: box.clear())
print("after")`, "using it\ndel\nafter\n")
}
