package object

const anySlot = -1

type stamps struct{}

func (t *tally) stamp(slot int)     {}
func (m *Machine) beforeFinalizer() {}

func (t *tally) load(slot int)       {}
func (t *tally) loadAll()            {}
func (t *tally) inherit(from *tally) {}
