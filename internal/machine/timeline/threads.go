package timeline

// A Thread is a host thread that made calls.
type Thread struct {
	ID   int
	Name string
}

// FollowThreads makes the recording note which thread makes each call. Without
// it, all calls count as one thread's.
func (m *Model) FollowThreads(current func() Thread) { m.currentThread = current }

// thread returns the calling thread's index in Recording.Threads.
func (m *Model) thread() int32 {
	if m.currentThread == nil {
		return 0
	}
	r, t := m.recording, m.currentThread()
	index, known := r.threadIndex[t.ID]
	if !known {
		if r.threadIndex == nil {
			r.threadIndex = map[int]int32{}
		}
		index = int32(len(r.Threads))
		r.threadIndex[t.ID], r.Threads = index, append(r.Threads, t)
	}
	r.Threads[index].Name = t.Name // a thread may be named after it starts
	return index
}
