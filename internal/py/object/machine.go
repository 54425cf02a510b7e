package object

import (
	"io"
	"io/fs"
	"os"
	"strings"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/text"
)

// An Environment is what a [Machine] may use of the world. Sched and Sites are
// required; any other field may be zero, and then scripts go without.
type Environment struct {
	Sched *sched.Scheduler
	Sites *site.Table

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Files          FileSystem
	Dir            string            // what os.getcwd returns
	Env            map[string]string // os.environ
	Args           []string          // sys.argv

	Limits Limits
}

// A FileSystem is the files granted to scripts. An [*os.Root] is one.
type FileSystem interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Mkdir(name string, perm fs.FileMode) error
	Readlink(name string) (string, error)
	Remove(name string) error
	Rename(from, to string) error
}

// A Machine is the state of one interpreter. Only the script thread that holds
// the scheduler's turn may use it.
type Machine struct {
	Environment
	// Builtins is the builtins module, and Modules is sys.modules.
	Builtins *Module
	Modules  *Dict
	// Path is the initial sys.path: the folders that imports look in.
	Path *List
	// Import returns the module with a full dotted name, loading it if need be.
	Import func(name string) (Value, error)
	// Forwards, if set, reports whether a line only passes a call on. Sites leave it out.
	Forwards func(file string, line int) bool
	// Registers carry operands from one VM instruction to the next.
	Registers [2]Value
	// MaxStrDigits is sys.get_int_max_str_digits(); 0 means no limit.
	MaxStrDigits int
	// OnThreadFailure, if set, is given an exception that ends a thread, in place of its being printed.
	OnThreadFailure func(*Exception)
	// CollectorOff is the effect of gc.disable(), which shows only in the order of deaths at exit.
	CollectorOff bool
	// OnCollect, if set, is called when cycles have been collected.
	OnCollect func()
	// OnUnwritten, if set, is given new storage whose bytes have no values yet, as from np.empty.
	OnUnwritten func(*Storage)

	thread  *Thread
	threads []*Thread
	budget  budget
	sites   siteCache
	sources map[string]*source
	state   map[any]any
	ids     map[any]int64
	lastID  int64
	exit    finalizers

	ledger         *ledger // nil until references are counted or a thread starts
	counting       bool
	stamping       bool
	spareTallies   []*tally
	births         int64
	uncountedCalls int     // under way, of code compiled before counting began
	postponed      []Value // last references, which wait for those calls to end

	addresses      wideCache
	indexes        text.IndexCache
	concatenations [4][]byte // the latest long results of Concat, most recent first
}

// NewMachine returns a machine whose main thread is the scheduler's.
func NewMachine(env Environment) *Machine {
	if env.Stdin == nil {
		env.Stdin = strings.NewReader("")
	}
	if env.Stdout == nil {
		env.Stdout = io.Discard
	}
	if env.Stderr == nil {
		env.Stderr = io.Discard
	}
	m := &Machine{
		Environment:  env,
		Builtins:     NewModule("builtins"),
		Modules:      NewDict(),
		Path:         NewList(nil),
		MaxStrDigits: 4300,
		Import:       func(name string) (Value, error) { return nil, NewModuleNotFound(name) },
		budget:       budget{recursion: DefaultRecursionLimit},
		sources:      make(map[string]*source),
		state:        make(map[any]any),
		ids:          make(map[any]int64),
	}
	m.thread = m.addThread(env.Sched.Main())
	env.Sched.OnSpawn = m.startStamping
	env.Sched.SeparateClocks()
	return m
}

const machineKey = "aclsh"

// MachineOf returns the machine that runs thread, or nil on a stock Starlark host.
func MachineOf(thread *starlark.Thread) *Machine {
	m, _ := thread.Local(machineKey).(*Machine)
	return m
}

// State returns m's one value of type T, which starts as zero. It is where a
// package keeps what would otherwise be a global variable.
func State[T any](m *Machine) *T {
	key := (*T)(nil)
	state, ok := m.state[key].(*T)
	if !ok {
		state = new(T)
		m.state[key] = state
	}
	return state
}

// Loaded returns a module that has been imported already, or nil.
func (m *Machine) Loaded(name string) *Module {
	module, _ := dictGet(m.Modules, name).(*Module)
	return module
}

type source struct {
	text  string
	lines []string // split on first use
}

// AddSource remembers a file's text, for tracebacks and findings.
func (m *Machine) AddSource(file, text string) { m.sources[file] = &source{text: text} }

// Source returns the text of a file that m has run, or "".
func (m *Machine) Source(file string) string {
	if s := m.sources[file]; s != nil {
		return s.text
	}
	return ""
}

// SourceLine returns a line of a file that m has run, or "".
func (m *Machine) SourceLine(file string, line int) string {
	s := m.sources[file]
	if s == nil {
		return ""
	}
	if s.lines == nil {
		s.lines = strings.Split(s.text, "\n")
	}
	if line < 1 || line > len(s.lines) {
		return ""
	}
	return s.lines[line-1]
}
