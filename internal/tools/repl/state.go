package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/report"
)

// maxTasksShown bounds what :streams lists for one stream.
const maxTasksShown = 20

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
	if id == 0 {
		return "-"
	}
	at := r.s.Inside.Wiring.Sites().Frame(id)
	return fmt.Sprintf("%s:%d", report.Plain(at.File), at.Line)
}

func (r *REPL) timeline(context.Context, []string) error {
	t := r.s.Trace()
	if t.Recording == nil {
		return errors.New("this run records no timeline; start it with --profile or --trace")
	}
	return t.WriteTimeline(r.out, r.config.Style())
}

func (r *REPL) events(context.Context, []string) error {
	events := r.s.Inside.Inspector.Events()
	if len(events) == 0 {
		fmt.Fprintln(r.out, "no events or notifies")
		return nil
	}
	w := r.table()
	fmt.Fprintln(w, "NAME\tKIND\tDEVICE\tSTATE\tLAST RECORD\tWAITING")
	for _, e := range events {
		record := "-"
		if e.RecordedOn != "" {
			record = r.position(e.RecordedAt) + " on " + report.Plain(e.RecordedOn)
		}
		fmt.Fprintf(w, "%s\t%s\t%d\t%s\t%s\t%s\n", report.Plain(e.Name), e.Kind, e.Device, e.State, record, report.Plain(cmp.Or(strings.Join(e.Waiting, ", "), "-")))
	}
	return w.Flush()
}

func (r *REPL) threads(context.Context, []string) error {
	w, scheduler := r.table(), r.s.Inside.Wiring.Scheduler()
	fmt.Fprintln(w, "THREAD\tSTATE\tLINE")
	for _, t := range scheduler.Threads() {
		state := "ready to run"
		wait, waits := t.Waiting()
		if t == scheduler.Current() {
			state, wait.Site = "at this prompt", r.s.Engine.Machine().Site()
		} else if waits {
			state = "waits for " + wait.What
		}
		fmt.Fprintf(w, "%s\t%s\t%s\n", report.Plain(t.Name), report.Plain(state), r.position(wait.Site))
	}
	return w.Flush()
}
