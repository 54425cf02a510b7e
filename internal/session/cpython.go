package session

import (
	"errors"
	"strings"

	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/py/object"
)

// CPythonCanHave reports whether a module that the interpreter lacks may be
// there in CPython. The package's acl has the same parts as ours.
func CPythonCanHave(module string) bool {
	top, _, _ := strings.Cut(module, ".")
	return top != "acl" && top != "aclx"
}

// CPythonAdvice returns a line that says how to run a file in CPython. The name
// may be empty, or stand for something that is no file.
func CPythonAdvice(file string) string {
	if !strings.HasSuffix(file, ".py") {
		file = "FILE.py"
	}
	command := "aclsh exec python3 " + shellWord(file)
	if base := file[strings.LastIndexAny(file, `/\`)+1:]; strings.HasPrefix(base, "test_") || strings.HasSuffix(base, "_test.py") {
		command = "pytest " + shellWord(file)
	}
	return "CPython can import any package, and has the same checker: install the aclsh wheel with pip, then run `" + command + "`"
}

// shellWord quotes a file's name, so that a shell and the command take it for one.
func shellWord(name string) string {
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	plain := func(r rune) bool {
		return r > 0x7F || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("_-+./", r)
	}
	if !strings.ContainsFunc(name, func(r rune) bool { return !plain(r) }) {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}

// adviceAfter returns the line that follows the traceback of an import which only CPython can do, or "".
func adviceAfter(e *py.Error) string {
	x := object.AsException(errors.Unwrap(e))
	if x == nil || !x.Unsupported || !object.Raised(x, object.ImportError) || len(e.Frames) == 0 {
		return ""
	}
	if module, _ := x.Detail("name").(object.Str); !CPythonCanHave(string(module)) {
		return ""
	}
	return "aclsh: " + CPythonAdvice(e.Frames[0].File) + "\n"
}
