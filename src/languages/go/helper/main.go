// The helper tells truegraph where the names in a Go file are declared. It reads sources, and runs and writes nothing.
//
// Each file is cut down to an outline, which has no bodies (outline.go). A package is checked from its outlines alone,
// and kept (packages.go). A question about a file checks just the declarations that it points into, against those
// packages (uses.go). So an answer costs about as much as its own file, and an edit in a body leaves all else standing.
//
// Messages are lines of JSON, which ../helper-process.ts writes and reads. The first is a layout, and the rest requests.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
)

type request struct {
	// The hashes of the files that have changed since the last request. An empty one means that the file is gone.
	Changes map[string]string
	Path    string
	// A line and a column for each name that is asked about.
	Places []int32
	// Set alone, in reply to a need.
	Text *string
}

// A need asks for the text of a file that is not on the disk as the index has it.
type need struct {
	Need string `json:"need"`
}

// The collector takes this for part of the heap, and so runs seldom while the heap is small. Its pages are never touched.
var ballast = make([]byte, 48<<20)

type connection struct {
	incoming chan request
	// What came in while a text was awaited.
	postponed []request
	out       *json.Encoder
}

func main() {
	// The work is on one thread, and further ones would only spin for the collector.
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(50)
	in := json.NewDecoder(os.Stdin)
	var given layout
	exitOn(in.Decode(&given))
	host := &connection{incoming: make(chan request, 64), out: json.NewEncoder(os.Stdout)}
	go func() {
		for {
			var next request
			exitOn(in.Decode(&next))
			host.incoming <- next
		}
	}()

	project := newWorkspace(given, host.textOf)
	// Between requests, packages are checked ahead of need.
	ahead := project.paths()
	for {
		if len(ahead) > 0 && host.isIdle() && project.packages.hasRoom() {
			project.prepare(ahead[0])
			ahead = ahead[1:]
			continue
		}
		next := host.next()
		project.apply(next.Changes)
		exitOn(host.out.Encode(project.definitions(next.Path, next.Places)))
	}
}

func (c *connection) isIdle() bool {
	runtime.Gosched()
	return len(c.postponed)+len(c.incoming) == 0
}

func (c *connection) next() request {
	if len(c.postponed) == 0 {
		return <-c.incoming
	}
	first := c.postponed[0]
	c.postponed = c.postponed[1:]
	return first
}

func (c *connection) textOf(path string) []byte {
	exitOn(c.out.Encode(need{path}))
	for {
		next := <-c.incoming
		if next.Text != nil {
			return []byte(*next.Text)
		}
		c.postponed = append(c.postponed, next)
	}
}

func exitOn(err error) {
	if err == io.EOF {
		os.Exit(0)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "fatal error:", err)
		os.Exit(1)
	}
}
