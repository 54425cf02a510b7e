package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/report"
)

// maxTasksShown bounds what :streams lists for one stream.
const maxTasksShown = 20

type command struct {
	name, operands, summary string
	run                     func(r *REPL, ctx context.Context, operands []string) error
}

func commands() []command {
	return []command{
		{":dump", "PTR [TYPE] [N]", "show N bytes or elements as they are now; runs no queued work", (*REPL).dump},
		{":explain", "WORD", "explain a return code, a finding kind or a constant", (*REPL).explain},
		{":findings", "", "show the findings so far", (*REPL).findings},
		{":help", "", "show this list", (*REPL).help},
		{":mem", "", "list the live blocks of memory", (*REPL).mem},
		{":quit", "", "leave, as Ctrl-D does", func(*REPL, context.Context, []string) error { return io.EOF }},
		{":reset", "", "start again, with no variables, memory or findings", (*REPL).reset},
		{":streams", "", "show what each stream has queued, and what it waits for", (*REPL).streams},
		{":timeline", "", "draw the work so far", (*REPL).timeline},
	}
}

func isCommand(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), ":") }

// command runs a line that starts with a colon. Only io.EOF is passed on.
func (r *REPL) command(ctx context.Context, line string) error {
	err := r.dispatch(ctx, strings.Fields(line))
	if err != nil && !errors.Is(err, io.EOF) {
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

func (r *REPL) mem(context.Context, []string) error {
	blocks := r.s.Inside.Inspector.Blocks()
	if len(blocks) == 0 {
		fmt.Fprintln(r.out, "no memory is allocated")
		return nil
	}
	w := r.table()
	fmt.Fprintln(w, "VARIABLE\tADDRESS\tBYTES\tKIND\tWHERE\tLINE")
	for _, b := range blocks {
		where := "host"
		if b.Device >= 0 {
			where = "device " + strconv.Itoa(b.Device)
		}
		fmt.Fprintf(w, "%s\t%#x\t%d\t%s\t%s\t%s\n", report.Plain(cmp.Or(b.Name, "-")), b.Ptr, b.Size, b.Kind, where, r.position(b.Site))
	}
	return w.Flush()
}

func (r *REPL) streams(context.Context, []string) error {
	streams := r.s.Inside.Inspector.Streams()
	if len(streams) == 0 {
		fmt.Fprintln(r.out, "no streams")
	}
	w := r.table()
	for _, s := range streams {
		state := "idle"
		if len(s.Queued) > 0 {
			state = english.Count(len(s.Queued), "task") + " queued"
		}
		fmt.Fprintf(w, "%s on device %d: %s\n", report.Plain(s.Name), s.Device, state)
		for i, task := range s.Queued {
			if i == maxTasksShown {
				fmt.Fprintf(w, "  and %d more\n", len(s.Queued)-i)
				break
			}
			detail := ""
			if task.WaitsFor != "" {
				detail = "waits for " + report.Plain(task.WaitsFor)
			} else if task.Bytes > 0 {
				detail = english.Count(int(task.Bytes), "byte")
			}
			fmt.Fprintf(w, "  %s\t%s\t%s\n", report.Plain(task.Call), detail, r.position(task.Site))
		}
	}
	return w.Flush()
}

func (r *REPL) position(id site.ID) string {
	at := r.s.Inside.Wiring.Sites().Frame(id)
	return fmt.Sprintf("%s:%d", report.Plain(at.File), at.Line)
}

func (r *REPL) timeline(context.Context, []string) error {
	return r.s.Trace().WriteTimeline(r.out, r.config.Style())
}

func (r *REPL) reset(ctx context.Context, _ []string) error {
	old := r.s
	if err := r.open(); err != nil {
		return err
	}
	// The old state is dropped, not ended: no exit handler runs, and nothing counts as a leak.
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	return old.Close(ctx)
}
