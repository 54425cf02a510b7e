package pyacl

// A Shape is what the fuzzer needs to know of a function.
type Shape struct {
	Name, Returns string
	Params        []string
}

func Shapes() (shapes []Shape) {
	for f := range functions() {
		shape := Shape{Name: f.name, Returns: f.returns}
		for _, p := range f.params {
			shape.Params = append(shape.Params, p.name)
		}
		shapes = append(shapes, shape)
	}
	return shapes
}
