package cli

import (
	"errors"
	"fmt"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/product"
)

func (a *app) explain(words []string) (int, error) {
	if len(words) != 1 {
		return statusUsage, errors.New("explain takes one word: a return code (107002), a finding kind (race) or a function (acl.rt.memcpy)")
	}
	text, err := acl.Explain(words[0])
	fmt.Fprint(a.stdout, text)
	return statusOK, err
}

func (a *app) products(names []string) (int, error) {
	if len(names) == 0 && !a.productRaw {
		return statusOK, product.WriteTable(a.stdout)
	}
	if len(names) != 1 {
		return statusUsage, errors.New("products takes the name or the file of one profile")
	}
	profile, err := product.Load(names[0])
	switch {
	case err != nil:
		return statusUsage, err
	case a.productRaw:
		return statusOK, profile.Write(a.stdout)
	}
	return statusOK, profile.WriteFigures(a.stdout)
}
