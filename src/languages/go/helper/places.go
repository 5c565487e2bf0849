package main

import (
	"bytes"
	"sort"
	"unicode/utf8"
)

// A cursor knows the line and the column of an offset. Both count from 0, and columns in UTF-16 units.
type cursor struct{ offset, line, column int32 }

func (c *cursor) advance(text []byte, offset int) {
	passed := text[c.offset:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		c.line += int32(bytes.Count(passed, []byte{'\n'}))
		c.column, passed = 0, passed[last+1:]
	}
	for _, b := range passed {
		if b >= 0xF0 {
			c.column += 2
		} else if utf8.RuneStart(b) {
			c.column++
		}
	}
	c.offset = int32(offset)
}

// lines is a text with the offset at which each line starts.
type lines struct {
	text   []byte
	starts []int
}

func linesOf(text []byte) lines {
	starts := []int{0}
	for at := 0; ; {
		length := bytes.IndexByte(text[at:], '\n')
		if length < 0 {
			return lines{text, starts}
		}
		at += length + 1
		starts = append(starts, at)
	}
}

func (l lines) offsetAt(line, column int32) int {
	if int(line) >= len(l.starts) {
		return len(l.text)
	}
	place := cursor{offset: int32(l.starts[line]), line: line}
	for place.column < column && place.line == line && int(place.offset) < len(l.text) {
		_, size := utf8.DecodeRune(l.text[place.offset:])
		place.advance(l.text, int(place.offset)+size)
	}
	return int(place.offset)
}

func (l lines) placeOf(offset int) cursor {
	line := sort.SearchInts(l.starts, offset+1) - 1
	place := cursor{offset: int32(l.starts[line]), line: int32(line)}
	place.advance(l.text, offset)
	return place
}
