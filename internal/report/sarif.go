package report

import (
	"crypto/sha256"
	"fmt"
	"io"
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
		ColumnKind  string            `json:"columnKind"`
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
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
	}
	sarifResult struct {
		RuleID       runtime.Kind      `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        runtime.Severity  `json:"level"`
		Message      sarifText         `json:"message"`
		Count        int               `json:"occurrenceCount"`
		Locations    []sarifLocation   `json:"locations,omitempty"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints sarifFingerprints `json:"partialFingerprints"`
	}
	sarifFingerprints struct {
		Line    string `json:"primaryLocationLineHash,omitempty"`
		Finding string `json:"aclshFinding/v1"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact struct {
				URI  string `json:"uri"`
				Base string `json:"uriBaseId,omitempty"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn,omitempty"`
				EndColumn   int `json:"endColumn,omitempty"`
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
	s := sarifWriter{files: map[string]*sourceFile{}, repeats: map[string]int{}}
	run := sarifRun{Results: []sarifResult{}, Invocations: []sarifInvocation{s.invocation(r)}, ColumnKind: "utf16CodeUnits"}
	run.Tool.Driver = sarifDriver{Name: "aclsh", Version: version}
	for _, k := range explain.Kinds {
		rule := sarifRule{ID: k.Name, Short: sarifText{k.Summary}, Full: sarifText{k.Detail}, Help: sarifText{k.Fix}}
		rule.Default.Level = k.Severity
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, rule)
	}
	for _, f := range r.Findings {
		run.Results = append(run.Results, s.result(f))
	}
	return encode(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

type sarifWriter struct {
	files   map[string]*sourceFile
	repeats map[string]int // of each fingerprint so far
}

func (s sarifWriter) file(name string) *sourceFile {
	if s.files[name] == nil {
		s.files[name] = openSource(name)
	}
	return s.files[name]
}

func (s sarifWriter) invocation(r Report) sarifInvocation {
	in := sarifInvocation{Successful: !r.Incomplete}
	for _, stop := range r.Stops {
		in.Notifications = append(in.Notifications, sarifNotification{"error", sarifText{literal(stop.Message)}, s.locations(0, stop.Frame, "")})
	}
	if r.Omitted > 0 {
		note := english.Count(r.Omitted, "more finding") + " left out"
		in.Notifications = append(in.Notifications, sarifNotification{Level: "warning", Message: sarifText{note}})
	}
	return in
}

func (s sarifWriter) result(f runtime.Finding) sarifResult {
	result := sarifResult{
		RuleID:       f.Kind,
		RuleIndex:    slices.IndexFunc(explain.Kinds, func(k explain.Kind) bool { return k.Name == string(f.Kind) }),
		Level:        f.Severity,
		Count:        f.Count,
		Locations:    s.locations(0, f.Frame, f.Role),
		Fingerprints: sarifFingerprints{s.file(f.File).lineHash(f.Line), s.fingerprint(f)},
	}
	text := literal(f.Message) + "."
	if f.Hint != "" {
		text += " Fix: " + literal(f.Hint) + "."
	}
	// GitHub shows a related location only if the message links to it.
	var links []string
	relate := func(at runtime.Frame, role string) {
		if id := len(links) + 1; at.File != "" {
			result.Related = append(result.Related, s.locations(id, at, role)...)
			label := fmt.Sprintf("%s:%d", filepath.Base(at.File), at.Line)
			links = append(links, fmt.Sprintf("[%s](%d) (%s)", literal(escapeBrackets(label)), id, literal(role)))
		}
	}
	for _, p := range f.Related {
		relate(p.Frame, p.Role)
	}
	for _, caller := range f.Callers {
		relate(caller, "called from here")
	}
	if len(links) > 0 {
		text += " See " + strings.Join(links, ", ") + "."
	}
	result.Message = sarifText{text}
	return result
}

// fingerprint identifies a finding by its kind and the code of its lines, so that
// it stays the same when lines are added above them.
func (s sarifWriter) fingerprint(f runtime.Finding) string {
	text := string(f.Kind)
	for _, p := range append([]runtime.Place{f.Place}, f.Related...) {
		code, _, _ := s.file(p.File).code(p.Line)
		text += fmt.Sprintf("\n%q %q %q", s.file(p.File).uri, p.Func, code)
	}
	s.repeats[text]++
	hash := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x:%d", hash[:8], s.repeats[text])
}

// locations returns the location of a line, or none if that is unknown.
func (s sarifWriter) locations(id int, at runtime.Frame, role string) []sarifLocation {
	if at.File == "" {
		return nil
	}
	l, file := sarifLocation{ID: id, Message: sarifText{literal(role)}}, s.file(at.File)
	if l.Physical.Artifact.URI = file.uri; file.inRepo {
		l.Physical.Artifact.Base = "%SRCROOT%"
	}
	region := &l.Physical.Region
	region.StartLine = at.Line
	_, region.StartColumn, region.EndColumn = file.code(at.Line)
	return []sarifLocation{l}
}

// literal keeps text as it is. A viewer takes "[a](b)" for a link and "{0}" for a placeholder.
func literal(text string) string {
	if strings.Contains(text, "](") {
		text = escapeBrackets(text)
	}
	return strings.NewReplacer("{", "{{", "}", "}}").Replace(text)
}

func escapeBrackets(text string) string {
	return strings.NewReplacer("[", `\[`, "]", `\]`).Replace(text)
}
