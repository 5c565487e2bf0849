package main

import (
	"errors"
	"go/ast"
	"go/types"
	"sort"
	"strconv"
)

// imported is what an import leads to. It has no name if it is missing, and no package if nothing of it is used.
type imported struct {
	name    string
	checked *checkedPackage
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
