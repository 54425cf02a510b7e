package picture

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// noise fills p with the same pixels as noise in testdata/opencv.py.
func noise(p Picture) Picture {
	for i := range p.Data {
		x := uint32(i) * 2654435761
		p.Data[i] = byte((x ^ x>>15) * 2246822519 >> 24)
	}
	return p
}

func distance(a, b byte) int { return int(max(a, b) - min(a, b)) }

func TestAgainstOpenCVsStoredOutputs(t *testing.T) {
	stored, err := os.ReadFile("testdata/opencv.txt")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(stored)), "\n")[1:]
	equal := 0
	for _, line := range lines {
		var operation, encoded string
		var kind, channels, width, height, toWidth, toHeight, step int
		if _, err := fmt.Sscan(line, &operation, &kind, &channels, &width, &height, &toWidth, &toHeight, &step, &encoded); err != nil {
			t.Fatal(err)
		}
		// Two channels are a chroma plane, which no format has alone.
		f := [...]Format{1: Grey, 2: 7, 3: RGB, 4: RGBA}[channels]
		raw := func(w, h int) Picture { return Picture{Layout{f, w, h, w * channels, h}, make([]byte, w*h*channels)} }
		whole := func(p Picture) plane { return plane{p.Data, p.Width, p.Height, channels, p.WidthStride} }
		src, dst, allowed := noise(raw(width, height)), raw(toWidth, toHeight), 0
		switch operation {
		case "bilinear":
			resize(whole(dst), whole(src), Bilinear)
			allowed = 1
		case "nearest":
			resize(whole(dst), whole(src), Nearest)
		case "border":
			b := Border{Kind: BorderKind(kind), Top: 1, Bottom: 2, Left: 3, Right: 11, Colour: [4]float64{10, 20, 30}}
			Transform(dst, b.Inside(dst.Layout), src, src.Bounds(), Bilinear, JFIF)
			b.Draw(dst)
		case "pyramid":
			PyramidDown(dst, src)
		case "to-yuv", "to-rgb":
			map[string]*Picture{"to-yuv": &dst, "to-rgb": &src}[operation].Format, allowed = 11, 1
			Transform(dst, dst.Bounds(), src, src.Bounds(), Bilinear, JFIF)
		}
		want, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil || len(want) != (len(dst.Data)+step-1)/step {
			t.Fatalf("%.40s: %d bytes, %v", line, len(want), err)
		}
		worst := 0
		for i, w := range want {
			worst = max(worst, distance(dst.Data[i*step], w))
		}
		if worst > allowed {
			t.Errorf("%.40s: off by %d", line, worst)
		} else if worst == 0 {
			equal++
		}
	}
	t.Logf("%d of %d cases are equal in every stored byte", equal, len(lines))
}

// BenchmarkBesideOpenCV reports the best time of each side on one thread, and
// their ratio. It needs a python3 with OpenCV:
//
//	go test ./internal/picture -run '^$' -bench BesideOpenCV -benchtime 40x
func BenchmarkBesideOpenCV(b *testing.B) {
	compare := func(b *testing.B, ours func(), peer ...string) {
		out, err := exec.Command("python3", append([]string{"testdata/opencv.py", "time"}, peer...)...).Output()
		if err != nil {
			b.Skipf("no python3 with OpenCV: %v", err)
		}
		theirs, err := strconv.ParseFloat(string(bytes.TrimSpace(out)), 64)
		if err != nil {
			b.Fatal(err)
		}
		best := time.Hour
		for b.Loop() {
			start := time.Now()
			ours()
			best = min(best, time.Since(start))
		}
		b.ReportMetric(best.Seconds()*1e3, "best-ms")
		b.ReportMetric(theirs/1e6, "opencv-ms")
		b.ReportMetric(float64(best)/theirs, "times-opencv")
	}
	for _, c := range []struct {
		name   string
		format Format
	}{{"NV12", NV12}, {"RGB", RGB}} {
		for _, to := range [][2]int{{224, 224}, {640, 640}, {960, 540}, {1280, 720}, {2560, 1440}} {
			b.Run(fmt.Sprintf("resize/%s/%dx%d", c.name, to[0], to[1]), func(b *testing.B) {
				src, dst := noise(New(c.format, 1920, 1080)), New(c.format, to[0], to[1])
				compare(b, func() { Transform(dst, dst.Bounds(), src, src.Bounds(), Bilinear, JFIF) },
					"resize", c.name, strconv.Itoa(to[0]), strconv.Itoa(to[1]))
			})
		}
	}
	// Enlarged noise has detail of a chosen fineness, which sets the size of the file.
	for name, grain := range map[string]int{"smooth": 24, "detailed": 4} {
		b.Run("decode/"+name, func(b *testing.B) {
			small, p := noise(New(NV12, 1920/grain&^1, 1080/grain&^1)), New(NV12, 1920, 1080)
			Transform(p, p.Bounds(), small, small.Bounds(), Bilinear, JFIF)
			file, err := EncodeJPEG(p, 85)
			path := filepath.Join(b.TempDir(), "1080p.jpg")
			if err != nil || os.WriteFile(path, file, 0o600) != nil {
				b.Fatal("cannot write the picture", err)
			}
			compare(b, func() {
				if j, err := ScanJPEG(file); err != nil || j.Decode(p) != nil {
					b.Fatal("cannot decode the picture", err)
				}
			}, "decode", path)
			b.ReportMetric(float64(len(file)>>10), "file-KiB")
		})
	}
}
