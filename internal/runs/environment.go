package runs

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/aclsh/aclsh/internal/english"
)

// OptionsVariable holds the flags of a process that uses the C library or the Python package.
const OptionsVariable = "ACLSH_OPTIONS"

// Parse reads flags from the text of OptionsVariable, which quotes as a shell does.
func (s Settings) Parse(text string) error {
	words, err := splitWords(text)
	for flags := s.Flags(); err == nil && len(words) > 0; {
		words, err = parseOne(flags, words)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", OptionsVariable, err)
	}
	return nil
}

func parseOne(flags []Flag, words []string) (rest []string, err error) {
	spelling, value, hasValue := strings.Cut(words[0], "=")
	i := slices.IndexFunc(flags, func(f Flag) bool { return spelling == "--"+f.Name || spelling == "-"+f.Name })
	switch rest = words[1:]; {
	case i < 0:
		var names []string
		for _, f := range flags {
			names = append(names, "--"+f.Name)
		}
		if nearest := english.Nearest(spelling, names); nearest != "" {
			return nil, fmt.Errorf("unknown flag %s; did you mean %s?", spelling, nearest)
		}
		return nil, fmt.Errorf("unknown flag %s", spelling)
	case hasValue:
	case flags[i].Operand == "":
		value = "true"
	case len(rest) == 0:
		return nil, fmt.Errorf("%s needs its %s", spelling, flags[i].Operand)
	default:
		value, rest = rest[0], rest[1:]
	}
	if err := flags[i].Set(value); err != nil {
		return nil, fmt.Errorf("%s: %w", spelling, err)
	}
	return rest, nil
}

func splitWords(text string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	var started, escaped bool
	for _, c := range text + " " {
		switch {
		case escaped:
			word.WriteRune(c)
			escaped = false
		case c == quote:
			quote = 0
		case c == '\\' && quote != '\'':
			started, escaped = true, true
		case quote == 0 && (c == '"' || c == '\''):
			started, quote = true, c
		case quote != 0 || !unicode.IsSpace(c):
			started = true
			word.WriteRune(c)
		case started:
			words, started = append(words, word.String()), false
			word.Reset()
		}
	}
	if started {
		return nil, errors.New("a quotation is not closed")
	}
	return words, nil
}

// JoinWords quotes words for OptionsVariable, or for a shell.
func JoinWords(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}
