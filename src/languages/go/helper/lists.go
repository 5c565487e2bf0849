// Go 1.18 has no packages for slices and maps.

package main

import "sort"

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

func sortedKeys[Value any](all map[string]Value) []string {
	keys := make([]string, 0, len(all))
	for key := range all {
		keys = append(keys, key)
	}
	sort.Strings(keys)
	return keys
}
