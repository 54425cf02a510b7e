package aipp

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func parse(t *testing.T, body string) *Config {
	t.Helper()
	configs, err := Parse("a.cfg", []byte("aipp_op { aipp_mode: static "+body+" }"))
	if err != nil {
		t.Fatal(err)
	}
	return configs[0]
}

const jpegToRGB = `input_format: YUV420SP_U8 csc_switch: true input_bias_0: 0
	matrix_r0c0: 256 matrix_r0c1: 0 matrix_r0c2: 359 matrix_r1c0: 256 matrix_r1c1: -88 matrix_r1c2: -183
	matrix_r2c0: 256 matrix_r2c1: 454 matrix_r2c2: 0`

func TestTheJPEGMatrixIsWithinOneOfJFIF(t *testing.T) {
	c, random := parse(t, jpegToRGB), rand.New(rand.NewPCG(1, 5))
	for range 300 {
		y, u, v := byte(random.Uint32()), byte(random.Uint32()), byte(random.Uint32())
		got := c.Apply([]byte{y, y, y, y, u, v}, Shape{1, 3, 2, 2, true})
		l, cb, cr := float64(y), float64(u)-128, float64(v)-128
		for i, want := range []float64{l + 1.402*cr, l - 0.344136*cb - 0.714136*cr, l + 1.772*cb} {
			if math.Abs(float64(got[i])-math.Round(min(max(want, 0), 255))) > 1 {
				t.Fatalf("YUV %d %d %d gave %v, want %v in channel %d", y, u, v, got[:3], want, i)
			}
		}
	}
}

func TestEachStep(t *testing.T) {
	one, nv12 := Shape{1, 3, 1, 1, false}, []byte{1, 2, 3, 4, 5, 6, 7, 8, 10, 20, 30, 40}
	const cropped = "input_format: YUV420SP_U8 src_image_size_w: 4 src_image_size_h: 2 crop: true load_start_pos_w: 2 "
	for _, c := range []struct {
		config string
		model  Shape
		in     []byte
		want   []float32
	}{
		{"input_format: RGB888_U8", Shape{1, 3, 1, 2, false}, []byte{1, 2, 3, 4, 5, 6}, []float32{1, 4, 2, 5, 3, 6}},
		{"input_format: RGB888_U8", Shape{1, 3, 1, 2, true}, []byte{1, 2, 3, 4, 5, 6}, []float32{1, 2, 3, 4, 5, 6}},
		{"input_format: RGB888_U8 rbuv_swap_switch: true", Shape{2, 3, 1, 1, false}, []byte{1, 2, 3, 4, 5, 6}, []float32{3, 2, 1, 6, 5, 4}},
		{"input_format: XRGB8888_U8", one, []byte{1, 2, 3, 4}, []float32{1, 2, 3}},
		{"input_format: XRGB8888_U8 ax_swap_switch: true rbuv_swap_switch: true", one, []byte{1, 2, 3, 4}, []float32{4, 3, 2}},
		{cropped, Shape{1, 3, 2, 1, true}, nv12, []float32{3, 30, 40, 7, 30, 40}},
		{cropped + "rbuv_swap_switch: true", one, nv12, []float32{3, 40, 30}},
		// The default matrix gives B, G and R from the narrow range, and clamps.
		{"input_format: YUV420SP_U8 csc_switch: true src_image_size_w: 2 src_image_size_h: 2 crop: true", one, []byte{81, 0, 0, 0, 90, 240}, []float32{0, 0, 254}},
		{"input_format: RGB888_U8 csc_switch: true matrix_r0c0: 66 matrix_r0c1: 129 matrix_r0c2: 25", Shape{1, 1, 1, 1, false}, []byte{255, 0, 0}, []float32{81}},
		// 1/255 in float16 is 1028/2^18, and the product rounds to float16 again.
		{"input_format: RGB888_U8 mean_chn_0: 100 min_chn_0: 0.5 var_reci_chn_0: 0.5 var_reci_chn_1: 0.00392156862", one, []byte{10, 255, 3}, []float32{-45.25, 1, 3}},
		{"input_format: YUV400_U8 mean_chn_0: 1 padding: true left_padding_size: 1 bottom_padding_size: 1 padding_value: 7", Shape{1, 1, 2, 2, false}, []byte{3}, []float32{7, 2, 7, 7}},
	} {
		p := parse(t, c.config)
		if err := p.Check(c.model); err != nil || p.PictureBytes(c.model)*c.model.Batch != len(c.in) {
			t.Errorf("%s: takes %d bytes, %v", c.config, p.PictureBytes(c.model), err)
		} else if got := p.Apply(c.in, c.model); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.config, got, c.want)
		}
	}
}

func TestParametersThatCannotMakeTheTensor(t *testing.T) {
	const yuv = "input_format: YUV420SP_U8 src_image_size_w: 256 src_image_size_h: 256 "
	for config, want := range map[string]string{
		yuv:                                     "src_image_size is 256x256, which gives 256x256 where the model takes 224x224; crop to 224x224",
		yuv + "crop: true load_start_pos_w: 34": "a crop of 224x224 from (34, 0) does not lie within the 256x256 source",
		yuv + "crop: true load_start_pos_h: 3":  "needs even numbers; use (0, 2)",
		yuv + "crop: true crop_size_w: 224 padding: true left_padding_size: 2": "gives 226x224",
		yuv + "resize: true":                              "reserves",
		"input_format: YUV420SP_U8 src_image_size_w: 225": "needs even sides",
		"input_format: YUV400_U8":                         "the model takes 3 channels",
		"input_format: RAW10":                             "RAW10 is not supported",
	} {
		if err := parse(t, config).Check(Shape{1, 3, 224, 224, false}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", config, err, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "aipp_op {\n  aipp_mode: static\n  input_format: RGB888_U8\n  csc_switch: true\n  min_chn_0: -1.5\n}\n"
	wide := "\xFF\xFE"
	for _, unit := range utf16.Encode([]rune(clean + "# 均值")) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	want, err := Parse("a.cfg", []byte(clean))
	if err != nil || want[0].Format != RGB888 || !want[0].Convert || want[0].Steps[0].Min[0] != -1.5 {
		t.Fatalf("got %+v, %v", want, err)
	}
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for _, text := range []string{
		"\ufeff" + clean, wide, with("\n", "\r\n"), with("\n", "\r"), with("\n", " "), with(": ", ":", " {", "{"), with(": ", "\t :\t"),
		with("\n", " # 色域转换：{开关}\n"), with("\n", "#\xc9\xab\xd3\xf2\n"), with(": ", "：\u3000"), with(" ", "\u00a0"),
		with("static\n", "static,\n", "true\n", "True;\n", " {", ": {"), with("-1.5", "[-15e-1f]", "true", "1", "RGB888_U8", `"RGB888_U8"`),
		with("true\n", "true\ncsc_switch: true\nsingle_line_mode: false\n"),
	} {
		if got, err := Parse("a.cfg", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestBadFilesNameTheLine(t *testing.T) {
	block := func(line string) string {
		return "aipp_op {\r\n aipp_mode: static\r\n " + line + "\r\n input_format: RGB888_U8\r\n}"
	}
	for text, want := range map[string]string{
		block("csc_swich: true"):       `a.cfg:3: unknown key "csc_swich"; did you mean csc_switch?`,
		block("colour: 1"):             `a.cfg:3: unknown key "colour"`,
		block("// mean"):               `a.cfg:3: a comment starts with #`,
		block("crop true"):             `a.cfg:3: expected a colon after crop`,
		block("crop:"):                 `a.cfg:3: crop has no value`,
		block("crop: yes"):             `a.cfg:3: crop must be true or false, not "yes"`,
		block("mean_chn_0: 103.9"):     `a.cfg:3: mean_chn_0 must be a whole number`,
		block("min_chn_0: nan"):        `a.cfg:3: min_chn_0 must be a number`,
		block("min_chn_0: 103,9"):      `a.cfg:3: min_chn_0 takes one value, but "9" follows "103"`,
		block("min_chn_0: [1, 2]"):     `a.cfg:3: min_chn_0 takes one value, not a list`,
		block("top_padding_size: 33"):  `a.cfg:3: top_padding_size must be a whole number from 0 to 32`,
		block("aipp_mode: dynamic"):    `a.cfg:3: aipp_mode is "dynamic" here, and "static" on line 2`,
		block("input_format: NV12"):    `a.cfg:3: input_format must be one of YUV420SP_U8, XRGB8888_U8, RGB888_U8, YUV400_U8`,
		"":                             `a.cfg:1: expected "aipp_op {", not the end of the file`,
		"\naipp_op { crop: true":       `a.cfg:2: this aipp_op block has no closing }`,
		"aipp_op {}":                   `needs aipp_mode`,
		"aipp_op {aipp_mode: static}":  `needs input_format`,
		"aipp_op {aipp_mode: dynamic}": `needs max_src_image_size`,
	} {
		if _, err := Parse("a.cfg", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestParametersSurviveAModelFileAndDeviceMemory(t *testing.T) {
	c := parse(t, jpegToRGB+" src_image_size_w: 300 crop: true crop_size_h: 7 mean_chn_1: -3 min_chn_2: 0.25 padding: true right_padding_size: 2")
	numbers := map[string]float64{"a_later_key": 1}
	for _, s := range c.Settings() {
		numbers[s.Key] = s.Number
	}
	if back, err := FromNumbers(numbers); err != nil || !reflect.DeepEqual(back.Params, c.Params) {
		t.Errorf("from a model file: %+v, %v", back, err)
	}
	c.Steps = append(c.Steps, Steps{Top: 4})
	data := c.Encode()
	if back, err := Decode(data); err != nil || len(data) != 64+2*96 || !reflect.DeepEqual(*back, c.Params) {
		t.Errorf("from %d bytes: %+v, %v", len(data), back, err)
	}
	if _, err := Decode(make([]byte, 160)); err == nil {
		t.Error("zeros passed for parameters")
	}
}

// Whatever passes Check must be safe to Apply, since device memory can hold anything.
func FuzzParameters(f *testing.F) {
	f.Add([]byte("aipp_op { aipp_mode: static " + jpegToRGB + " crop: true src_image_size_w: 8 load_start_pos_w: 2 }"))
	f.Add((&Params{Format: XRGB8888, Width: 2, Height: 4, Steps: []Steps{{Pad: true, Left: 2}}}).Encode())
	f.Fuzz(func(_ *testing.T, data []byte) {
		p, err := Decode(data)
		if configs, parseErr := Parse("a.cfg", data); parseErr == nil {
			p, err = &configs[0].Params, nil
		}
		if model := (Shape{2, 3, 4, 4, false}); err == nil && p.Check(model) == nil {
			p.Apply(make([]byte, 2*p.PictureBytes(model)), model)
		}
	})
}
