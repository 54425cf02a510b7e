package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// experiment runs a script of scripts/memory with its own flags, then any others.
func experiment(t *testing.T, name string, flags ...string) result {
	t.Helper()
	const dir = "../scripts/memory"
	args := append(scriptFlags(t, filepath.Join(dir, name)), flags...)
	return run(t, dir, append(args, name)...)
}

// row returns the microseconds and the rest of the line that an experiment printed for label.
func row(t *testing.T, got result, label string) (us float64, rest string) {
	t.Helper()
	m := regexp.MustCompile(`(?m)^` + label + ` +(\d+) us, (.*)$`).FindStringSubmatch(got.stdout)
	if m == nil || got.status != 0 {
		t.Fatalf("no time for %q in %+v", label, got)
	}
	us, err := strconv.ParseFloat(m[1], 64)
	if err != nil {
		t.Fatal(err)
	}
	return us, m[2]
}

// faster checks that one way beats another to the same result.
func faster(t *testing.T, got result, winner, loser string) {
	t.Helper()
	quick, a := row(t, got, winner)
	slow, b := row(t, got, loser)
	if quick >= slow || a != b {
		t.Errorf("%s should beat %s, with the same result:\n%s", winner, loser, got.stdout)
	}
}

func TestMappedMemoryNeedsASynchronize(t *testing.T) {
	t.Parallel()
	const right = "after the wait: [1, 0, 1, 1, 1, 0, 0, 1, 0, 1]\n"
	const stale = "too early:      [-1, -1, -1, -1, -1, -1, -1, -1, -1, -1]\n"
	for _, flags := range [][]string{nil, {"--product", "a2"}} {
		if got := experiment(t, "threshold.star", flags...); got != (result{stdout: right}) {
			t.Errorf("with the wait and %q: %+v", flags, got)
		}
	}
	for range 5 {
		got := experiment(t, "threshold_bug.star")
		if got.stdout != stale+right || got.status != 3 || !strings.Contains(got.stderr, "threshold_bug.star:21: error: race") {
			t.Errorf("without it: %+v", got)
		}
	}
}

func TestPinnedBeatsPageableAndFreesTheHost(t *testing.T) {
	t.Parallel()
	for _, product := range []string{"a2", "a3", "350", "200i", "inference", "training", "jetson-tx1", "jetson-xavier", "h200"} {
		got := experiment(t, "pinned.star", "--product", product)
		pageable, blocked := row(t, got, "pageable")
		pinned, queued := row(t, got, "pinned")
		inCall := func(rest string) float64 {
			us, _ := strconv.ParseFloat(strings.Fields(rest)[2], 64)
			return us
		}
		if pinned >= pageable || inCall(blocked) < 0.9*pageable || inCall(queued) > 0.1*pinned {
			t.Errorf("%s:\n%s", product, got.stdout)
		}
	}
}

func TestPeerPrefetchBeatsRemoteReads(t *testing.T) {
	t.Parallel()
	faster(t, experiment(t, "peer_prefetch.star"), "prefetch", "remote reads")
}

func TestUnifiedBeatsCopyingWhichBeatsZeroCopy(t *testing.T) {
	t.Parallel()
	got := experiment(t, "zero_copy.star")
	faster(t, got, "unified", "copy first")
	faster(t, got, "copy first", "zero-copy")
}

// The conclusion comes from the profile's figures, so other figures reverse it.
func TestZeroCopyWinsWhereMappedMemoryIsFast(t *testing.T) {
	t.Parallel()
	profile := filepath.Join(t.TempDir(), "fast.json")
	const text = `{"version": 1, "base": "jetson-xavier", "figures": {"mapped_gbps": 500, "managed_gbps": 1}}`
	if err := os.WriteFile(profile, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	got := experiment(t, "zero_copy.star", "--product", profile)
	faster(t, got, "zero-copy", "copy first")
	faster(t, got, "copy first", "unified")
}

func TestAttachWorksAlikeOnAnyStream(t *testing.T) {
	t.Parallel()
	got := experiment(t, "attach.star")
	zero, a := row(t, got, "stream 0")
	other, b := row(t, got, "another stream")
	if zero != other || a != "result [7, 15, 23, 31]" || b != a {
		t.Error(got.stdout)
	}
}

// The manual's transcripts are what the commands print, the kernel's copy included.
func TestMemoryTranscriptsAreTrue(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"../docs/memory.md", "../docs/timeline.md"} {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		transcripts := regexp.MustCompile("(?s)```console\n\\$ aclsh (.*?)\n(.*?)```").FindAllStringSubmatch(string(text), -1)
		if len(transcripts) == 0 {
			t.Errorf("%s has no transcripts", page)
		}
		for _, m := range transcripts {
			if got := run(t, "../scripts/memory", strings.Fields(m[1])...); !strings.Contains(got.stdout+got.stderr, m[2]) {
				t.Errorf("%s: aclsh %s prints\n%s%s", page, m[1], got.stdout, got.stderr)
			}
		}
	}
}
