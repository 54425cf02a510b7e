package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/report"
)

type command struct {
	name, operands, summary string
	run                     func(r *REPL, ctx context.Context, operands []string) error
}

func commands() []command {
	return []command{
		{":continue", "", "let a stopped program go on; c does the same", (*REPL).goOn},
		{":dump", "PTR [TYPE] [N]", "show N bytes or elements as they are now; runs no queued work", (*REPL).dump},
		{":events", "", "list the events and notifies, and who waits for them", (*REPL).events},
		{":explain", "WORD", "explain a return code, a finding kind or a constant", (*REPL).explain},
		{":findings", "", "show the findings so far", (*REPL).findings},
		{":help", "", "show this list", (*REPL).help},
		{":image", "DESC FILE.png", "save a picture as it lies in device memory; runs no queued work", (*REPL).image},
		{":mem", "", "list the live blocks of memory", (*REPL).mem},
		{":quit", "", "leave, and end a stopped program", (*REPL).quit},
		{":reset", "", "start again, with no variables, memory or findings", (*REPL).reset},
		{":streams", "", "show what each stream has queued, and what it waits for", (*REPL).streams},
		{":threads", "", "list the threads, and what each waits for", (*REPL).threads},
		{":timeline", "", "draw the work so far", (*REPL).timeline},
		{":where", "", "show the calls that led to a breakpoint", (*REPL).where},
	}
}

func isCommand(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), ":") }

// command runs a line that starts with a colon. Only the ways to leave the prompt are passed on.
func (r *REPL) command(ctx context.Context, line string) error {
	err := r.dispatch(ctx, strings.Fields(line))
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, errContinue) && !errors.Is(err, ErrQuit) {
		fmt.Fprintln(r.errOut, report.Plain(err.Error()))
		return nil
	}
	return err
}

func (r *REPL) dispatch(ctx context.Context, words []string) error {
	var names []string
	for _, c := range commands() {
		switch names = append(names, c.name); {
		case c.name != words[0]:
		case (c.operands == "") != (len(words) == 1):
			return errors.New(strings.TrimSpace("usage: " + c.name + " " + c.operands))
		default:
			return c.run(r, ctx, words[1:])
		}
	}
	return fmt.Errorf("unknown command %s (:help lists them)%s", words[0], object.DidYouMean(words[0], names))
}

func (r *REPL) table() *tabwriter.Writer { return tabwriter.NewWriter(r.out, 0, 0, 2, ' ', 0) }

func (r *REPL) help(context.Context, []string) error {
	w := r.table()
	for _, c := range commands() {
		fmt.Fprintf(w, "%s %s\t%s\n", c.name, c.operands, c.summary)
	}
	fmt.Fprint(w, "\nhelp(acl.rt.memcpy) describes a function, and _ holds the last value.\n",
		"Tab completes, Ctrl-R searches the history, and Ctrl-C stops what is running.\n")
	return w.Flush()
}

func (r *REPL) explain(_ context.Context, words []string) error {
	text, ok := explain.Text(words[0])
	if !ok {
		return fmt.Errorf("%s is no return code, finding kind or constant%s", words[0], object.DidYouMean(words[0], explain.Words()))
	}
	_, err := fmt.Fprintln(r.out, strings.TrimRight(text, "\n"))
	return err
}

func (r *REPL) findings(context.Context, []string) error {
	found := r.s.Report()
	for _, f := range found.Findings {
		r.printFinding(r.out, f)
	}
	found.Incomplete = false // a prompt has no end to reach
	fmt.Fprintln(r.out, cmp.Or(found.Summary(), "no findings"))
	return nil
}

func (r *REPL) reset(ctx context.Context, _ []string) error {
	if r.stopped != nil {
		return errors.New("a program is stopped here; :continue or :quit first")
	}
	old := r.s
	if err := r.open(); err != nil {
		return err
	}
	r.watch(ctx, r.s)
	// The old state is dropped, not ended: no exit handler runs, and nothing counts as a leak.
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	return old.Close(ctx)
}
