package runtime

// WorkNouns lists the kinds of task that act on memory.
func WorkNouns() (nouns []string) {
	for _, kind := range taskKinds {
		if kind.class == classWork {
			nouns = append(nouns, kind.noun)
		}
	}
	return nouns
}
