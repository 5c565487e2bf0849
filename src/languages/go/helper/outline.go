package main

import (
	"bytes"
	"go/build/constraint"
	"sort"
	"unicode/utf8"
)

// An outline is what other files can see of a file. It has no comments, and nothing in the braces of a function or a
// literal: `var ages = map[string]int{"a": 1}` becomes `var ages = map[string]int{}`.
type outline struct {
	text []byte
	// The lines that say when the file is built.
	constraints string
	// Where each piece of the text stood in the file.
	pieces []cursor
}

// placeOf says where an offset in the outline's text stood in the file.
func (o *outline) placeOf(offset int) cursor {
	place := o.pieces[sort.Search(len(o.pieces), func(at int) bool { return int(o.pieces[at].offset) > offset })-1]
	place.advance(o.text, offset)
	return place
}

// outlineOf works on bytes, which is some ten times as fast as to scan tokens.
func outlineOf(source []byte) outline {
	var o outline
	var here cursor
	isCut := true
	// The length of `[...]int{1, 2}` is part of its type.
	countsElements := false
	for at := 0; at < len(source); {
		b, end := source[at], endOfLiteralOrComment(source, at)
		startsLine := len(o.text) == 0 || o.text[len(o.text)-1] == '\n'
		switch {
		case b == '/' && end > at+1:
			comment := source[at:end]
			if len(o.text) == 0 {
				o.noteConstraint(string(bytes.TrimSpace(comment)))
			} else if !startsLine && bytes.IndexByte(comment, '\n') >= 0 {
				o.text = append(o.text, '\n')
			} else if !startsLine {
				o.text = append(o.text, ' ')
			}
			isCut = true
		case startsLine && b <= ' ':
			isCut = true
		default:
			if isCut {
				here.advance(source, at)
				o.pieces = append(o.pieces, cursor{int32(len(o.text)), here.line, here.column})
			}
			o.text = append(o.text, source[at:end]...)
			isCut = b == '\n'
			if b == '[' && bytes.HasPrefix(source[at:], []byte("[...]")) {
				countsElements = true
			} else if b == '{' && !opensType(o.text[:len(o.text)-1]) {
				if !countsElements {
					end, isCut = endOfBraces(source, end), true
					o.text = append(o.text, '}')
				}
				countsElements = false
			}
		}
		at = end
	}
	return o
}

func (o *outline) noteConstraint(comment string) {
	if constraint.IsGoBuild(comment) || constraint.IsPlusBuild(comment) {
		o.constraints += comment + "\n"
	}
}

// opensType says whether a brace after this text holds the members of a type.
func opensType(before []byte) bool {
	before = bytes.TrimRight(before, " \t\r\n")
	start := len(before)
	for start > 0 && isWordByte(before[start-1]) {
		start--
	}
	return string(before[start:]) == "struct" || string(before[start:]) == "interface"
}

func isWordByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '_' || b >= utf8.RuneSelf
}

// endOfBraces starts after an opening brace. One that is never closed ends before the next line that starts a function.
func endOfBraces(source []byte, start int) int {
	depth := 1
	for at := start; at < len(source); at++ {
		switch source[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at + 1
			}
		case '/', '"', '\'', '`':
			at = endOfLiteralOrComment(source, at) - 1
		}
	}
	return offsetOf(source, start, "\nfunc ", 0)
}

// endOfLiteralOrComment gives the next offset if neither starts here.
func endOfLiteralOrComment(source []byte, start int) int {
	switch first := source[start]; first {
	case '`':
		return offsetOf(source, start+1, "`", 1)
	case '"', '\'':
		for at := start + 1; at < len(source); at++ {
			switch source[at] {
			case '\\':
				at++
			case first:
				return at + 1
			case '\n':
				return at
			}
		}
		return len(source)
	case '/':
		if bytes.HasPrefix(source[start:], []byte("//")) {
			return offsetOf(source, start, "\n", 0)
		} else if bytes.HasPrefix(source[start:], []byte("/*")) {
			return offsetOf(source, start+2, "*/", 2)
		}
	}
	return start + 1
}

// offsetOf gives the offset that lies `past` bytes into the next `wanted`, or else the end of the source.
func offsetOf(source []byte, start int, wanted string, past int) int {
	if found := bytes.Index(source[start:], []byte(wanted)); found >= 0 {
		return start + found + past
	}
	return len(source)
}
