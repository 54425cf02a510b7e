// Aclsh runs pyACL host code with no Ascend card, and reports its mistakes.
// Run aclsh --help for its flags, or read docs/cli.md.
package main

import (
	"os"

	"github.com/aclsh/aclsh/internal/tools/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], openCUDA)) }
