package acl

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/picture"
	"github.com/aclsh/aclsh/internal/picture/dvpp"
	"github.com/aclsh/aclsh/runtime"
)

// This file holds the calls of VPC. They differ only in which configs they take.

func perArea(elem *Type) *Type {
	return &Type{Kind: List, C: elem.C + "*", Elem: elem, SumOf: "roi_nums", Parsed: true}
}

var (
	cropParam  = Param{"crop_roi", roiType, "the region of the input to take"}
	pasteParam = Param{"paste_roi", roiType, "the region of the output to fill; the rest stays as it is"}

	vpcBatchParams = []Param{
		channelParam, {"src_batch", picBatchType, "the pictures to read"},
		{"roi_nums", &Type{Kind: List, C: "uint32_t *", Elem: uint32Type, Count: uint32Type, Parsed: true}, "a list of how many regions to take from each"},
		{"dst_batch", picBatchType, "the pictures to write, one for each region"},
		{"crop_rois", perArea(roiType), "a list of all those regions"},
	}
	pastesParam  = Param{"paste_rois", perArea(roiType), "a list of where each goes in its output"}
	bordersParam = Param{"border_configs", perArea(borderType), "a list of the border round each"}
)

// A vpcKind is what a call does beyond what its configs say.
type vpcKind uint8

const (
	scaling vpcKind = iota
	unscaled
	pyramid
)

func vpcRow(name string, kind vpcKind, doc string, configs ...Param) Func {
	f := Func{
		Params: slices.Concat([]Param{channelParam, inputDescParam, outputDescParam}, configs, []Param{streamParam}), Doc: doc, support: withMedia,
		run: func(c *Call) (Value, error) {
			return done(c.queueVPC(kind, []uint64{c.word(1)}, []uint64{c.word(2)}))
		},
	}
	if kind != scaling {
		f.support = withLaterMedia
	}
	return media("vpc_"+name+"_async", f)
}

// vpcBatchRow returns a row for many regions. Some hand dst_batch back to Python.
func vpcBatchRow(name string, handsBack bool, doc string, configs ...Param) Func {
	f := Func{Params: slices.Concat(vpcBatchParams, configs, []Param{streamParam}), Doc: doc, support: withMedia, run: queueVPCBatch}
	for _, p := range f.Params {
		if f.COrder = append(f.COrder, p.Name); p.Name == "roi_nums" {
			f.COrder = append(f.COrder, "#roi_nums")
		}
	}
	if handsBack {
		f.Results = []Result{{"dst_batch", picBatchType}}
	}
	return media("vpc_batch_"+name+"_async", f)
}

func vpcFunctions() []Func {
	return []Func{
		vpcRow("resize", scaling, "Queues the scaling of a picture to the output's size and format.", resizeParam),
		vpcRow("crop", scaling, "Likewise for a region of it, with the product's default filter.", cropParam),
		vpcRow("crop_resize", scaling, "Likewise, with a chosen filter.", cropParam, resizeParam),
		vpcRow("crop_and_paste", scaling, "Queues the scaling of a region of the input onto a region of the output.", cropParam, pasteParam),
		vpcRow("crop_resize_paste", scaling, "Likewise, with a chosen filter.", cropParam, pasteParam, resizeParam),
		vpcRow("convert_color", unscaled, "Queues a change of format alone."),
		vpcRow("make_border", unscaled, "Queues a copy with a border round it.", readOnly(borderParam)),
		vpcRow("pyr_down", pyramid, "Queues the blurring and halving of a YUV400 picture.", Param{"reserved", reservedType, "0"}),
		vpcBatchRow("crop", true, "Queues dvpp_vpc_crop_async for up to 256 regions of several pictures."),
		vpcBatchRow("crop_resize", false, "Likewise, with a chosen filter.", resizeParam),
		vpcBatchRow("crop_and_paste", true, "Queues dvpp_vpc_crop_and_paste_async for up to 256 regions.", pastesParam),
		vpcBatchRow("crop_resize_paste", false, "Likewise, with a chosen filter.", pastesParam, resizeParam),
		vpcBatchRow("crop_resize_make_border", false, "Queues the scaling of each region to fit within a border, which it also draws.", bordersParam, resizeParam),
	}
}

func queueVPCBatch(c *Call) (Value, error) {
	counts, areas := c.In[2].Items, 0
	for _, n := range counts {
		areas += int(n.Word)
	}
	if err := c.checkAreaLists(areas); err != nil {
		return done(err)
	}
	sources, err := object[*picBatch](c, 1)
	targets, targetErr := object[*picBatch](c, 3)
	switch err := cmp.Or(err, targetErr); {
	case err != nil:
		return done(err)
	case areas == 0 || areas > maxPicBatch || slices.ContainsFunc(counts, func(n Value) bool { return n.Word == 0 }):
		return done(failure(runtime.ErrInvalidParam, "each of roi_nums must be 1 or more, and together they may be up to %d", maxPicBatch))
	case len(counts) > len(sources.members):
		return done(failure(runtime.ErrInvalidParam, "roi_nums is for %s, but src_batch has %d", english.Count(len(counts), "picture"), len(sources.members)))
	case areas > len(targets.members):
		return done(failure(runtime.ErrInvalidParam, "there are %d regions, but dst_batch has %s", areas, english.Count(len(targets.members), "picture")))
	}
	var inputs []uint64
	for i, n := range counts {
		inputs = append(inputs, slices.Repeat(sources.members[i:i+1], int(n.Word))...)
	}
	return c.In[3], c.queueVPC(scaling, inputs, targets.members)
}

// checkAreaLists does what pyACL does before it calls C, which has no lengths to get wrong.
func (c *Call) checkAreaLists(areas int) error {
	for i, p := range c.Func.Params {
		switch n := len(c.In[i].Items); {
		case p.Type.Kind != List || c.Caller.Language == site.C:
		case n < 1 || n > maxPicBatch:
			return &Misuse{"ValueError", fmt.Sprintf("%s: %s has %d items, and must have from 1 to %d", c.name(), p.Name, n, maxPicBatch)}
		case p.Type.SumOf != "" && n != areas:
			return &Misuse{"ValueError", fmt.Sprintf("%s: roi_nums adds up to %d, but %s has %s", c.name(), areas, p.Name, english.Count(n, "item"))}
		}
	}
	return nil
}

// A vpcJob is one region's way through VPC.
type vpcJob struct {
	dvpp.Job
	in, out     *operand
	filter      int
	crop, paste image.Rectangle // once the job has been judged
}

// configure reads the configs of job number area from the call's arguments.
func (j *vpcJob) configure(c *Call, area int) error {
	for i, p := range c.Func.Params {
		t, handle := p.Type, c.word(i)
		if t.SumOf != "" {
			t, handle = t.Elem, c.In[i].Items[area].Word
		}
		var err error
		switch t.Noun {
		case roiType.Noun:
			var r *roiConfig
			if r, err = lookup[*roiConfig](c, t, handle); err == nil && j.Crop == nil {
				j.Crop = r.region()
			} else if err == nil {
				j.Paste = r.region()
			}
		case borderType.Noun:
			var b *borderConfig
			if b, err = lookup[*borderConfig](c, t, handle); err == nil {
				j.Border = new(b.Border)
			}
		case resizeParam.Type.Noun:
			var r *resizeConfig
			if r, err = lookup[*resizeConfig](c, t, handle); err == nil {
				j.filter = r.interpolation
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkFormats tests what the library tests at the call.
func (j *vpcJob) checkFormats(t *mediaTask, kind vpcKind) {
	t.InputFormat(j.in.Format)
	t.OutputFormat(j.out.Format)
	if kind == pyramid && (j.in.Format != picture.Grey || j.out.Format != picture.Grey) {
		t.Fault = fmt.Errorf("both pictures must have format %v", picture.Grey)
	}
}

// judge tests what the device tests.
func (j *vpcJob) judge(t *mediaTask, kind vpcKind) {
	j.In, j.Out = j.in.Desc, j.out.Desc
	j.crop, j.paste = t.Transform(j.Job)
	switch kind {
	case unscaled:
		t.Keeps(j.Job, j.crop, j.paste)
	case pyramid:
		t.Halves(j.Job)
	}
}

// inBatch words a verdict that arose in job i of n.
func inBatch(t *mediaTask, i, n int, judge func()) {
	faulted, doubts := t.Fault != nil, len(t.Doubts)
	if judge(); n == 1 {
		return
	}
	if !faulted && t.Fault != nil {
		t.Fault = fmt.Errorf("region %d of the batch: %w", i, t.Fault)
	}
	for d := doubts; d < len(t.Doubts); d++ {
		t.Doubts[d] = fmt.Sprintf("region %d of the batch: %s", i, t.Doubts[d])
	}
}

// queueVPC queues one job for each of inputs, which are handles of picture descriptors.
func (c *Call) queueVPC(kind vpcKind, inputs, outputs []uint64) error {
	t, err := c.newMediaTask(&vpcEngine)
	if err != nil {
		return err
	}
	jobs := make([]vpcJob, len(inputs))
	for i := range jobs {
		j := &jobs[i]
		in, inErr := lookup[*picDesc](c, picDescType, inputs[i])
		out, outErr := lookup[*picDesc](c, picDescType, outputs[i])
		if err := cmp.Or(inErr, outErr, j.configure(c, i)); err != nil {
			return err
		}
		if j.in, j.out = t.input(in), t.output(out); j.in.known() {
			inBatch(t, i, len(jobs), func() { j.checkFormats(t, kind) })
		}
		if t.Fault == nil && j.in.known() && !j.in.Format.Supported() {
			return unsupported("pictures of format %v, which has 10 bits to a sample", j.in.Format)
		}
	}
	if t.Fault != nil {
		return formatError(&t.Check)
	}
	bytes := 0
	for i := range jobs {
		j := &jobs[i]
		if j.in.known() {
			inBatch(t, i, len(jobs), func() { j.judge(t, kind) })
		}
		j.declare(t)
		bytes += max(j.crop.Dx()*j.crop.Dy()*3/2, j.out.Room)
	}
	t.Label = vpcLabel(jobs)
	filter := t.Filter(jobs[0].filter)
	return c.queueMedia(t, bytes, func(buffers [][]byte, poll func() error) error {
		for i := range jobs {
			if err := poll(); err != nil {
				return err
			}
			j := &jobs[i]
			if j.in.settle() {
				inBatch(t, i, len(jobs), func() {
					if j.checkFormats(t, kind); t.Fault == nil {
						j.judge(t, kind)
					}
				})
			}
			if t.Fault == nil {
				j.run(t, buffers, kind, filter)
			}
		}
		return nil
	})
}

func vpcLabel(jobs []vpcJob) string {
	switch j := &jobs[0]; {
	case len(jobs) > 1:
		return fmt.Sprintf("%d regions", len(jobs))
	case j.crop.Empty():
		return fmt.Sprintf("resize to %dx%d", j.out.Width, j.out.Height)
	default:
		return fmt.Sprintf("resize %dx%d to %dx%d", j.crop.Dx(), j.crop.Dy(), j.paste.Dx(), j.paste.Dy())
	}
}

// declare tells the checker of the job's memory.
func (j *vpcJob) declare(t *mediaTask) {
	const role = "the output"
	t.usePixels(j.in, "the input", j.crop, bridge.Read)
	switch {
	case t.Fault != nil:
	case !j.in.known():
		t.useWhole(j.out, role, j.out.Room, bridge.Write)
	case j.Paste != nil:
		t.usePixels(j.out, role, j.paste, bridge.Write)
	default:
		t.useWhole(j.out, role, j.out.Size(), bridge.Write)
	}
}

func (j *vpcJob) run(t *mediaTask, buffers [][]byte, kind vpcKind, filter picture.Filter) {
	src, dst := t.read(j.in, buffers), j.out.picture(buffers)
	if kind == pyramid {
		picture.PyramidDown(dst, src)
	} else {
		picture.Transform(dst, j.paste, src, j.crop, filter, t.matrix)
	}
	if j.Border != nil {
		j.Border.Draw(dst)
	}
	if j.Paste == nil {
		dst.Data = dst.Data[:dst.Size()]
		dst.ClearPadding()
	}
	j.out.flush(buffers)
	t.writtenLayouts.note(j.out.data, dst)
}
