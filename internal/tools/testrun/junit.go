package testrun

import (
	"encoding/xml"
	"io"
	"strconv"
)

// The JUnit XML elements that CI services read.
type (
	junitCounts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"` // always 0; some readers insist on it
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
		Seconds  string        `xml:"time,attr"`
		Failure  *junitFailure `xml:"failure"`
		Warnings string        `xml:"system-err,omitempty"`
	}
	junitFailure struct {
		Message string `xml:"message,attr"`
		Details string `xml:",chardata"`
	}
)

// WriteJUnit writes the results as JUnit XML, with a suite for each file.
func (rs Results) WriteJUnit(w io.Writer) error {
	doc := junitSuites{junitCounts: junitCounts{Tests: len(rs), Failures: rs.Failures()}}
	for i, r := range rs {
		if i == 0 || r.File != rs[i-1].File {
			doc.Suites = append(doc.Suites, junitSuite{Name: r.File})
		}
		suite := &doc.Suites[len(doc.Suites)-1]
		c := junitCase{Name: r.label(), Class: r.File, Seconds: strconv.FormatFloat(r.Time.Seconds(), 'f', 3, 64)}
		if r.Failure != "" {
			c.Failure = &junitFailure{r.Failure, r.Details}
			suite.Failures++
		} else {
			c.Warnings = r.Details
		}
		suite.Tests++
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(doc, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}
