package report

import (
	"slices"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/runtime"
)

const maxCallers = 5 // shown under one place

// A Scene is one source line under a finding. One with no File stands for callers left out.
type Scene struct {
	runtime.Frame
	Role   string
	Caller bool // it called the scene before
}

// Story returns the lines of f in the order to read them: the earlier event, the
// finding's own line, then the background.
func Story(f runtime.Finding) []Scene {
	earlier := min(len(f.Related), 1)
	if f.Kind == runtime.KindDeadlock {
		earlier = 0 // the chain starts at the wait
	}
	var story []Scene
	for _, place := range f.Related[:earlier] {
		story = append(story, scenes(apartFrom(f.Place, place))...)
	}
	story = append(story, scenes(f.Place)...)
	for _, place := range f.Related[earlier:] {
		story = append(story, scenes(apartFrom(f.Place, place))...)
	}
	return story
}

// apartFrom drops the outer callers that place shares with main, which shows them.
func apartFrom(main, place runtime.Place) runtime.Place {
	for _, caller := range slices.Backward(main.Callers) {
		last := len(place.Callers) - 1
		if last < 0 || place.Callers[last] != caller {
			break
		}
		place.Callers = place.Callers[:last]
	}
	return place
}

func scenes(place runtime.Place) []Scene {
	if place.File == "" {
		return nil
	}
	story := []Scene{{Frame: place.Frame, Role: place.Role}}
	for i, caller := range place.Callers {
		if i == maxCallers {
			return append(story, Scene{Role: english.Count(len(place.Callers)-i, "more caller"), Caller: true})
		}
		story = append(story, Scene{caller, "called from here", true})
	}
	return story
}
