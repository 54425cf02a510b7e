package pyacl

import "github.com/aclsh/aclsh/internal/py/object"

// lookupEnv reads the environment as the script has left it.
func (b *Bindings) lookupEnv(name string) (string, bool) {
	if os := b.m.Loaded("os"); os != nil {
		if environ, ok := object.Unwrap(os.Get("environ")).(*object.Dict); ok {
			value, set := object.Unwrap(environ.GetStr(name)).(object.Str)
			return string(value), set
		}
	}
	value, set := b.m.Env[name]
	return value, set
}
