package runtime_test

import (
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"time"

	"github.com/aclsh/aclsh/runtime"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// Add two vectors on the device.
func Example() {
	sys := must(runtime.New(runtime.Config{}))
	defer func() { check(sys.Close()) }()

	a, b := must(sys.Malloc(16)), must(sys.Malloc(16))
	check(sys.Write(a, runtime.Bytes([]float32{1, 2, 3, 4})))
	check(sys.Write(b, runtime.Bytes([]float32{10, 20, 30, 40})))

	check(sys.ReduceAsync(a, b, 16, runtime.Sum, runtime.Float32, runtime.DefaultStream))
	check(sys.SynchronizeStream(runtime.DefaultStream))

	sum := make([]float32, 4)
	check(sys.Read(runtime.Bytes(sum), a))
	fmt.Println(sum)
	// Output: [11 22 33 44]
}

// A missing synchronize shows stale data, and a finding, on every run.
func ExampleSystem_Findings() {
	sys := must(runtime.New(runtime.Config{}))
	defer func() { check(sys.Close()) }()

	dev := must(sys.Malloc(4))
	check(sys.Memset(dev, 4, 1, 4))
	check(sys.MemsetAsync(dev, 4, 2, 4, runtime.DefaultStream))
	data := make([]byte, 4)
	check(sys.Read(data, dev))

	fmt.Printf("%d\n", data)
	for _, f := range sys.Findings() {
		fmt.Printf("%s:%d: %s: %s\n", filepath.Base(f.File), f.Line, f.Kind, f.Message)
		fmt.Println(f.Hint)
	}
	// Output:
	// [1 1 1 1]
	// example_test.go:51: race: the host reads bytes 0-3 of the device block from line 47 while a memset of them is still queued
	// call SynchronizeStream(DefaultStream) before line 51
}

// An event orders one stream after another without blocking the host.
func ExampleSystem_StreamWaitEvent() {
	sys := must(runtime.New(runtime.Config{}))
	defer func() { check(sys.Close()) }()
	producer, consumer := must(sys.CreateStream()), must(sys.CreateStream())
	ready := must(sys.CreateEvent())
	dev, host := must(sys.Malloc(4)), must(sys.MallocHost(4))

	check(sys.MemsetAsync(dev, 4, 7, 4, producer))
	check(sys.RecordEvent(ready, producer))
	check(sys.StreamWaitEvent(consumer, ready))
	check(sys.CopyAsync(host, dev, 4, consumer))
	check(sys.SynchronizeStream(consumer))

	data := make([]byte, 4)
	check(sys.Read(data, host))
	fmt.Printf("%d, %d findings\n", data, len(sys.Findings()))
	// Output: [7 7 7 7], 0 findings
}

// A Go function runs as a kernel, here on mapped host memory.
func ExampleSystem_Launch() {
	sys := must(runtime.New(runtime.Config{Product: "jetson-xavier"}))
	defer func() { check(sys.Close()) }()
	host := must(sys.MallocHost(16))
	check(sys.Write(host, runtime.Bytes([]int32{1, 2, 3, 4})))

	square := runtime.Kernel{
		Name:  "square",
		Views: []runtime.View{runtime.InOut(must(sys.HostDevicePointer(host)), 16)},
		Func: func(i int, views [][]byte) {
			x := runtime.Elements[int32](views[0])
			x[i] *= x[i]
		},
	}
	check(sys.Launch(square, 4, runtime.DefaultStream))
	check(sys.SynchronizeDevice())

	result := make([]int32, 4)
	check(sys.Read(runtime.Bytes(result), host))
	fmt.Println(result)
	// Output: [1 4 9 16]
}

// A callback runs on the thread that is subscribed to its stream.
func ExampleSystem_LaunchCallback() {
	sys := must(runtime.New(runtime.Config{}))
	defer func() { check(sys.Close()) }()
	stream := must(sys.CreateStream())
	server := sys.Go(func() { check(sys.ProcessReport(time.Second)) })
	check(sys.Subscribe(server, stream))

	check(sys.LaunchCallback(func() error {
		fmt.Println("in the callback")
		return nil
	}, true, stream))
	fmt.Println("queued")
	check(sys.SynchronizeStream(stream))
	fmt.Println("done")
	// Output:
	// queued
	// in the callback
	// done
}

func ExampleError() {
	sys := must(runtime.New(runtime.Config{Product: "training"}))
	defer func() { check(sys.Close()) }()

	_, err := sys.Malloc(1 << 40)
	fmt.Println(errors.Is(err, runtime.ErrNoMemory))
	fmt.Println(err)
	// Output:
	// true
	// 207001 (ACL_ERROR_RT_MEMORY_ALLOCATION): device 0 has 32 GiB free of 32 GiB, which is too little for 1 TiB
}
