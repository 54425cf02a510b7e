package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
)

// modelRows compare aclsh with ONNX Runtime's Python package, on the same library and threads.
func modelRows() []row {
	const peer = "onnxruntime"
	return []row{
		{"Model: one execution of ResNet-18, with its copies", withModel("resnet", func(b *bench, path string) ([]string, error) {
			return speed(steady, side{modelDevice, "model " + path}, side{modelPeer, "model " + path}, peer, 0.95)(b)
		})},
		{"Model: whole run of a small one", withModel("small", func(b *bench, path string) ([]string, error) {
			best, err := wholeRuns([2][]string{append(b.command(modelDevice).Args, path), append(b.command(modelPeer).Args, path)})
			return speedCells(best, peer, 3), err
		})},
		{"Model: memory to load and run 1 GiB", withModel("large", modelMemory)},
	}
}

func (b *bench) modelCommand(p program) *exec.Cmd {
	if p == modelPeer {
		return exec.Command(b.python, filepath.Join(b.dir, "model_peer.py"), strconv.Itoa(runtime.GOMAXPROCS(0)))
	}
	return exec.Command(b.aclsh, filepath.Join(b.dir, "model_device.py"))
}

// withModel makes and converts a model for a measure, which gets its path less the extension.
func withModel(name string, m func(b *bench, path string) ([]string, error)) measure {
	return func(b *bench) ([]string, error) {
		const findLibrary = "import onnxruntime, pathlib; print(*pathlib.Path(onnxruntime.__file__).parent.glob('capi/libonnxruntime.*'), end='')"
		library, err := exec.Command(b.python, "-c", findLibrary+"; import onnx").Output()
		if err != nil {
			return []string{"not measured: " + b.python + " lacks onnx or onnxruntime", "", "", "", ""}, nil
		}
		if err := os.Setenv("ACLSH_ONNXRUNTIME", string(library)); err != nil {
			return nil, err
		}
		path := filepath.Join(b.dir, name)
		maker := exec.Command(b.python, filepath.Join(b.dir, "model_make.py"), path)
		converter := exec.Command(b.aclsh, "atc", "--framework=5", "--soc_version=Ascend910B3", "--model", path+".onnx", "--output", path)
		for _, cmd := range []*exec.Cmd{maker, converter} {
			if text, err := cmd.CombinedOutput(); err != nil {
				return nil, fmt.Errorf("%s: %w\n%s", cmd, err, text)
			}
		}
		return m(b, path)
	}
}

func modelMemory(b *bench, path string) ([]string, error) {
	const size = 1 << 30 / 1e6
	var megabytes [2]float64
	var results [2]string
	for k, p := range []program{modelDevice, modelPeer} {
		w := start(b.command(p))
		results[k], _ = w.ask("model " + path)
		var known bool
		megabytes[k], known = peakMegabytes(w.cmd)
		if err := w.close(); err != nil || !known {
			return []string{"not measured", "", "", "≤ 2x the model", ""}, err
		}
	}
	if results[0] != results[1] {
		return nil, fmt.Errorf("the results differ: %s and %s", results[0], results[1])
	}
	return []string{
		fmt.Sprintf("%.0f MB", megabytes[0]), fmt.Sprintf("onnxruntime, %.0f MB", megabytes[1]),
		figure(megabytes[0]/size) + "x the model, peak resident", "≤ 2x the model", verdict(megabytes[0] <= 2*size),
	}, nil
}
