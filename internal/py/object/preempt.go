package object

// This file switches threads often and at random, for a run with a seed.

import "go.starlark.net/starlark"

// preemptAtRandom makes t's VM stop after random numbers of steps. The usual hook
// still runs once in pollSteps, so limits count as they do without a seed.
func (m *Machine) preemptAtRandom(t *Thread) {
	usual, unpolled := t.vm.OnMaxSteps, uint64(0)
	draw := func() { t.vm.SetMaxExecutionSteps(uint64(m.Sched.TurnLength(pollSteps - int(unpolled)))) }
	draw()
	t.vm.OnMaxSteps = func(vm *starlark.Thread) {
		unpolled += vm.Steps
		vm.Steps = 0
		if unpolled >= pollSteps {
			unpolled = 0
			usual(vm)
		} else if m.Sched.Live() > 1 && !IsLibraryFile(vm.DebugFrame(0).Position().Filename()) { // see turnIsOver
			registers := m.Registers
			if err := m.Sched.Preempt(); err != nil {
				t.Fail(err)
			}
			m.Registers = registers
		}
		draw()
	}
}
