package report

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/runtime"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// The part of SARIF 2.1.0 that aclsh writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID      string    `json:"id"`
		Short   sarifText `json:"shortDescription"`
		Full    sarifText `json:"fullDescription"`
		Help    sarifText `json:"help"`
		Default struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID    runtime.Kind     `json:"ruleId"`
		RuleIndex int              `json:"ruleIndex"`
		Level     runtime.Severity `json:"level"`
		Message   sarifText        `json:"message"`
		Count     int              `json:"occurrenceCount"`
		Locations []sarifLocation  `json:"locations,omitempty"`
		Related   []sarifLocation  `json:"relatedLocations,omitempty"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region,omitzero"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

// WriteSARIF writes the report as SARIF 2.1.0. version is that of aclsh.
func (r Report) WriteSARIF(w io.Writer, version string) error {
	run := sarifRun{Results: []sarifResult{}, Invocations: []sarifInvocation{{Successful: !r.Incomplete}}}
	run.Tool.Driver = sarifDriver{Name: "aclsh", Version: version}
	for _, k := range explain.Kinds {
		rule := sarifRule{ID: k.Name, Short: sarifText{k.Summary}, Full: sarifText{k.Detail}, Help: sarifText{k.Fix}}
		rule.Default.Level = k.Severity
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, rule)
	}
	if r.Omitted > 0 {
		run.Invocations[0].Notifications = []sarifNotification{{sarifText{english.Count(r.Omitted, "more finding") + " left out"}}}
	}
	for _, f := range r.Findings {
		run.Results = append(run.Results, newSARIFResult(f))
	}
	return encode(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

func newSARIFResult(f runtime.Finding) sarifResult {
	text := f.Message + "."
	if f.Hint != "" {
		text += " Fix: " + f.Hint + "."
	}
	result := sarifResult{
		RuleID:    f.Kind,
		RuleIndex: slices.IndexFunc(explain.Kinds, func(k explain.Kind) bool { return k.Name == string(f.Kind) }),
		Level:     f.Severity,
		Message:   sarifMessage(text),
		Count:     f.Count,
	}
	if f.File != "" {
		result.Locations = []sarifLocation{newSARIFLocation(0, f.Frame, f.Role)}
	}
	relate := func(at runtime.Frame, role string) {
		if at.File != "" {
			result.Related = append(result.Related, newSARIFLocation(len(result.Related)+1, at, role))
		}
	}
	for _, p := range f.Related {
		relate(p.Frame, p.Role)
	}
	for _, caller := range f.Callers {
		relate(caller, "called from here")
	}
	return result
}

func newSARIFLocation(id int, at runtime.Frame, role string) sarifLocation {
	uri := url.URL{Path: filepath.ToSlash(at.File)}
	if filepath.IsAbs(at.File) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	l := sarifLocation{ID: id, Message: sarifMessage(role)}
	l.Physical.Artifact.URI = uri.String()
	l.Physical.Region.StartLine = at.Line
	return l
}

// sarifMessage keeps text literal. A viewer takes "[a](b)" for a link and "{0}" for a placeholder.
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer("[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}").Replace(text)}
}
