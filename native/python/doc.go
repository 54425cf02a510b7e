// Package python holds the sources of the aclsh wheel, which gives CPython `import acl`.
// Its only Go code is the test that builds the wheel, installs it and runs tests/.
//
//	acl/, aclx/  the two modules that programs import, which are filled from the extension
//	aclsh/       the rest of the Python, with the pytest plugin; __init__.py maps it
//	ext/         the extension, in C for the stable ABI; ext.h maps it
//	generate/    writes functions, docstrings and stubs from the call table, at build time
//	backend/     builds the wheel for pip, as pyproject.toml says
//	tests/       tests of the installed wheel, and its comparison with the interpreter
package python
