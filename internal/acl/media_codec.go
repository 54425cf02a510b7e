package acl

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/picture"
	"github.com/aclsh/aclsh/internal/picture/dvpp"
	"github.com/aclsh/aclsh/runtime"
)

var (
	inputDescParam  = Param{"input_desc", picDescType, "the picture to read"}
	outputDescParam = Param{"output_desc", picDescType, "the picture to write"}

	fileSizeParam = Param{"size", uint32Type, "the file's length in bytes"}
	hostFileParam = Param{"data_ptr", sourceType, "the file, in host memory"}
	headerParams  = []Param{hostFileParam, fileSizeParam}
	predictParams = []Param{hostFileParam, fileSizeParam, {"output_format", pixelFormatType, "an acldvppPixelFormat, or 10000 for the file's own"}}
	decodeParams  = []Param{channelParam, {"dev_ptr", sourceType, "the file, in memory from dvpp_malloc"}, fileSizeParam, outputDescParam, streamParam}

	// C passes null for a result that it does not want.
	headerResults = []Result{
		{"width", optional(uint32Type)}, {"height", optional(uint32Type)},
		{"components", optional(int32Type)}, {"jpeg_format", optional(enum("acldvppJpegFormat"))},
	}
	predictResults = []Result{{"dec_size", uint32Type}}
)

func codecFunctions() []Func {
	return []Func{
		media("jpeg_get_image_info", Func{
			Params: headerParams, Results: headerResults[:3], run: jpegInfo, support: withMedia,
			Doc: "Reads a JPEG's header. The sides are those of the picture once EXIF has turned it.",
		}),
		media("jpeg_get_image_info_v2", Func{
			Params: headerParams, Results: headerResults, run: jpegInfo, support: withMedia,
			Doc: "Also returns how its chroma is sampled, as an acldvppJpegFormat.",
		}),
		media("jpeg_predict_dec_size", Func{
			Params: predictParams, Results: predictResults, support: withMedia,
			Doc: "Returns the bytes to allocate for the decoded picture.",
			run: func(c *Call) (Value, error) { return predictDecoded(c, &jpegDecoder) },
		}),
		media("jpeg_decode_async", Func{
			Params: decodeParams, support: withMedia,
			Doc: "Queues the decoding of a baseline JPEG. The task writes the sides and the strides into the descriptor.",
			run: func(c *Call) (Value, error) { return done(queueDecode(c, &jpegDecoder)) },
		}),
		media("jpeg_predict_enc_size", Func{
			Params: []Param{readOnly(inputDescParam), readOnly(encodeParam)}, Results: []Result{{"size", uint32Type}}, run: predictEncoded, support: withMedia,
			Doc: "Returns the bytes to allocate for the picture's JPEG.",
		}),
		media("jpeg_encode_async", Func{
			Params: []Param{
				channelParam, inputDescParam, {"dev_ptr", sourceType, "where the JPEG goes, in memory from dvpp_malloc"},
				{"size_ptr", &Type{Kind: Address, C: "uint32_t *"}, "the host address of a uint32: the room at the call, and the JPEG's length once the task has run"},
				encodeParam, streamParam,
			},
			Doc: "Queues the encoding of a YUV picture as a 4:2:0 JPEG.", support: withMedia,
			run: func(c *Call) (Value, error) { return done(queueEncode(c)) },
		}),
		media("png_get_image_info", Func{
			Params: headerParams, Results: headerResults[:3], support: withMedia,
			Doc: "Reads a PNG's header.",
			run: func(c *Call) (Value, error) {
				p, err := scanHostFile(c, &pngDecoder)
				if err != nil {
					return done(err)
				}
				return list(integer(p.Width), integer(p.Height), integer(p.Components)), nil
			},
		}),
		media("png_predict_dec_size", Func{
			Params: predictParams, Results: predictResults, support: withMedia,
			Doc: "Returns the bytes to allocate for the decoded picture.",
			run: func(c *Call) (Value, error) { return predictDecoded(c, &pngDecoder) },
		}),
		media("png_decode_async", Func{
			Params: decodeParams, support: withMedia,
			Doc: "Queues the decoding of a PNG to RGB888 or RGBA8888. The task writes the sides and the strides into the descriptor.",
			run: func(c *Call) (Value, error) { return done(queueDecode(c, &pngDecoder)) },
		}),
	}
}

// A pictureFile is a JPEG or a PNG whose header has been read.
type pictureFile interface{ Decode(picture.Picture) error }

// A decoder is what differs between the two kinds of file.
type decoder[F pictureFile] struct {
	engine     *mediaEngine
	role       string
	unreadable runtime.Code // of a call that reads the header on the host
	scan       func([]byte) (F, error)
	format     func(*dvpp.Check, picture.Format)
	predict    func(*dvpp.Check, F, picture.Format) int
	place      func(*dvpp.Check, F, dvpp.Desc) picture.Layout
}

var (
	jpegDecoder = decoder[*picture.JPEG]{
		&jpegDecoderEngine, "the JPEG", errNotAJPEG, picture.ScanJPEG,
		(*dvpp.Check).DecodeFormat, (*dvpp.Check).PredictJPEG, (*dvpp.Check).DecodeJPEG,
	}
	pngDecoder = decoder[*picture.PNG]{
		&pngDecoderEngine, "the PNG", runtime.ErrInvalidParam, picture.ScanPNG,
		(*dvpp.Check).PNGFormat, (*dvpp.Check).PredictPNG, (*dvpp.Check).DecodePNG,
	}
)

// scanHostFile reads the header of the file that the first two arguments give.
func scanHostFile[F pictureFile](c *Call, d *decoder[F]) (file F, err error) {
	if err := cmp.Or(c.needMedia(), c.notZero(0, 1)); err != nil {
		return file, err
	}
	data, err := c.memory.ReadHost(c.word(0), c.int(1))
	if err != nil {
		return file, err
	}
	switch file, err = d.scan(data); {
	case errors.Is(err, picture.ErrPalette):
		return file, failure(errBadFormat, "%v", err)
	case err != nil:
		return file, failure(d.unreadable, "%v", err)
	}
	return file, nil
}

func jpegInfo(c *Call) (Value, error) {
	j, err := scanHostFile(c, &jpegDecoder)
	if err != nil {
		return done(err)
	}
	const grey, unknown = 3, 1000
	format, named := map[picture.Sampling]int{
		picture.Sampling444: 0, picture.Sampling422: 1, picture.Sampling420: 2, picture.Sampling440: 4, picture.Sampling411: 5,
	}[j.Sampling]
	if j.Components == 1 {
		format = grey
	} else if !named || j.Components != 3 {
		format = unknown
	}
	return list(integer(j.Width), integer(j.Height), integer(j.Components), integer(format)), nil
}

// predicted returns a size that check has judged.
func (c *Call) predicted(size int, check *dvpp.Check) (Value, error) {
	if check.Fault != nil {
		return done(failure(runtime.ErrInvalidParam, "%v", check.Fault))
	}
	c.reportDoubt(doubtOf(c.profile, check.Doubts))
	return number(size, nil)
}

func predictDecoded[F pictureFile](c *Call, d *decoder[F]) (Value, error) {
	check, format := &dvpp.Check{Rules: &c.profile.Media}, picture.Format(c.int(2))
	d.format(check, format)
	if err := cmp.Or(c.needMedia(), formatError(check)); err != nil {
		return done(err)
	}
	file, err := scanHostFile(c, d)
	if err != nil {
		return done(err)
	}
	return c.predicted(d.predict(check, file, format), check)
}

// queueDecode can judge little at the call, since the file may still be on its way to the device.
func queueDecode[F pictureFile](c *Call, d *decoder[F]) error {
	t, err := c.newMediaTask(d.engine)
	out, outErr := object[*picDesc](c, 3)
	if err := cmp.Or(err, c.notZero(1, 2), outErr); err != nil {
		return err
	}
	stated := out.stated
	if d.format(&t.Check, stated.Format); t.Fault != nil {
		return formatError(&t.Check)
	}
	t.hold(out, bridge.Write)
	from, to := t.use(d.role, c.int(1), c.int(2), bridge.ReadPadded), t.use("the output", stated.data, stated.Room, bridge.Write)
	earlier := out.decoding
	out.decoding = &t.Work
	err = c.queueMedia(t, stated.Room, func(buffers [][]byte, _ func() error) error {
		if out.decoding == &t.Work {
			out.decoding = nil
		}
		out.retCode = int(errMediaFault)
		file, err := d.scan(buffers[from])
		if err != nil {
			return badFile(err)
		}
		layout := d.place(&t.Check, file, stated.Desc)
		if t.Fault != nil {
			return nil
		}
		// Programs save the whole buffer, so its padding is written too.
		decoded := picture.Picture{Layout: layout, Data: buffers[to]}
		if err := file.Decode(decoded); err != nil {
			return badFile(err)
		}
		decoded.ClearPadding()
		t.writtenLayouts.note(stated.data, decoded)
		out.Layout, out.retCode = t.Reported(layout), 0
		return nil
	})
	if err != nil {
		out.decoding = earlier
	}
	return err
}

func badFile(cause error) error {
	return &bridge.Fault{Message: cause.Error(), Hint: "check the file, and the size that is passed with it"}
}

func predictEncoded(c *Call) (Value, error) {
	in, err := object[*picDesc](c, 0)
	_, configErr := object[*encodeConfig](c, 1)
	if err := cmp.Or(c.needMedia(), err, configErr); err != nil {
		return done(err)
	}
	c.worker.TouchObject(in.object, false)
	check := &dvpp.Check{Rules: &c.profile.Media}
	if check.EncodeFormat(in.Format); check.Fault != nil {
		return done(formatError(check))
	}
	return c.predicted(check.PredictEncoded(in.Layout), check)
}

func queueEncode(c *Call) error {
	const wordSize, bestLevel = 4, 100
	t, err := c.newMediaTask(&jpegEncoderEngine)
	desc, descErr := object[*picDesc](c, 1)
	config, configErr := object[*encodeConfig](c, 4)
	if err := cmp.Or(err, descErr, c.notZero(2, 3), configErr); err != nil {
		return err
	}
	word, err := c.memory.ReadHost(c.word(3), wordSize)
	if err != nil {
		return err
	}
	room, level := int(binary.LittleEndian.Uint32(word)), min(cmp.Or(config.level, bestLevel), bestLevel)
	if room == 0 {
		return advise(failure(runtime.ErrInvalidParam, "the uint32 at size_ptr is 0"), "set it to the bytes at dev_ptr before the call")
	}
	in := t.input(desc)
	if in.known() {
		if t.EncodeFormat(in.Format); t.Fault != nil {
			return formatError(&t.Check)
		}
		t.Encode(in.Desc)
		t.Label = fmt.Sprintf("encode %dx%d", in.Width, in.Height)
	}
	t.usePixels(in, "the input", in.Bounds(), bridge.Read)
	to := t.use("the JPEG", c.int(2), room, bridge.Write)
	t.Uses = append(t.Uses, bridge.Use{Role: "the JPEG's length", Ptr: c.word(3), Size: wordSize, Access: bridge.Write, Memory: bridge.AnyMemory})
	return c.queueMedia(t, in.Room, func(buffers [][]byte, _ func() error) error {
		if in.settle() {
			if t.EncodeFormat(in.Format); t.Fault == nil {
				t.Encode(in.Desc)
			}
		}
		if t.Fault != nil {
			return nil
		}
		file, err := picture.EncodeJPEG(t.read(in, buffers), level)
		if len(file) > room {
			t.Fault = fmt.Errorf("the JPEG takes %d bytes, and the word at size_ptr gives it %d; use %d", len(file), room, t.PredictEncoded(in.Layout))
			return nil
		}
		clear(buffers[to][copy(buffers[to], file):])
		binary.LittleEndian.PutUint32(buffers[to+1], uint32(len(file)))
		return err
	})
}
