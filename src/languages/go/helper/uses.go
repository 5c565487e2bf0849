package main

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"sort"
	"unicode/utf8"
)

type reply struct {
	Paths []string `json:"paths"`
	// Three numbers for each place that was asked about: an index into Paths or one of the two below, a line, a column.
	Targets []int32 `json:"targets"`
}

const (
	unknown = -1
	// In a dependency, or in the language itself.
	outside = -2
)

// prepare checks the packages that a question about a file is likely to need.
func (w *workspace) prepare(path string) {
	if f := w.files[path]; f != nil {
		b, siblings := w.buildFor(f)
		b.declare(siblings, nil)
	}
}

// definitions says where the names at some places of a file are declared.
func (w *workspace) definitions(path string, places []int32) reply {
	answer := reply{Paths: []string{}, Targets: make([]int32, 0, len(places)/2*3)}
	f := w.files[path]
	source := w.sourceOf(f)
	lines := lineStartsIn(source)
	positions := token.NewFileSet()
	start := token.Pos(positions.Base())
	tree := parse(positions, source)
	asked := make([]token.Pos, len(places)/2)
	for at := range asked {
		asked[at] = start + token.Pos(offsetAt(source, lines, places[2*at], places[2*at+1]))
	}
	b, siblings := w.buildFor(f)
	own, used := b.usesAt(asked, positions, tree, b.packageAround(f, tree, siblings))

	indexes := map[*file]int32{}
	for _, position := range asked {
		object := used[position]
		var in *file
		var place cursor
		if object == nil {
			answer.Targets = append(answer.Targets, unknown, 0, 0)
			continue
		} else if object.Pkg() == own && object.Pos() >= start {
			offset := int(object.Pos() - start)
			line := sort.SearchInts(lines, offset+1) - 1
			in, place = f, cursor{offset: int32(lines[line]), line: int32(line)}
			place.advance(source, offset)
		} else if owner := b.byTypes[object.Pkg()]; owner != nil && owner.selection.folder.isOurs && object.Pos().IsValid() {
			in, place = owner.placeOf(object)
		} else {
			answer.Targets = append(answer.Targets, outside, 0, 0)
			continue
		}
		if _, isListed := indexes[in]; !isListed {
			indexes[in] = int32(len(answer.Paths))
			answer.Paths = append(answer.Paths, in.path)
		}
		answer.Targets = append(answer.Targets, indexes[in], place.line, place.column)
	}
	return answer
}

// packageAround gives the package in which a file's own declarations hold. A folder of samples or of generators may
// declare one name in many files, and those that clash with this one are then left out.
func (b *build) packageAround(f *file, tree *ast.File, siblings *selection) *checkedPackage {
	names := packageLevelNamesIn(tree)
	whole := b.declare(siblings, nil)
	holds := len(filtered(siblings.files, func(each *file) bool { return each == f })) > 0
	for name := range names {
		if object := whole.types.Scope().Lookup(name); object != nil {
			in, _ := whole.placeOf(object)
			holds = holds && in == f
		}
	}
	if holds {
		return whole
	}
	fitting := filtered(siblings.files, func(other *file) bool {
		for name := range packageLevelNamesIn(parse(token.NewFileSet(), other.outline.text)) {
			if names[name] {
				return false
			}
		}
		return other != f
	})
	return b.declare(&selection{folder: f.folder, name: siblings.name, files: append(fitting, f)}, nil)
}

func packageLevelNamesIn(tree *ast.File) map[string]bool {
	names := map[string]bool{}
	for _, declaration := range tree.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
			continue
		}
		for _, part := range partsOf(declaration) {
			for _, name := range namesIn(part) {
				names[name.Name] = true
			}
		}
	}
	delete(names, "_")
	delete(names, "init")
	return names
}

// usesAt checks the parts of a file that hold the positions. They go into a package of their own, which has the path of
// the real one and so may use its unexported members. There `func (c *Cart) Total()` becomes `func (c *Cart) _()`: it
// declares nothing, and each name means the object that the real package has. The real one is left as it was.
func (b *build) usesAt(asked []token.Pos, positions *token.FileSet, tree *ast.File, around *checkedPackage) (*types.Package, map[token.Pos]types.Object) {
	sorted := append([]token.Pos{}, asked...)
	sort.Slice(sorted, func(a, b int) bool { return sorted[a] < sorted[b] })
	keepParts(tree, func(part ast.Node) bool {
		next := sort.Search(len(sorted), func(at int) bool { return sorted[at] >= part.Pos() })
		for _, name := range namesIn(part) {
			name.Name = "_"
		}
		return next < len(sorted) && sorted[next] < part.End()
	})
	own := types.NewPackage(around.types.Path(), tree.Name.Name)
	used := make(map[token.Pos]types.Object, len(asked))
	for _, position := range asked {
		used[position] = nil
	}
	var names []*ast.Ident
	ast.Inspect(tree, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			if object := around.types.Scope().Lookup(name.Name); object != nil {
				own.Scope().Insert(object)
			}
			if _, isAsked := used[name.Pos()]; isAsked {
				names = append(names, name)
			}
		}
		return true
	})
	trees := []*ast.File{tree}
	needed := needsOf(trees)
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	check(own, positions, trees, importerOf(needed, b.importsFor(needed, around.selection.folder.module)), info)
	for _, name := range names {
		used[name.Pos()] = typeIfEmbedded(info.Uses[name])
	}
	return own, used
}

// typeIfEmbedded gives the type `Stone` for the field of that name in `struct{ *Stone }`, which is no symbol itself.
func typeIfEmbedded(object types.Object) types.Object {
	field, ok := object.(*types.Var)
	if !ok || !field.Embedded() {
		return object
	}
	held := field.Type()
	if pointer, ok := held.(*types.Pointer); ok {
		held = pointer.Elem()
	}
	named, ok := held.(interface{ Obj() *types.TypeName })
	if !ok || named.Obj().Name() != field.Name() || named.Obj().Pkg() == nil {
		return object
	}
	// An instance of a generic alias has an object of its own, which lies in no scope.
	if named.Obj().Parent() == nil {
		return named.Obj().Pkg().Scope().Lookup(field.Name())
	}
	return named.Obj()
}

func lineStartsIn(source []byte) []int {
	starts := []int{0}
	for at := 0; ; {
		length := bytes.IndexByte(source[at:], '\n')
		if length < 0 {
			return starts
		}
		at += length + 1
		starts = append(starts, at)
	}
}

func offsetAt(source []byte, lineStarts []int, line, column int32) int {
	if int(line) >= len(lineStarts) {
		return len(source)
	}
	place := cursor{offset: int32(lineStarts[line])}
	for place.column < column && place.line == 0 && int(place.offset) < len(source) {
		_, size := utf8.DecodeRune(source[place.offset:])
		place.advance(source, int(place.offset)+size)
	}
	return int(place.offset)
}
