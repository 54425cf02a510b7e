package testrun

import (
	"encoding/xml"
	"io"
	"strconv"
	"time"

	"github.com/aclsh/aclsh/internal/report"
)

// The JUnit XML elements that CI services read.
type (
	junitCounts struct {
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Errors   int    `xml:"errors,attr"` // always 0; some readers insist on it
		Skipped  int    `xml:"skipped,attr,omitempty"`
		Seconds  string `xml:"time,attr"`
	}
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name     string        `xml:"name,attr"`
		Class    string        `xml:"classname,attr"`
		File     string        `xml:"file,attr"`
		Line     int           `xml:"line,attr,omitempty"`
		Seconds  string        `xml:"time,attr"`
		Skipped  *junitOutcome `xml:"skipped"`
		Failure  *junitOutcome `xml:"failure"`
		Warnings string        `xml:"system-err,omitempty"`
	}
	junitOutcome struct {
		Message string `xml:"message,attr"`
		Details string `xml:",chardata"`
	}
)

// WriteJUnit writes the results as JUnit XML, with a suite for each file.
func (rs Results) WriteJUnit(w io.Writer) error {
	doc := junitSuites{junitCounts: rs.counts()}
	for rest := rs; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].File == rest[0].File {
			n++
		}
		suite := junitSuite{Name: rest[0].File, junitCounts: rest[:n].counts()}
		file, _ := report.FromRepoRoot(suite.Name)
		for _, r := range rest[:n] {
			suite.Cases = append(suite.Cases, r.junitCase(file))
		}
		doc.Suites, rest = append(doc.Suites, suite), rest[n:]
	}
	text, err := xml.MarshalIndent(doc, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}

func (rs Results) counts() junitCounts {
	var took time.Duration
	for _, r := range rs {
		took += r.Time
	}
	return junitCounts{Tests: len(rs), Failures: rs.Failures(), Skipped: rs.skips(), Seconds: seconds(took)}
}

func (r Result) junitCase(file string) junitCase {
	c := junitCase{Name: r.label(), Class: r.File, File: file, Line: r.Line, Seconds: seconds(r.Time), Warnings: r.Details}
	if r.Failure != "" {
		c.Failure, c.Warnings = &junitOutcome{r.Failure, r.Details}, ""
	} else if r.Skipped != "" {
		c.Skipped = &junitOutcome{Message: r.Skipped}
	}
	return c
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', 3, 64) }
