package cli

import (
	"cmp"
	"os"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/internal/tools/testrun"
)

func (a *app) test(paths []string) (int, error) {
	junitFile, junitErr := a.newOutFile(a.junit)
	reportFile, reportErr := a.newOutFile(a.Report)
	if err := cmp.Or(junitErr, reportErr, reportFile.ApartFrom(junitFile)); err != nil {
		return statusUsage, err
	}
	config := a.sessionConfig()
	products := []string{config.Runtime.Product}
	if products[0] == "all" {
		products = product.AtlasNames()
	}
	results, err := testrun.Run(a.signals.ctx, paths, testrun.Config{
		Session: config, Products: products, Match: a.match, Timeout: a.timeout, Schedules: a.schedules,
		Out: a.stdout, Color: runs.WantsColor(os.Stdout),
	})
	stopped := a.signals.ctx.Err() != nil
	found := report.Report{Incomplete: err != nil || stopped}
	for _, r := range results {
		found.Findings = append(found.Findings, r.Found.Findings...)
		found.Omitted += r.Found.Omitted
	}
	err = cmp.Or(err, junitFile.Write(results.WriteJUnit), a.writeReport(reportFile, found))
	switch {
	case stopped:
		return a.signals.status(), err
	case results.Failures() > 0:
		return statusFailed, err
	}
	return statusOK, err
}
