package report

import (
	"encoding/json"
	"io"

	"github.com/aclsh/aclsh/runtime"
)

// The JSON report is a public format, so it has types of its own: no change to
// package runtime can alter it by accident. Fields may be added, never removed.
type (
	jsonReport struct {
		Version    int           `json:"version"`
		Findings   []jsonFinding `json:"findings"`
		Omitted    int           `json:"omitted,omitempty"`
		Incomplete bool          `json:"incomplete,omitempty"`
	}
	jsonFinding struct {
		Kind     runtime.Kind     `json:"kind"`
		Severity runtime.Severity `json:"severity"`
		Count    int              `json:"count"`
		jsonFrame
		Code    int         `json:"code,omitempty"`
		Message string      `json:"message"`
		Hint    string      `json:"hint"`
		Related []jsonPlace `json:"related"`
		Callers []jsonFrame `json:"callers,omitempty"`
	}
	jsonPlace struct {
		jsonFrame
		Role    string      `json:"role"`
		Callers []jsonFrame `json:"callers,omitempty"`
	}
	jsonFrame struct {
		File string `json:"file"`
		Line int    `json:"line"`
		Func string `json:"function,omitempty"`
	}
)

// WriteJSON writes the report in aclsh's own format.
func (r Report) WriteJSON(w io.Writer) error {
	out := jsonReport{Version: 1, Findings: []jsonFinding{}, Omitted: r.Omitted, Incomplete: r.Incomplete}
	for _, f := range r.Findings {
		related := []jsonPlace{}
		for _, p := range f.Related {
			related = append(related, jsonPlace{jsonFrame(p.Frame), p.Role, jsonFrames(p.Callers)})
		}
		out.Findings = append(out.Findings, jsonFinding{
			Kind: f.Kind, Severity: f.Severity, Count: f.Count, jsonFrame: jsonFrame(f.Frame), Code: int(f.Code),
			Message: f.Message, Hint: f.Hint, Related: related, Callers: jsonFrames(f.Callers),
		})
	}
	return encode(w, out)
}

func jsonFrames(frames []runtime.Frame) []jsonFrame {
	var out []jsonFrame
	for _, f := range frames {
		out = append(out, jsonFrame(f))
	}
	return out
}

func encode[T jsonReport | sarifLog](w io.Writer, doc T) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	return e.Encode(doc)
}
