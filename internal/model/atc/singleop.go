package atc

import "errors"

// singleOperators writes one file for each entry of --singleop, in the folder that --output names.
func (c *conversion) singleOperators() error {
	return errors.New("--singleop is not supported")
}
