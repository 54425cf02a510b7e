package object

// Python's built-in exceptions.
var (
	BaseException     = NewType("BaseException")
	GeneratorExit     = NewType("GeneratorExit", BaseException)
	KeyboardInterrupt = NewType("KeyboardInterrupt", BaseException)
	SystemExit        = NewType("SystemExit", BaseException)
	ExceptionType     = NewType("Exception", BaseException)

	BaseExceptionGroup = NewType("BaseExceptionGroup", BaseException)
	ExceptionGroup     = NewType("ExceptionGroup", BaseExceptionGroup, ExceptionType)

	ArithmeticError    = NewType("ArithmeticError", ExceptionType)
	FloatingPointError = NewType("FloatingPointError", ArithmeticError)
	OverflowError      = NewType("OverflowError", ArithmeticError)
	ZeroDivisionError  = NewType("ZeroDivisionError", ArithmeticError)

	AssertionError      = NewType("AssertionError", ExceptionType)
	AttributeError      = NewType("AttributeError", ExceptionType)
	BufferError         = NewType("BufferError", ExceptionType)
	EOFError            = NewType("EOFError", ExceptionType)
	ImportError         = NewType("ImportError", ExceptionType)
	ModuleNotFoundError = NewType("ModuleNotFoundError", ImportError)
	LookupError         = NewType("LookupError", ExceptionType)
	IndexError          = NewType("IndexError", LookupError)
	KeyError            = NewType("KeyError", LookupError)
	MemoryError         = NewType("MemoryError", ExceptionType)
	NameError           = NewType("NameError", ExceptionType)
	UnboundLocalError   = NewType("UnboundLocalError", NameError)
	ReferenceError      = NewType("ReferenceError", ExceptionType)
	RuntimeError        = NewType("RuntimeError", ExceptionType)
	NotImplementedError = NewType("NotImplementedError", RuntimeError)
	RecursionError      = NewType("RecursionError", RuntimeError)
	StopAsyncIteration  = NewType("StopAsyncIteration", ExceptionType)
	StopIteration       = NewType("StopIteration", ExceptionType)
	SyntaxError         = NewType("SyntaxError", ExceptionType)
	IndentationError    = NewType("IndentationError", SyntaxError)
	TabError            = NewType("TabError", IndentationError)
	SystemError         = NewType("SystemError", ExceptionType)
	TypeError           = NewType("TypeError", ExceptionType)

	ValueError            = NewType("ValueError", ExceptionType)
	UnicodeError          = NewType("UnicodeError", ValueError)
	UnicodeDecodeError    = NewType("UnicodeDecodeError", UnicodeError)
	UnicodeEncodeError    = NewType("UnicodeEncodeError", UnicodeError)
	UnicodeTranslateError = NewType("UnicodeTranslateError", UnicodeError)

	OSError                = NewType("OSError", ExceptionType)
	BlockingIOError        = NewType("BlockingIOError", OSError)
	ChildProcessError      = NewType("ChildProcessError", OSError)
	ConnectionError        = NewType("ConnectionError", OSError)
	BrokenPipeError        = NewType("BrokenPipeError", ConnectionError)
	ConnectionAbortedError = NewType("ConnectionAbortedError", ConnectionError)
	ConnectionRefusedError = NewType("ConnectionRefusedError", ConnectionError)
	ConnectionResetError   = NewType("ConnectionResetError", ConnectionError)
	FileExistsError        = NewType("FileExistsError", OSError)
	FileNotFoundError      = NewType("FileNotFoundError", OSError)
	InterruptedError       = NewType("InterruptedError", OSError)
	IsADirectoryError      = NewType("IsADirectoryError", OSError)
	NotADirectoryError     = NewType("NotADirectoryError", OSError)
	PermissionError        = NewType("PermissionError", OSError)
	ProcessLookupError     = NewType("ProcessLookupError", OSError)
	TimeoutError           = NewType("TimeoutError", OSError)

	Warning                   = NewType("Warning", ExceptionType)
	BytesWarning              = NewType("BytesWarning", Warning)
	DeprecationWarning        = NewType("DeprecationWarning", Warning)
	EncodingWarning           = NewType("EncodingWarning", Warning)
	FutureWarning             = NewType("FutureWarning", Warning)
	ImportWarning             = NewType("ImportWarning", Warning)
	PendingDeprecationWarning = NewType("PendingDeprecationWarning", Warning)
	ResourceWarning           = NewType("ResourceWarning", Warning)
	RuntimeWarning            = NewType("RuntimeWarning", Warning)
	SyntaxWarning             = NewType("SyntaxWarning", Warning)
	UnicodeWarning            = NewType("UnicodeWarning", Warning)
	UserWarning               = NewType("UserWarning", Warning)
)

// ExceptionTypes returns the built-in exceptions.
func ExceptionTypes() []*Type {
	return []*Type{
		BaseException, GeneratorExit, KeyboardInterrupt, SystemExit, ExceptionType, BaseExceptionGroup, ExceptionGroup,
		ArithmeticError, FloatingPointError, OverflowError, ZeroDivisionError,
		AssertionError, AttributeError, BufferError, EOFError, ImportError, ModuleNotFoundError,
		LookupError, IndexError, KeyError, MemoryError, NameError, UnboundLocalError, ReferenceError,
		RuntimeError, NotImplementedError, RecursionError, StopAsyncIteration, StopIteration,
		SyntaxError, IndentationError, TabError, SystemError, TypeError,
		ValueError, UnicodeError, UnicodeDecodeError, UnicodeEncodeError, UnicodeTranslateError,
		OSError, BlockingIOError, ChildProcessError, ConnectionError, BrokenPipeError,
		ConnectionAbortedError, ConnectionRefusedError, ConnectionResetError, FileExistsError,
		FileNotFoundError, InterruptedError, IsADirectoryError, NotADirectoryError, PermissionError,
		ProcessLookupError, TimeoutError,
		Warning, BytesWarning, DeprecationWarning, EncodingWarning, FutureWarning, ImportWarning,
		PendingDeprecationWarning, ResourceWarning, RuntimeWarning, SyntaxWarning, UnicodeWarning, UserWarning,
	}
}

func init() {
	Define(BaseException, baseExceptionSpec)
	Define(BaseExceptionGroup, groupSpec)
	Define(OSError, osErrorSpec)
	Define(KeyError, func() Spec[*Exception] {
		return Spec[*Exception]{Str: func(e *Exception, m *Machine) (string, error) {
			if len(e.Args) == 1 {
				return m.Repr(e.Args[0])
			}
			return e.str(m)
		}}
	})
	Define(SystemExit, func() Spec[*Exception] {
		return Spec[*Exception]{Fields: []Field[*Exception]{storedField("code", (*Exception).soleArg)}}
	})
	defineDetails(StopIteration, 1, "value")
	defineDetails(AttributeError, 0, "name", "obj")
	defineDetails(NameError, 0, "name")
	defineDetails(ImportError, 1, "msg", "name", "path")
	defineDetails(SyntaxError, 1, "msg", "filename", "lineno", "offset", "text", "end_lineno", "end_offset")
	defineDetails(UnicodeDecodeError, 5, "encoding", "object", "start", "end", "reason")
	defineDetails(UnicodeEncodeError, 5, "encoding", "object", "start", "end", "reason")
}

// defineDetails gives an exception type attributes, of which the first few
// start as its arguments and the rest as None.
func defineDetails(t *Type, fromArgs int, names ...string) {
	Define(t, func() Spec[*Exception] {
		var spec Spec[*Exception]
		for i, name := range names {
			spec.Fields = append(spec.Fields, storedField(name, func(e *Exception) Value {
				if i < fromArgs && fromArgs <= len(e.Args) {
					return e.Args[i]
				}
				return None
			}))
		}
		switch t {
		case SyntaxError:
			spec.Str = (*Exception).syntaxText
		case UnicodeDecodeError, UnicodeEncodeError:
			spec.Str = (*Exception).codecText
		}
		return spec
	})
}
