package stdlib

import "github.com/aclsh/aclsh/internal/py/object"

// newTracebackModule lends traceback.py the engine's wording, so that a caught
// exception prints as an uncaught one does.
func newTracebackModule(*machine) *object.Module {
	return newModule("traceback",
		def("_format_frames(frames, /)", formatFrames),
		def("_format_message(exception, /)", func(m *machine, args tuple) (value, error) {
			e, ok := args[0].(*object.Exception)
			if !ok {
				return nil, object.TypeError.Errorf("Exception expected for value, %s found", object.TypeName(args[0]))
			}
			return str(m.FormatMessage(e)), nil
		}),
		def("_source_line(frame, /)", func(m *machine, args tuple) (value, error) {
			frame, err := asFrame(m, args[0])
			return result(str(m.SourceLine(frame.File, frame.Line)), err)
		}),
	)
}

func formatFrames(m *machine, args tuple) (value, error) {
	var frames []object.Frame
	for v, err := range m.All(args[0]) {
		if err != nil {
			return nil, err
		}
		frame, err := asFrame(m, v)
		if err != nil {
			return nil, err
		}
		frames = append(frames, frame)
	}
	return str(m.FormatFrames(frames)), nil
}

// asFrame reads a tuple of file, line and function.
func asFrame(m *machine, v value) (object.Frame, error) {
	if parts, ok := v.(tuple); ok && len(parts) == 3 {
		file, _ := parts[0].(str)
		function, _ := parts[2].(str)
		line, err := m.Index(parts[1])
		return object.Frame{File: string(file), Line: line, Func: string(function)}, err
	}
	return object.Frame{}, object.TypeError.Errorf("a frame needs a file, a line and a function")
}
