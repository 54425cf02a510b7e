package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/aclsh/aclsh/runtime"
)

// serve is the worker for the Go API. Its only case is the loop of 4 KiB reduces.
func serve(in io.Reader, out io.Writer) error {
	sys, err := runtime.New(runtime.Config{})
	if err != nil {
		return err
	}
	const elements, size = 1024, 4096
	var blocks [2]runtime.Ptr
	values := make([]float32, elements)
	for i, stride := range []int{3, 7} {
		for j := range values {
			values[j] = float32(j * stride % 11)
		}
		data, _ := binary.Append(nil, binary.LittleEndian, values) // cannot fail for floats
		if blocks[i], err = sys.Malloc(size); err != nil {
			return err
		}
		if err := sys.Write(blocks[i], data); err != nil {
			return err
		}
	}
	for lines := bufio.NewScanner(in); lines.Scan() && lines.Text() != ""; {
		times, notCount := strconv.Atoi(lines.Text())
		if notCount != nil {
			times = 1
		}
		for i := 0; i < times && err == nil; i++ {
			err = sys.ReduceAsync(blocks[0], blocks[1], size, runtime.Sum, runtime.Float32, runtime.DefaultStream)
		}
		if err = errors.Join(err, sys.SynchronizeDevice()); err == nil && notCount != nil {
			err = printTotal(out, sys, blocks[0], values)
		}
		if err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	return sys.Close()
}

func printTotal(out io.Writer, sys *runtime.System, block runtime.Ptr, values []float32) error {
	data := make([]byte, binary.Size(values))
	if err := sys.Read(data, block); err != nil {
		return err
	}
	_, err := binary.Decode(data, binary.LittleEndian, values)
	var total float32
	for _, v := range values {
		total += v
	}
	fmt.Fprint(out, int(total))
	return err
}
