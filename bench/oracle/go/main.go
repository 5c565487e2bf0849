// Reads `{root, files, manifests}` as JSON, and prints each file's sites with their targets.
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
		Root             string
		Files, Manifests []string
	}
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		log.Fatal(err)
	}
	loader := newLoader(request.Root, request.Manifests)
	resolver := resolver{
		fileSet:    loader.fileSet,
		info:       &types.Info{Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}},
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
	answers := map[string][]site{}
	for path, file := range resolver.files {
		answers[file] = resolver.sitesIn(loader.parse(path))
	}
	if err := json.NewEncoder(os.Stdout).Encode(answers); err != nil {
		log.Fatal(err)
	}
}
