package tests

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/atc"
	"github.com/aclsh/aclsh/internal/model/modeltest"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/onnx"
)

const pictureExample = "../scripts/picture"

// trafficLight draws one with a lamp lit, counted from the top.
func trafficLight(t *testing.T, lit int) []byte {
	lamps := []color.RGBA{{255, 30, 30, 255}, {255, 190, 0, 255}, {20, 230, 80, 255}}
	m := image.NewRGBA(image.Rect(0, 0, 250, 330))
	for y := range 330 {
		for x := range 250 {
			c, lamp := color.RGBA{150, 190, 235, 255}, min(max(y-30, 0)/90, 2)
			if image.Pt(x, y).In(image.Rect(75, 20, 175, 310)) {
				c = color.RGBA{35, 35, 35, 255}
			}
			if dx, dy := x-125, y-75-90*lamp; dx*dx+dy*dy < 38*38 {
				if c = lamps[lamp]; lamp != lit {
					c = color.RGBA{c.R / 4, c.G / 4, c.B / 4, 255}
				}
			}
			m.SetRGBA(x, y, c)
		}
	}
	var file bytes.Buffer
	must(t, jpeg.Encode(&file, m, &jpeg.Options{Quality: 80}))
	return file.Bytes()
}

// lightsModel has one filter for each colour, set by hand to answer only to a bright lamp.
func lightsModel() []byte {
	var b onnx.Builder
	b.Input(modeltest.Floats("picture", 1, 3, 220, 220))
	b.Constant("filters", dtype.Float32, []int64{3, 3, 1, 1}, onnx.Raw[float32](200, -200, -200, 150, 150, -400, -200, 200, -100))
	b.Constant("thresholds", dtype.Float32, []int64{3}, onnx.Raw[float32](-60, -170, -50))
	b.Node("Conv", []string{"picture", "filters", "thresholds"}, "likeness")
	b.Node("Relu", []string{"likeness"}, "lit")
	b.Node("GlobalAveragePool", []string{"lit"}, "pooled")
	b.Node("Flatten", []string{"pooled"}, "votes")
	b.Node("Softmax", []string{"votes"}, "scores")
	b.Output(modeltest.Floats("scores", 1, 3))
	return b.Bytes()
}

// TestPictureExample runs the commands of docs/pictures.md. With -update it first makes the example's pictures and model.
func TestPictureExample(t *testing.T) {
	if *update {
		for lit, name := range []string{"stop.jpg", "wait.jpg", "go.jpg"} {
			writeText(t, filepath.Join(pictureExample, name), string(trafficLight(t, lit)))
		}
		writeText(t, filepath.Join(pictureExample, "lights.onnx"), string(lightsModel()))
	}
	modeltest.NeedEngine(t)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(pictureExample)))
	var statuses []int
	for _, step := range strings.Split(codeBlock(t, "docs/pictures.md", "text"), "$ aclsh ")[1:] {
		line, want, _ := strings.Cut(step, "\n")
		got := run(t, dir, strings.Fields(line)...)
		// The page leaves out what follows a line of dots.
		if shown, _, cut := strings.Cut(want, "...\n"); !strings.HasPrefix(got.stderr+got.stdout, shown) || !cut && got.stderr+got.stdout != want {
			t.Errorf("aclsh %s gives\n%s%s", line, got.stderr, got.stdout)
		}
		statuses = append(statuses, got.status)
	}
	if !slices.Equal(statuses, []int{0, 0, 3}) {
		t.Errorf("the statuses are %v", statuses)
	}
}

// makePictureModels returns a folder with models that give back their input tensor, times 2 plus 1, and with single operators.
func makePictureModels(t *testing.T) string {
	dir := t.TempDir()
	const (
		yuv     = "aipp_mode: static input_format: YUV420SP_U8"
		dynamic = "aipp_mode: dynamic max_src_image_size: 100"
	)
	for name, m := range map[string]struct {
		dims   []int64
		config string
		flags  []string
	}{
		"static":  {[]int64{1, 3, 2, 2}, yuv + " src_image_size_w: 4 src_image_size_h: 2 crop: true load_start_pos_w: 2 mean_chn_0: 1 var_reci_chn_1: 0.5", nil},
		"last":    {[]int64{1, 1, 2, 3}, "aipp_mode: static input_format: RGB888_U8 rbuv_swap_switch: true", []string{"--input_format=NHWC"}},
		"batch":   {[]int64{-1, 1, 2, 2}, yuv, []string{"--input_shape=x:-1,1,2,2", "--dynamic_batch_size=1,3"}},
		"size":    {[]int64{1, 1, -1, -1}, yuv, []string{"--input_shape=x:1,1,-1,-1", "--dynamic_image_size=2,2;4,6"}},
		"wide":    {[]int64{1, 1, 6, 20}, yuv, nil},
		"dynamic": {[]int64{2, 3, 1, 2}, dynamic, nil},
	} {
		config := filepath.Join(dir, name+".cfg")
		writeText(t, config, "aipp_op { "+m.config+" }")
		modeltest.Convert(t, dir, name, modeltest.Affine(m.dims...), append(m.flags, "--insert_op_conf", config)...)
	}
	// As the vendor's compiler leaves it: every key is there, and the tensor's own shape is not.
	writeText(t, filepath.Join(dir, "vendor.onnx"), string(modeltest.Affine(-1, 3, 2, 2).Bytes()))
	var file bytes.Buffer
	must(t, om.Write(&file, &om.Model{
		Inputs: []om.Tensor{{Name: "x", Type: dtype.Uint8, Format: om.NHWC, Dims: []int64{1, 2, 2, 3}, Size: 6, AIPP: &om.AIPP{Mode: om.StaticAIPP, Attrs: om.Attrs{
			"aipp_mode": om.Ints(1), "input_format": om.Ints(1), "src_image_size_w": om.Ints(2), "src_image_size_h": om.Ints(2), "crop_size_w": om.Ints(0),
			"min_chn_0": om.Floats(0.5), "var_reci_chn_2": om.Floats(2), "support_rotation": om.Ints(0), "a_later_key": om.Strings("x"),
		}}}},
		Outputs: []om.Tensor{{Name: "y", Dims: []int64{1, 3, 2, 2}}},
	}, om.Payload{}))
	writeText(t, filepath.Join(dir, "vendor.om"), file.String())
	must(t, atc.Run([]string{"--singleop=pictures/operators.json", "--output", filepath.Join(dir, "ops", "below"), "--soc_version=Ascend910B3"}, modeltest.Env()))
	return dir
}

func TestAIPPAndOperatorRules(t *testing.T) { runPictureCases(t, "aipp_rules.py", "operators.py") }

func TestAIPPResults(t *testing.T) {
	modeltest.NeedEngine(t)
	runPictureCases(t, "aipp_results.py")
}

func runPictureCases(t *testing.T, files ...string) {
	models := makePictureModels(t)
	writeText(t, filepath.Join(models, "rigs.py"), readText(t, "pictures/rigs.py"))
	for _, file := range files {
		runCasesWith(t, models, file, readCases(t, filepath.Join("pictures", file), "rigs"))
	}
}

func TestAIPPThatDoesNotFitTheModelNamesItsBlock(t *testing.T) {
	const rgb = "aipp_mode: static input_format: RGB888_U8 "
	for _, c := range []struct {
		config, want string
		dims         []int64
		flags        []string
	}{
		{rgb + "src_image_size_w: 9", "src_image_size is 9x8, which gives 9x8 where the model takes 8x8", []int64{1, 3, 8, 8}, nil},
		{rgb, "has 8 channels, and a picture has up to 4; check --input_format", []int64{1, 8, 8, 3}, nil},
		{rgb, "AIPP needs four dimensions", []int64{1, 3}, nil},
		{rgb + "related_input_rank: 1", "the model has 1 input", []int64{1, 3, 8, 8}, nil},
		{rgb + `related_input_name: "y"`, `no input "y"`, []int64{1, 3, 8, 8}, nil},
		{rgb + "} aipp_op {" + rgb, "already has an aipp_op", []int64{1, 3, 8, 8}, nil},
		{rgb, "needs a fixed shape", []int64{-1, 3, 8, 8}, []string{"--input_shape=x:1~4,3,8,8"}},
		{rgb + "crop: true", "leave out src_image_size", []int64{1, 3, -1, -1}, []string{"--input_shape=x:1,3,-1,-1", "--dynamic_image_size=2,2;4,4"}},
	} {
		dir := t.TempDir()
		writeText(t, filepath.Join(dir, "a.cfg"), "# one\naipp_op {"+c.config+"}")
		path, err := modeltest.TryConvert(dir, "m", modeltest.Affine(c.dims...), append(c.flags, "--insert_op_conf", filepath.Join(dir, "a.cfg"))...)
		if _, missing := os.Stat(path); err == nil || missing == nil || !strings.Contains(err.Error(), "a.cfg:2: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q and no file", c.config, err, c.want)
		}
	}
}

func TestModelShowSpellsAIPPAsAConfigDoes(t *testing.T) {
	shown := strings.Join(strings.Fields(run(t, makePictureModels(t), "model", "show", "vendor.om").stdout), " ")
	if want := "AIPP of input 0: aipp_mode static input_format YUV420SP_U8 min_chn_0 0.5 src_image_size_h 2"; !strings.Contains(shown, want) {
		t.Errorf("got %s", shown)
	}
}

func TestRandomMediaTasksRunOrAreRefused(t *testing.T) {
	const tasks = 400
	for _, product := range []string{"310", "200i", "a2"} {
		dir := t.TempDir()
		for _, file := range []string{"acl/_media.py", "acl/checks.py", "pictures/random_tasks.py"} {
			writeText(t, filepath.Join(dir, filepath.Base(file)), readText(t, file))
		}
		got := run(t, dir, "--product", product, "random_tasks.py", strconv.Itoa(tasks))
		if ran, err := strconv.Atoi(strings.TrimSpace(got.stdout)); err != nil || got.status != 3 || ran < tasks/30 {
			t.Errorf("%s: status %d after %q\n%s", product, got.status, got.stdout, got.stderr[max(len(got.stderr)-1500, 0):])
		}
	}
}
