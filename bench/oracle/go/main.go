// Reads `{subject, root, files, manifests}` as JSON, and prints each file's calls or its outline.
package main

import (
	"encoding/json"
	"go/ast"
	"go/types"
	"log"
	"os"
	"path/filepath"
)

func main() {
	var request struct {
		Subject, Root    string
		Files, Manifests []string
	}
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		log.Fatal(err)
	}
	loader := newLoader(request.Root, request.Manifests)
	resolver := resolver{
		fileSet:    loader.fileSet,
		info:       &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}},
		files:      map[string]string{},
		namedParts: positions{},
		holders:    positions{},
	}
	checked := map[string]bool{}
	for _, file := range request.Files {
		path := filepath.Join(request.Root, file)
		resolver.files[path] = file
		resolver.noteDeclarations(loader.parse(path))
		if folder := filepath.Dir(path); !checked[folder] {
			checked[folder] = true
			loader.checkWithTests(folder, resolver.info)
		}
	}
	answerFor := func(file *ast.File) any { return resolver.sitesIn(file) }
	if request.Subject == "outline" {
		bases := resolver.findBases(loader)
		answerFor = func(file *ast.File) any { return resolver.outlineOf(file, bases) }
	}
	answers := map[string]any{}
	for path, file := range resolver.files {
		answers[file] = answerFor(loader.parse(path))
	}
	if err := json.NewEncoder(os.Stdout).Encode(answers); err != nil {
		log.Fatal(err)
	}
}
