package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"runtime"
	"sort"
	"strconv"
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

// imported is what an import leads to. It has no name if it is missing, and no package if nothing of it is used.
type imported struct {
	name    string
	checked *checkedPackage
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

func filtered[Item any](all []Item, isKept func(Item) bool) (kept []Item) {
	for _, each := range all {
		if isKept(each) {
			kept = append(kept, each)
		}
	}
	return kept
}

func equal[Item comparable](some, others []Item) bool {
	if len(some) != len(others) {
		return false
	}
	for at := range some {
		if some[at] != others[at] {
			return false
		}
	}
	return true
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
	}
	if !s.folder.isOurs {
		keepOnlyExported(trees)
	}
	return positions, trees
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

// needs says what some code imports, and which of that it uses.
type needs struct {
	paths []string
	// For each path, whether it is used under a name that the import gives it.
	isUsedByAlias []bool
	// The names that stand before a dot.
	qualifiers map[string]bool
}

func needsOf(trees []*ast.File) *needs {
	n := &needs{qualifiers: map[string]bool{".": true}}
	byAlias := map[string]bool{}
	for _, tree := range trees {
		ast.Inspect(tree, func(node ast.Node) bool {
			if selected, ok := node.(*ast.SelectorExpr); ok {
				if name, ok := selected.X.(*ast.Ident); ok {
					n.qualifiers[name.Name] = true
				}
			}
			return true
		})
		for _, spec := range tree.Imports {
			if path, err := strconv.Unquote(spec.Path.Value); err == nil {
				byAlias[path] = byAlias[path] || spec.Name != nil && n.qualifiers[spec.Name.Name]
			}
		}
	}
	n.paths = sortedKeys(byAlias)
	for _, path := range n.paths {
		n.isUsedByAlias = append(n.isUsedByAlias, byAlias[path])
	}
	return n
}

// importsFor checks only the packages that are used. Most imports serve bodies alone, and so an outline needs few.
func (b *build) importsFor(n *needs, within *module) []imported {
	imports := make([]imported, len(n.paths))
	for at, path := range n.paths {
		found := b.imported(within, path)
		if found == nil || path == "unsafe" {
			continue
		}
		name := b.nameOf(found, b.on)
		if name == "" || !n.isUsedByAlias[at] && !n.qualifiers[name] {
			imports[at].name = name
			continue
		}
		if _, isBegun := b.byFolder[found]; !isBegun {
			b.byFolder[found] = nil
			b.byFolder[found] = b.declare(b.selected(found, selector{b.on, name, found == b.tested}), within)
		}
		imports[at] = imported{name, b.byFolder[found]}
	}
	return imports
}

type importer func(path string) (*types.Package, error)

func (i importer) Import(path string) (*types.Package, error) { return i(path) }

var errMissing = errors.New("missing")

func importerOf(n *needs, imports []imported) importer {
	return func(path string) (*types.Package, error) {
		at := sort.SearchStrings(n.paths, path)
		switch {
		case path == "unsafe":
			return types.Unsafe, nil
		case at == len(imports) || imports[at].name == "":
			return nil, errMissing
		case imports[at].checked != nil:
			return imports[at].checked.types, nil
		}
		empty := types.NewPackage(path, imports[at].name)
		empty.MarkComplete()
		return empty, nil
	}
}

// placeOf says where one of the package's own objects is declared.
func (c *checkedPackage) placeOf(object types.Object) (*file, cursor) {
	at := sort.Search(len(c.starts), func(at int) bool { return c.starts[at] > object.Pos() }) - 1
	f := c.selection.files[at]
	return f, f.outline.placeOf(int(object.Pos() - c.starts[at]))
}
