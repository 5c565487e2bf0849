package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// loader checks packages from source, because the go command refuses a package whose dependency is missing.
type loader struct {
	context  build.Context
	fileSet  *token.FileSet
	modules  map[string]string
	parsed   map[string]*ast.File
	packages map[string]*types.Package
}

var moduleLine = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)

func newLoader(root string, manifests []string) *loader {
	context := build.Default
	context.CgoEnabled = false
	modules := map[string]string{}
	for _, manifest := range manifests {
		text, _ := os.ReadFile(filepath.Join(root, manifest))
		if match := moduleLine.FindSubmatch(text); match != nil {
			modules[string(match[1])] = filepath.Join(root, filepath.Dir(manifest))
		}
	}
	return &loader{context, token.NewFileSet(), modules, map[string]*ast.File{}, map[string]*types.Package{}}
}

func (l *loader) parse(path string) *ast.File {
	if l.parsed[path] == nil {
		// A file with syntax errors still gives a partial tree.
		l.parsed[path], _ = parser.ParseFile(l.fileSet, path, nil, parser.SkipObjectResolution)
	}
	return l.parsed[path]
}

func (l *loader) folderOf(importPath string) string {
	owner := ""
	for module := range l.modules {
		if strings.HasPrefix(importPath+"/", module+"/") && len(module) > len(owner) {
			owner = module
		}
	}
	if owner == "" {
		return filepath.Join(l.context.GOROOT, "src", importPath)
	}
	return filepath.Join(l.modules[owner], importPath[len(owner):])
}

func (l *loader) Import(importPath string) (*types.Package, error) {
	if importPath == "unsafe" {
		return types.Unsafe, nil
	}
	folder := l.folderOf(importPath)
	if _, started := l.packages[folder]; !started {
		l.packages[folder] = nil // An import cycle ends here.
		if listing, _ := l.context.ImportDir(folder, 0); len(listing.GoFiles) > 0 {
			l.packages[folder] = l.check(folder, folder, listing.GoFiles, nil)
		}
	}
	if l.packages[folder] == nil {
		return nil, fmt.Errorf("no package %s", importPath)
	}
	return l.packages[folder], nil
}

// check carries on past errors. Without info, it reads declarations only.
func (l *loader) check(identity, folder string, names []string, info *types.Info) *types.Package {
	var files []*ast.File
	for _, name := range names {
		if file := l.parse(filepath.Join(folder, name)); file != nil {
			files = append(files, file)
		}
	}
	config := types.Config{Importer: l, IgnoreFuncBodies: info == nil, Error: func(error) {}}
	checked, _ := config.Check(identity, l.fileSet, files, info)
	return checked
}

func (l *loader) checkWithTests(folder string, info *types.Info) {
	listing, _ := l.context.ImportDir(folder, 0)
	withTests := l.check(folder, folder, slices.Concat(listing.GoFiles, listing.TestGoFiles), info)
	if len(listing.XTestGoFiles) == 0 {
		return
	}
	// External tests see what the package's own tests export, and so must every package that they import.
	variant := *l
	variant.packages = map[string]*types.Package{folder: withTests}
	for other, checked := range l.packages {
		if strings.HasPrefix(other, filepath.Join(l.context.GOROOT, "src")) {
			variant.packages[other] = checked
		}
	}
	variant.check(folder+"_test", folder, listing.XTestGoFiles, info)
}
