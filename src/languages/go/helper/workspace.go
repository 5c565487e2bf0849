package main

import (
	"bytes"
	"crypto/sha1"
	"encoding/base64"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sort"
	"strings"
)

type layout struct {
	Root string
	// The hash of each source, by its path in the project.
	Files map[string]string
	// Where each module's imports are looked for, by its folder. The project's root is always among them.
	Modules map[string][]importRoot
	// Where they are looked for besides.
	Shared []importRoot
	// Where the installed library's own imports are looked for.
	Library []importRoot
}

// An importRoot holds the packages whose import paths start with its prefix.
type importRoot struct {
	Prefix string
	// A path in the project, or an absolute one for a dependency.
	Folder    string
	IsLibrary bool
}

type module struct {
	own, shared []importRoot
	// What each import path has led to.
	found map[string]*folder
}

type folder struct {
	path   string
	isOurs bool
	// A dependency has none, and imports what the module that uses it would.
	module *module
	// In the order of their names.
	files []*file
	// What was worked out from the outlines. It goes when one of them changes.
	names      map[platform]string
	selections map[selector]*selection
}

type file struct {
	path, hash string
	folder     *folder
	isTest     bool
	byName     conditions
	// The rest is set once the file is read.
	isRead      bool
	outline     outline
	byLines     conditions
	packageName string
}

// A workspace finds and reads the project's files, and those of its dependencies.
type workspace struct {
	root    string
	askHost func(path string) []byte
	files   map[string]*file
	// The project's by their paths in it, and dependencies' by absolute paths.
	folders  map[string]*folder
	modules  map[string]*module
	library  *module
	packages packageCache
}

func newWorkspace(given layout, askHost func(path string) []byte) *workspace {
	w := &workspace{
		root:    given.Root,
		askHost: askHost,
		files:   map[string]*file{},
		folders: map[string]*folder{},
		modules: map[string]*module{},
		library: &module{given.Library, nil, map[string]*folder{}},
	}
	for at, roots := range given.Modules {
		w.modules[path.Clean(at)] = &module{roots, given.Shared, map[string]*folder{}}
	}
	w.apply(given.Files)
	return w
}

func (w *workspace) paths() []string { return sortedKeys(w.files) }

func (w *workspace) apply(changes map[string]string) {
	hasNewLayout := false
	for _, at := range sortedKeys(changes) {
		known, hash := w.files[at], changes[at]
		switch {
		case known != nil && hash != "":
			if known.hash = hash; known.isRead {
				w.read(known)
			}
		case known != nil:
			delete(w.files, at)
			known.folder.remove(known)
			hasNewLayout = true
		case hash != "":
			w.files[at] = w.ownFolder(path.Dir(at)).add(at, hash)
			hasNewLayout = true
		}
	}
	if hasNewLayout {
		for _, each := range w.modules {
			each.found = map[string]*folder{}
		}
	}
}

func (w *workspace) ownFolder(at string) *folder {
	if w.folders[at] == nil {
		around := at
		for w.modules[around] == nil {
			around = path.Dir(around)
		}
		w.folders[at] = &folder{path: at, isOurs: true, module: w.modules[around]}
	}
	return w.folders[at]
}

func (f *folder) indexOf(at string) int {
	return sort.Search(len(f.files), func(index int) bool { return f.files[index].path >= at })
}

func (f *folder) add(at, hash string) *file {
	name, index := path.Base(at), f.indexOf(at)
	isTest := strings.HasSuffix(strings.TrimSuffix(name, path.Ext(name)), "_test")
	f.files = append(f.files, nil)
	copy(f.files[index+1:], f.files[index:])
	f.files[index] = &file{path: at, hash: hash, folder: f, isTest: isTest, byName: conditionsInName(name)}
	f.forget()
	return f.files[index]
}

func (f *folder) remove(gone *file) {
	index := f.indexOf(gone.path)
	f.files = append(f.files[:index], f.files[index+1:]...)
	f.forget()
}

func (f *folder) forget() { f.names, f.selections = nil, nil }

// imported gives the folder of an import path, or nil. The project's own come first, and then the longest prefix.
func (w *workspace) imported(from *module, importPath string) *folder {
	found, isKnown := from.found[importPath]
	if isKnown || !fs.ValidPath(importPath) || strings.ContainsAny(importPath, `\:`) {
		return found
	}
	var fitting []importRoot
	for _, roots := range [][]importRoot{from.own, from.shared} {
		fitting = append(fitting, filtered(roots, func(root importRoot) bool {
			rest := strings.TrimPrefix(importPath, root.Prefix)
			return root.Prefix == "" || rest == "" || rest[0] == '/'
		})...)
	}
	sort.SliceStable(fitting, func(a, b int) bool {
		if isOutside := filepath.IsAbs(fitting[a].Folder); isOutside != filepath.IsAbs(fitting[b].Folder) {
			return !isOutside
		}
		return len(fitting[a].Prefix) > len(fitting[b].Prefix)
	})
	for _, root := range fitting {
		if each := w.folderIn(root, importPath[len(root.Prefix):]); each != nil && len(each.files) > 0 {
			found = each
			break
		}
	}
	from.found[importPath] = found
	return found
}

func (w *workspace) folderIn(root importRoot, rest string) *folder {
	if !filepath.IsAbs(root.Folder) {
		return w.folders[path.Join(".", root.Folder, rest)]
	}
	at := filepath.Join(root.Folder, rest)
	if w.folders[at] == nil {
		listed := &folder{path: at}
		if root.IsLibrary {
			listed.module = w.library
		}
		// A dependency that is not there has no files.
		entries, _ := os.ReadDir(at)
		for _, entry := range entries {
			name := entry.Name()
			if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				listed.add(at+"/"+name, "")
			}
		}
		w.folders[at] = listed
	}
	return w.folders[at]
}

// sourceOf gives a file of the project exactly as the index has it, so that places agree.
func (w *workspace) sourceOf(f *file) []byte {
	if !f.folder.isOurs {
		return bytes.TrimPrefix(contentOf(f.path), []byte("\uFEFF"))
	}
	source := contentOf(filepath.Join(w.root, f.path))
	if bytes.IndexByte(source, '\r') >= 0 {
		source = bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))
	}
	if sum := sha1.Sum(source); base64.RawURLEncoding.EncodeToString(sum[:]) != f.hash {
		return w.askHost(f.path)
	}
	return source
}

// contentOf gives nothing for what cannot be read, and for a pipe or a device, which might never end.
func contentOf(name string) []byte {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	content, _ := os.ReadFile(name)
	return content
}

func (w *workspace) read(f *file) {
	before := f.outline
	f.outline = outlineOf(w.sourceOf(f))
	if !f.folder.isOurs {
		f.outline.pieces = nil
	}
	if f.isRead && (!bytes.Equal(before.text, f.outline.text) || before.constraints != f.outline.constraints) {
		f.folder.forget()
	}
	f.isRead, f.byLines, f.packageName = true, conditionsInLines(f.outline.constraints), ""
	if clause, err := parser.ParseFile(token.NewFileSet(), "", f.outline.text, parser.PackageClauseOnly); err == nil {
		f.packageName = clause.Name.Name
	}
}

// builds says whether a platform builds a file. If so, the file has been read.
func (w *workspace) builds(on platform, f *file) bool {
	if !f.byName.holdOn(on) {
		return false
	}
	if !f.isRead {
		w.read(f)
	}
	return f.byLines.holdOn(on) && f.packageName != ""
}

// nameOf gives the name of the package that an import of a folder means, or "".
func (w *workspace) nameOf(f *folder, on platform) string {
	name, isKnown := f.names[on]
	if isKnown {
		return name
	}
	for _, each := range f.files {
		if each.isTest || !w.builds(on, each) || each.packageName == "documentation" {
			continue
		}
		if name = each.packageName; name != "main" {
			break
		}
	}
	if f.names == nil {
		f.names = map[platform]string{}
	}
	f.names[on] = name
	return name
}
