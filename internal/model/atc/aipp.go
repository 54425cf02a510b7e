package atc

import "errors"

// insertAIPP turns inputs of c.model into pictures, as --insert_op_conf says.
// They have their dims, ranges and sizes, and the gear input is not there yet.
func (c *conversion) insertAIPP() error {
	if c.flags["insert_op_conf"] == "" {
		return nil
	}
	return errors.New("--insert_op_conf is not supported")
}
