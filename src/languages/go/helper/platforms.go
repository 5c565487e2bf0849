package main

import (
	"go/build/constraint"
	"math/bits"
	"runtime"
	"strings"
)

// A platform decides which files are built. Each file is read for the first platform that builds it.
type platform struct {
	system, processor string
	// The tags that are not as usual, each with a space on either side.
	flipped string
}

var ownPlatform = platform{system: runtime.GOOS, processor: runtime.GOARCH}

// Each system with its processors, the commonest first.
var ports = portsOf(
	"linux amd64 arm64 386 arm loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x sparc64",
	"darwin arm64 amd64",
	"windows amd64 arm64 386 arm",
	"freebsd amd64 arm64 386 arm riscv64",
	"openbsd amd64 arm64 386 arm mips64 ppc64 riscv64",
	"netbsd amd64 arm64 386 arm",
	"dragonfly amd64",
	"solaris amd64 sparc64",
	"illumos amd64",
	"aix ppc64 ppc",
	"android arm64 amd64 386 arm",
	"ios arm64 amd64",
	"js wasm",
	"wasip1 wasm",
	"plan9 amd64 386 arm",
	"zos s390x",
	"hurd 386 amd64",
	"nacl amd64p32",
)

var systems, processors = map[string]bool{}, map[string]bool{}

// A system also builds the files of the one that it derives from.
var parents = map[string]string{"android": "linux", "illumos": "solaris", "ios": "darwin"}
var notUnix = map[string]bool{"windows": true, "js": true, "wasip1": true, "plan9": true, "zos": true, "nacl": true}

// Every combination of a file's other tags is tried, for this many of them.
const maxFlippedTags = 8

func portsOf(lines ...string) []platform {
	all := []platform{ownPlatform}
	for _, line := range lines {
		words := strings.Fields(line)
		systems[words[0]] = true
		for _, processor := range words[1:] {
			processors[processor] = true
			all = append(all, platform{system: words[0], processor: processor})
		}
	}
	return all
}

func (p platform) has(tag string) bool {
	switch {
	case systems[tag]:
		return tag == p.system || tag == parents[p.system]
	case processors[tag]:
		return tag == p.processor
	case tag == "unix":
		return !notUnix[p.system]
	}
	isUsual := tag == "gc" || tag == "cgo" || strings.HasPrefix(tag, "go1.")
	return isUsual != strings.Contains(p.flipped, " "+tag+" ")
}

// forImports leaves out what other packages ignore: a generator imports them as they are really built.
func (p platform) forImports() platform {
	p.flipped = strings.Replace(p.flipped, " ignore ", "", 1)
	return p
}

// conditions must all hold for a file to be built.
type conditions []constraint.Expr

func (c conditions) holdOn(p platform) bool {
	for _, each := range c {
		if !each.Eval(p.has) {
			return false
		}
	}
	return true
}

// firstPlatform prefers this machine's, and the fewest unusual tags.
func (c conditions) firstPlatform() platform {
	var tags []string
	for _, each := range c {
		// Eval visits every tag.
		each.Eval(func(tag string) bool {
			if !systems[tag] && !processors[tag] && tag != "unix" && len(tags) < maxFlippedTags {
				tags = append(tags, tag)
			}
			return false
		})
	}
	for count := 0; count <= len(tags); count++ {
		for choice := uint(0); choice < 1<<len(tags); choice++ {
			if bits.OnesCount(choice) != count {
				continue
			}
			flipped := ""
			for at, tag := range tags {
				if choice>>at&1 == 1 {
					flipped += " " + tag + " "
				}
			}
			for _, port := range ports {
				if port.flipped = flipped; c.holdOn(port) {
					return port
				}
			}
		}
	}
	return ownPlatform
}

// conditionsInName reads a name such as `dial_linux_arm64_test.go`.
func conditionsInName(name string) (found conditions) {
	if name[0] == '_' || name[0] == '.' {
		found = append(found, &constraint.TagExpr{Tag: "ignore"})
	}
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	for _, known := range []map[string]bool{processors, systems} {
		if last := len(words) - 1; last >= 0 && known[words[last]] {
			found, words = append(found, &constraint.TagExpr{Tag: words[last]}), words[:last]
		}
	}
	return found
}

// conditionsInLines takes a `//go:build` line, or else the older `// +build` lines.
func conditionsInLines(lines string) (found conditions) {
	for _, line := range strings.Split(lines, "\n") {
		if parsed, err := constraint.Parse(line); err == nil && constraint.IsGoBuild(line) {
			return conditions{parsed}
		} else if err == nil {
			found = append(found, parsed)
		}
	}
	return found
}
