package runtime

// A taskRing holds a window of a stream's tasks, by number. A held stream can
// outgrow every queue depth; it then takes pages, which are never copied.
type taskRing struct {
	slots []task // the length is a power of two; nil while pages are in use
	pages []*[tasksPerPage]task
	first uint64 // the number of pages[0], counting from task 0
}

const (
	tasksPerPage = 1 << 10
	largestRing  = 8 * tasksPerPage
)

func (r *taskRing) at(n uint64) *task {
	if len(r.slots) > 0 {
		return &r.slots[n&uint64(len(r.slots)-1)]
	}
	return &r.pages[n/tasksPerPage-r.first][n%tasksPerPage]
}

// reserve makes room for task next, and keeps those from oldest on.
func (r *taskRing) reserve(oldest, next uint64) {
	if next-oldest >= uint64(len(r.slots)) {
		r.grow(oldest, next)
	}
}

func (r *taskRing) grow(oldest, next uint64) {
	old := *r
	switch {
	case r.pages != nil && oldest < next:
		r.turnPages(oldest, next)
		return
	case len(r.slots) < largestRing:
		*r = taskRing{slots: make([]task, max(2*len(r.slots), 4))}
	default:
		*r = taskRing{first: oldest / tasksPerPage}
		r.turnPages(oldest, next)
	}
	for n := oldest; n < next; n++ {
		*r.at(n) = *old.at(n)
	}
}

// turnPages leaves just the pages of the tasks from oldest to next.
func (r *taskRing) turnPages(oldest, next uint64) {
	for ; r.first < oldest/tasksPerPage; r.first++ {
		r.pages[0], r.pages = nil, r.pages[1:]
	}
	for r.first+uint64(len(r.pages)) <= next/tasksPerPage {
		r.pages = append(r.pages, new([tasksPerPage]task))
	}
}
