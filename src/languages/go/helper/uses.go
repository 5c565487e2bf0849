package main

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"sort"
	"strings"
)

type reply struct {
	Paths []string `json:"paths"`
	// Three numbers for each place that was asked about: an index into Paths or one of the two below, a line, a column.
	Targets []int32 `json:"targets"`
	indexes map[*file]int32
}

func (r *reply) add(in *file, place cursor) {
	if _, isListed := r.indexes[in]; !isListed {
		r.indexes[in] = int32(len(r.Paths))
		r.Paths = append(r.Paths, in.path)
	}
	r.Targets = append(r.Targets, r.indexes[in], place.line, place.column)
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
	f := w.files[path]
	source := linesOf(w.sourceOf(f))
	positions := token.NewFileSet()
	start := token.Pos(positions.Base())
	tree := parse(positions, source.text)
	asked := make([]token.Pos, len(places)/2)
	for at := range asked {
		asked[at] = start + token.Pos(source.offsetAt(places[2*at], places[2*at+1]))
	}
	b, siblings := w.buildFor(f)
	own, used := b.usesAt(asked, positions, tree, b.packageAround(f, tree, siblings))

	answer := reply{Paths: []string{}, Targets: []int32{}, indexes: map[*file]int32{}}
	for _, position := range asked {
		object := used[position]
		if object == nil {
			answer.Targets = append(answer.Targets, unknown, 0, 0)
		} else if !object.Pos().IsValid() {
			answer.Targets = append(answer.Targets, outside, 0, 0)
		} else if object.Pkg() == own {
			answer.add(f, source.placeOf(int(object.Pos()-start)))
		} else if owner := b.byTypes[object.Pkg()]; owner != nil && owner.selection.folder.isOurs {
			answer.add(owner.placeOf(object))
		} else {
			answer.Targets = append(answer.Targets, outside, 0, 0)
		}
	}
	return answer
}

// packageAround gives a package in which a file's own declarations hold. A folder of samples or of generators declares
// one name in many files, and of those go/types takes the first.
func (b *build) packageAround(f *file, tree *ast.File, siblings *selection) *checkedPackage {
	whole := b.declare(siblings, nil)
	others := filtered(siblings.files, func(each *file) bool { return each != f })
	if len(others) < len(siblings.files) && whole.takesNamesFrom(f, tree) {
		return whole
	}
	if f.isSample() {
		others = filtered(others, func(each *file) bool { return !each.isSample() })
	}
	return b.declare(&selection{folder: f.folder, name: siblings.name, files: append([]*file{f}, others...)}, nil)
}

// isSample says whether a file is of a kind that is often built by itself.
func (f *file) isSample() bool {
	return strings.Contains("/"+f.path, "/testdata/") || bytes.Contains(f.outline.text, []byte("\nfunc main("))
}

// takesNamesFrom says whether each name that a file declares for the package means what that file says.
func (c *checkedPackage) takesNamesFrom(f *file, tree *ast.File) bool {
	for _, declaration := range tree.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
			continue
		}
		for _, part := range partsOf(declaration) {
			for _, name := range namesIn(part) {
				if object := c.types.Scope().Lookup(name.Name); object != nil && c.selection.files[c.fileIndexOf(object)] != f {
					return false
				}
			}
		}
	}
	return true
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
		// In `type A B`, go/types looks for a cycle through B's declaration, and panics if it has not seen that.
		if spec, ok := part.(*ast.TypeSpec); ok {
			if named, ok := spec.Type.(*ast.Ident); ok {
				spec.Type = &ast.StarExpr{Star: named.Pos(), X: named}
			}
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
