package main

import "fmt"

// pictureRows compare whole calls of acl.media, checker included, with OpenCV on one thread.
func pictureRows() (all []row) {
	add := func(name, request string) {
		all = append(all, row{"Picture of 1080p, " + name, cost(brief, side{media, request}, side{openCV, request}, "OpenCV", 4)})
	}
	for _, format := range []string{"NV12", "RGB"} {
		for _, to := range [][2]int{{224, 224}, {1280, 720}} {
			add(fmt.Sprintf("%s resized to %dx%d", format, to[0], to[1]), fmt.Sprintf("resize %s %d %d", format, to[0], to[1]))
		}
	}
	add("smooth JPEG decoded", "decode 20")
	add("detailed JPEG decoded", "decode 4")
	return all
}
