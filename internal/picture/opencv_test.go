package picture

import (
	"encoding/base64"
	"fmt"
	"os"
	"strings"
	"testing"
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

// The comparison with OpenCV's speed is in tests/bench.
func BenchmarkResize(b *testing.B) {
	src, dst := noise(New(NV12, 1920, 1080)), New(NV12, 1280, 720)
	for b.Loop() {
		Transform(dst, dst.Bounds(), src, src.Bounds(), Bilinear, JFIF)
	}
}
