package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"runtime"
	"sort"
)

// Checked packages are kept for outlines of this many bytes in all. They take some fifteen times as much.
const maxKeptBytes = 10 << 20

// A selector picks the files of one package from a folder.
type selector struct {
	on        platform
	name      string
	withTests bool
}

// A selection is those files. Selectors that pick the same files share it, so most packages serve every platform.
type selection struct {
	folder *folder
	name   string
	files  []*file
	// Nil until the outlines are first parsed.
	needs *needs
	// One for each set of imported packages that it was checked with.
	checked []*checkedPackage
}

// A checkedPackage depends on nothing but its selection and its imports, so it never has to be invalidated: after an
// edit it is just not found again.
type checkedPackage struct {
	types     *types.Package
	selection *selection
	imports   []imported
	// The position at which each of the selection's files starts.
	starts   []token.Pos
	bytes    int
	lastUsed int
}

type packageCache struct {
	kept  []*checkedPackage
	bytes int
	// Counts builds.
	now int
}

func (c *packageCache) hasRoom() bool { return c.bytes < maxKeptBytes/2 }

// trim drops the packages that were used longest ago. A package's imports are always used with it, and so outlast it.
func (c *packageCache) trim() {
	if c.bytes <= maxKeptBytes {
		return
	}
	sort.SliceStable(c.kept, func(a, b int) bool { return c.kept[a].lastUsed < c.kept[b].lastUsed })
	for c.bytes > maxKeptBytes*3/4 && c.kept[0].lastUsed < c.now {
		oldest := c.kept[0]
		c.kept[0], c.kept = nil, c.kept[1:]
		c.bytes -= oldest.bytes
		oldest.selection.checked = filtered(oldest.selection.checked, func(each *checkedPackage) bool { return each != oldest })
	}
}

// A build is the packages as one file sees them.
type build struct {
	*workspace
	on platform
	// For a test, its own folder. Whoever imports that gets what the tests add to it.
	tested *folder
	// Nil for a folder that is under way, which breaks a cycle of imports.
	byFolder map[*folder]*checkedPackage
	byTypes  map[*types.Package]*checkedPackage
}

// buildFor also gives the files of the file's own package.
func (w *workspace) buildFor(f *file) (*build, *selection) {
	w.packages.trim()
	w.packages.now++
	if !f.isRead {
		w.read(f)
	}
	on := append(append(conditions{}, f.byName...), f.byLines...).firstPlatform()
	b := &build{w, on.forImports(), nil, map[*folder]*checkedPackage{}, map[*types.Package]*checkedPackage{}}
	if f.isTest {
		b.tested = f.folder
	}
	return b, w.selected(f.folder, selector{on, f.packageName, f.isTest})
}

func (w *workspace) selected(from *folder, by selector) *selection {
	if known := from.selections[by]; known != nil {
		return known
	}
	picked := &selection{folder: from, name: by.name, files: filtered(from.files, func(f *file) bool {
		return (by.withTests || !f.isTest) && w.builds(by.on, f) && f.packageName == by.name
	})}
	for _, other := range from.selections {
		if other.name == by.name && equal(other.files, picked.files) {
			picked = other
		}
	}
	if from.selections == nil {
		from.selections = map[selector]*selection{}
	}
	from.selections[by] = picked
	return picked
}

// declare checks the outlines of a package, unless that has been done with the same imports.
func (b *build) declare(s *selection, within *module) *checkedPackage {
	if s.folder.module != nil {
		within = s.folder.module
	}
	var positions *token.FileSet
	var trees []*ast.File
	if s.needs == nil {
		positions, trees = s.parse()
		s.needs = needsOf(trees)
	}
	imports := b.importsFor(s.needs, within)
	var found *checkedPackage
	for _, each := range s.checked {
		if equal(each.imports, imports) {
			found = each
		}
	}
	if found == nil {
		if positions == nil {
			positions, trees = s.parse()
		}
		found = &checkedPackage{types: types.NewPackage(s.folder.path+" "+s.name, s.name), selection: s, imports: imports}
		positions.Iterate(func(each *token.File) bool {
			found.starts = append(found.starts, token.Pos(each.Base()))
			found.bytes += each.Size()
			return true
		})
		check(found.types, positions, trees, importerOf(s.needs, imports), nil)
		s.checked = append(s.checked, found)
		b.packages.kept = append(b.packages.kept, found)
		b.packages.bytes += found.bytes
	}
	found.lastUsed = b.packages.now
	b.byTypes[found.types] = found
	return found
}

func (s *selection) parse() (*token.FileSet, []*ast.File) {
	positions := token.NewFileSet()
	trees := make([]*ast.File, len(s.files))
	for at, f := range s.files {
		trees[at] = parse(positions, f.outline.text)
		unnameParameters(trees[at])
	}
	if !s.folder.isOurs {
		keepOnlyExported(trees)
	}
	return positions, trees
}

// unnameParameters spares each function a table of its names, which would be a third of a checked package's memory.
func unnameParameters(tree *ast.File) {
	for _, declaration := range tree.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok {
			continue
		}
		for _, list := range []*ast.FieldList{function.Recv, function.Type.Params, function.Type.Results} {
			for at := 0; list != nil && at < len(list.List); at++ {
				for _, name := range list.List[at].Names {
					name.Name = "_"
				}
			}
		}
	}
}

// parse gives as much of the tree as syntax errors leave.
func parse(positions *token.FileSet, source []byte) *ast.File {
	tree, _ := parser.ParseFile(positions, "", source, parser.SkipObjectResolution|parser.AllErrors)
	return tree
}

// check goes on past errors. It reads bodies only if their uses are wanted.
func check(into *types.Package, positions *token.FileSet, trees []*ast.File, from importer, uses *types.Info) {
	// go/types can panic on code that is wrong. What it had worked out by then still holds.
	defer func() {
		_ = recover()
		into.MarkComplete()
	}()
	config := types.Config{
		Importer:                 from,
		Error:                    func(error) {},
		IgnoreFuncBodies:         uses == nil,
		FakeImportC:              true,
		DisableUnusedImportCheck: true,
		Sizes:                    types.SizesFor("gc", runtime.GOARCH),
	}
	_ = types.NewChecker(&config, positions, into, uses).Files(trees)
}

// fileIndexOf says which of the selection's files declares one of the package's own objects.
func (c *checkedPackage) fileIndexOf(object types.Object) int {
	return sort.Search(len(c.starts), func(at int) bool { return c.starts[at] > object.Pos() }) - 1
}

func (c *checkedPackage) placeOf(object types.Object) (*file, cursor) {
	at := c.fileIndexOf(object)
	f := c.selection.files[at]
	return f, f.outline.placeOf(int(object.Pos() - c.starts[at]))
}
